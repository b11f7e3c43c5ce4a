"""The two halves of a pair on a sheet: a label with its colon, and a number."""

import re
from typing import NamedTuple

from overseer.engine.sheet.form import Form, Label

REMARK = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}")

_WORD = r"[^\W\d_](?:[^\W\d_]|['’](?=s\b)){0,30}+"
_WORDS = re.compile(rf"({_WORD})(?:\.?[ _-]({_WORD})(?:\.?[ _-]({_WORD}))?)?")
_COLON = re.compile(rf"\.{{0,80}} ?(?:(?:{REMARK.pattern}) ?)?(:|=|[-–—](?= |$)|[–—]|->|→)? ?")
_NUMBER = re.compile(
    r"([+−-]?)(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?: ?/ ?\2)?(?: ?(?:points?|pts?|cp|chips|lbs?)\b(?! ?[:=]| \d)|hp|xp)?"
    rf"(?![\w%]|[./]\d|,\d+(?!\d| ?[a-z]))(?: ?(?:{REMARK.pattern}))*",
    re.IGNORECASE,
)
_MORE_ARITHMETIC = re.compile(r" ?(?:\+ ?\d|(?:[-−*x×/=>→]+|or|to)? ?\d+ ?(?:$|[=+(,;|.]))")


class Head(NamedTuple):
    """Words at the start of a pair. `explicit` if a colon or its like follows them."""

    typed: str
    labels: list[Label]
    explicit: bool
    end: int


def head_at(form: Form, line: str, at: int) -> Head | None:
    """The longest of the game's labels that starts here."""
    return next((head for head in possible_heads(form, line, at) if head.labels), None)


def possible_heads(form: Form, line: str, at: int) -> list[Head]:
    """The first three words, two words and one word from here, each read as a label."""
    words = _WORDS.match(line, at)
    heads = []
    for last in range(words.lastindex or 0, 0, -1) if words else ():
        assert words
        typed = line[at : words.end(last)]
        colon = _COLON.match(line, words.end(last))
        assert colon
        heads.append(Head(typed, form.find(typed), bool(colon[1]), colon.end()))
    return heads


def number_at(line: str, at: int) -> tuple[int, int] | None:
    """The one whole number that starts here, and where it and its remarks end."""
    match = _NUMBER.match(line, at)
    if not match or _MORE_ARITHMETIC.match(line, match.end()):
        return None
    value = int(match[2].replace(",", "")[:18])
    return -value if match[1] in ("-", "−") else value, match.end()
