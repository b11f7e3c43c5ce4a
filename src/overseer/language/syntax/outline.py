"""Lines, and which stand under which."""

import re
from dataclasses import dataclass, field
from itertools import islice

from overseer.language.faults import Fault, Faults
from overseer.language.limits import MAX_INDENTS, MAX_LINE_LENGTH, MAX_LINES, MAX_WORDS
from overseer.text.patterns import regex
from overseer.text.words import printable

_TAB = 4
_PLAIN = str.maketrans({**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’ʼ´", "'"), "−": "-", "–": "-"})
# What is under these may be indented anyhow.
_PASTED = regex(r"(?:replace:? +(?:the )?)?(?:grid|character) ", re.IGNORECASE)
_WORD_OR_SIGN = regex(r"\w+|[^\w\s]")
_BEFORE_A_COMMENT = regex(r'(?:"[^"]*"?|[^"#])*')


@dataclass
class Line:
    number: int
    text: str
    below: list["Line"] = field(default_factory=list)

    def everything_below(self) -> list["Line"]:
        return [each for line in self.below for each in (line, *line.everything_below())]


def past_a_limit(text: str) -> Fault | None:
    if text.count("\n") > MAX_LINES:
        return Fault(MAX_LINES + 1, f"The rulebook is past the limit of {MAX_LINES:,} lines.")
    if past := next(islice(_WORD_OR_SIGN.finditer(text), MAX_WORDS, None), None):
        line = text.count("\n", 0, past.start()) + 1
        return Fault(line, f"The rulebook is past the limit of {MAX_WORDS:,} words and signs.")
    return None


def outline(text: str, faults: Faults, first: int = 1) -> list[Line]:
    """The lines at the margin, numbered from `first`. Comments and blank lines are left out."""
    top = Line(0, "")
    open_lines = [(-1, top)]
    for number, typed in enumerate(printable(text).translate(_PLAIN).split("\n"), first):
        if len(typed) > MAX_LINE_LENGTH:
            faults.error(f"This line is past the limit of {MAX_LINE_LENGTH} characters. Make it several.", number)
            continue
        kept = _BEFORE_A_COMMENT.match(typed)
        assert kept
        if not kept[0].strip():
            continue
        spaced = kept[0].expandtabs(_TAB)
        indent = len(spaced) - len(spaced.lstrip())
        if top.below and _PASTED.match(top.below[-1].text) and (indent or spaced.startswith("|")):
            top.below[-1].below.append(Line(number, kept[0].strip()))
            continue
        indent = _close_lines(open_lines, indent, number, faults)
        if len(open_lines) > MAX_INDENTS + 1:
            faults.error(f"This line is past the limit of {MAX_INDENTS} indents. Move some lines to a rule.", number)
            continue
        line = Line(number, kept[0].strip())
        open_lines[-1][1].below.append(line)
        open_lines.append((indent, line))
    return top.below


def _close_lines(open_lines: list[tuple[int, Line]], indent: int, number: int, faults: Faults) -> int:
    """Close the lines that this one cannot stand under. If it lines up with none, it is taken to mean the nearest."""
    closed = None
    while open_lines[-1][0] >= indent:
        closed = open_lines.pop()
    outer_indent, outer = open_lines[-1]
    if not closed or closed[0] == indent or not outer.number:
        return indent
    faults.error(
        f"This line starts with {indent} spaces, so it lines up with nothing above it. Give it {closed[0]}, "
        f"like line {closed[1].number}, or {outer_indent}, like line {outer.number}.",
        number,
    )
    return open_lines.pop()[0] if outer_indent and indent - outer_indent < closed[0] - indent else closed[0]
