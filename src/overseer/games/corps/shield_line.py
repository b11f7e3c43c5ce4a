"""A sheet's Shield line: `trained`, `untrained Tower Shield`, `trained but packed`."""

import re
from typing import NamedTuple

from overseer.engine import Sheet
from overseer.engine.sheet.form import REMARK
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened

PLAIN_SHIELD = "Shield"

_LINE = regex(r"(trained|untrained)\b(.*?)( but packed)?", re.IGNORECASE)


class ShieldLine(NamedTuple):
    """A packed shield stays on the sheet so that the training is not forgotten."""

    name: str = PLAIN_SHIELD
    trained: bool = False
    packed: bool = True

    @staticmethod
    def parse(text: str) -> "ShieldLine | None":
        match = _LINE.fullmatch(" ".join(REMARK.sub("", text).split()).rstrip("."))
        return match and ShieldLine(match[2].strip() or PLAIN_SHIELD, match[1].lower() == "trained", bool(match[3]))

    @staticmethod
    def on(sheet: Sheet) -> "ShieldLine":
        typed = sheet.texts.get("shield", "")
        line = ShieldLine.parse(typed)
        if typed and not line:
            sheet.problems.append(f"Shield must be “trained” or “untrained”, not “{shortened(typed)}”.")
        return line or ShieldLine()

    def __str__(self) -> str:
        name = "" if self.name == PLAIN_SHIELD else f" {self.name}"
        return f"{'trained' if self.trained else 'untrained'}{name}{' but packed' if self.packed else ''}"
