"""A second look at what was kept as notes, for anything that was meant to be read."""

import re

from overseer.engine.phrasing import listed, shortened
from overseer.engine.sheet.english import KIT
from overseer.engine.sheet.form import Takes
from overseer.engine.sheet.pairs import Head, head_at, number_in, starts_with_digit
from overseer.engine.sheet.phrases import NEARBY
from overseer.engine.sheet.sheet import Sheet

_WORD_START = re.compile(r"\b[^\W\d_]")
_IN_WORDS = re.compile(
    r"\b(?:(?:is|of) (?=\d)|(?:is )?(?=(?:one|two|three|four|five|six|seven|eight|nine|ten)\b))", re.IGNORECASE
)


def warn_of_mentions(sheet: Sheet, already: set[str]) -> None:
    """A stat or list that is given nowhere, but turns up in a note, must not pass as left out in silence."""
    seen = {*sheet.numbers, *sheet.lists, *already}
    lists = [label.title for label in sheet.form.labels if label.takes is Takes.LIST]
    for note in dict.fromkeys(sheet.notes):
        if lists and (kit := KIT.match(note)) and not sheet.form.find(kit[0].rstrip(" :")):
            sheet.warnings.append(f"“{shortened(note)}” is only a note. To use it, put it under {listed(lists, 'or')}.")
        elif (named := re.fullmatch(r"(?i:character) ?: ?([^\W\d_a-z].*)", note)) and named[1] != sheet.name:
            sheet.warnings.append(f"“{shortened(note)}” is only a note. If that is the name, label it Name.")
        text, at = _IN_WORDS.sub("0 ", note), 0
        if not re.search(r"[\d:]", text):
            continue
        while word := _WORD_START.search(text, at):
            head = head_at(sheet.form, text, word.start())
            at = head.end if head and head.labels else word.end()
            if head and head.labels and head.labels[0].key not in seen and _gives(head, text[at : at + NEARBY]):
                seen.add(head.labels[0].key)
                sheet.warnings.append(
                    f"“{shortened(note)}” is only a note. If it gives {head.labels[0].title}, "
                    "put that on a line of its own."
                )


def _gives(head: Head, value: str) -> bool:
    label = head.labels[0]
    if label.takes is Takes.LIST:
        return head.colon == ":" and bool(value)
    if head.little and not head.marked:
        number = number_in(value)
        return head.typed == "for" and number is not None and number.alone and value[0] != "0"
    return label.takes is Takes.STAT and starts_with_digit(value)
