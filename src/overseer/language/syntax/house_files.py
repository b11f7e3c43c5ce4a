"""A game with house rules is one text: its rulebook, and then each file of house rules under its heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from overseer.language.faults import NEXT_FILE, RULEBOOK, Places
from overseer.text.patterns import regex
from overseer.text.words import fold, printable

_HEADING = regex(r"house[ -]?rules?(?:(?:\s+for\b|\s*:)(?P<game>[^#]*)|[\s.]*)(?:#.*)?", re.IGNORECASE)
_INDENT_OF_HEADING = regex(r"^[ \t]+(?=house)", re.IGNORECASE | re.MULTILINE)
_TITLE = regex(r"^[ \t]*game[ \t]+([^#\n]+)", re.IGNORECASE | re.MULTILINE)


class Part(NamedTuple):
    """`game` is as its heading names it. `after` is the line of that heading, and is 0 for the rulebook itself."""

    game: str
    after: int
    text: str


def parts_of(text: str) -> Iterator[Part]:
    """The rulebook, and then what is under each heading."""
    lines = printable(text).split("\n")
    headings = {number: _game_in(found) for number, line in enumerate(lines, 1) if (found := _HEADING.fullmatch(line))}
    for after, end in pairwise([0, *headings, len(lines) + 1]):
        yield Part(headings.get(after, ""), after, "\n".join(lines[after : end - 1]))


def heading_of(text: str) -> str | None:
    """The game that a file of house rules names, which may be empty, or None if it opens with no heading."""
    lines = (line.strip() for line in printable(text).split("\n"))
    found = _HEADING.fullmatch(next((line for line in lines if line and not line.startswith("#")), ""))
    return _game_in(found) if found else None


def title_of(rulebook: str) -> str:
    found = _TITLE.search(rulebook)
    return found[1].strip() if found else ""


def is_one_title(first: str, second: str) -> bool:
    ours, theirs = (re.sub(r"^the |[\W_]", "", fold(title)) for title in (first, second))
    return ours == theirs


def joined(rulebook: str, files: Sequence[tuple[str, str]]) -> tuple[str, Places]:
    """The one text, from tidy ones. The files' names are kept out of it, so that they do not change its fingerprint."""
    text, starts = rulebook, {0: RULEBOOK}
    for name, file in files:
        heading = f"house rules for {title_of(rulebook)}\n" if heading_of(file) is None else ""
        text += f"\n{heading}{NEXT_FILE}\n"
        starts[text.count("\n")] = name
        text += file if heading else _INDENT_OF_HEADING.sub("", file, count=1)
    return text, Places(starts)


def parted(text: str) -> tuple[str, str]:
    """The rulebook, and all of its house rules as they are to be read."""
    rulebook = next(parts_of(text))
    house = printable(text).removeprefix(rulebook.text)
    own, _, opening = rulebook.text.partition(NEXT_FILE)
    return own.rstrip() + "\n", (opening + house).replace(f"{NEXT_FILE}\n", "").strip()


def _game_in(heading: re.Match[str]) -> str:
    return (heading["game"] or "").strip(" \t:.\"“”'‘’")
