"""The parts of a post that are never orders: quoted posts, speech, and remarks out of character."""

import re
from collections.abc import Iterable

from overseer.engine.unmarking import unbulleted, without_markup
from overseer.engine.words import printable
from overseer.refusal import Refusal

_QUOTE_TAG = re.compile(r"(\[/?quote(?:[= ][^\]\n]{0,200})?\]|</?blockquote[^>\n]{0,200}>)", re.IGNORECASE)
_MARKDOWN_QUOTE = re.compile(r"^[ \t]*>>> (?s:.*)|^(?:.{1,120} wrote:\n+)?[-*• \t]*>.*$", re.MULTILINE)
_XENFORO_QUOTE = re.compile(
    r"^.{1,60} said:\n(?:(?!.{1,60} said:\n).*\n){0,100}?Click to expand(?:\.\.\.|…)$", re.MULTILINE
)
_MARKS = '"“”„«»'
_IN_MARKS = rf"[{_MARKS}][^{_MARKS}]*[{_MARKS}]?|\(\(.{{0,500}}?\)\)|\(ooc\b[^)]*\)?|^ooc\b.*"
_IN_SINGLE_MARKS = r"(?<!\w)['‘](?=\w).{0,500}?['’](?!\w)"
# A Forumotion roll puts its die's name in single marks.
_DIE_NAME = r"['‘][^'‘’]{1,40}['’] : (?=\d)"

COPIED_QUOTE = re.compile(
    r".{1,60} wrote:|.{0,40}\d.{0,20}, .{1,40} said:|(?:Originally Posted by|Quote from:) .{1,90}"
)
"""What a quote's heading becomes when a page is copied. Nothing then shows where the quote ends."""


def unquoted_lines(text: str) -> list[str]:
    """A post's own lines, without markup or bullets."""
    kept, depth = [], 0
    for at, piece in enumerate(_QUOTE_TAG.split(printable(text))):
        if at % 2:
            depth += -1 if piece[1] == "/" else 1
        elif not depth:
            kept.append(piece)
        if depth < 0:
            break
    if depth:
        raise Refusal("The post's [quote] and [/quote] tags do not pair up, so it is not clear what is quoted.")
    return unbulleted(_MARKDOWN_QUOTE.sub("", _XENFORO_QUOTE.sub("", without_markup("\n".join(kept)))))


def outside_speech(lines: list[str], names: Iterable[str]) -> list[str]:
    """Each line without its speech. Quotation marks that are part of a fighter's name are not speech."""
    quoted_names = [
        re.sub(f"[{_MARKS}]", f"[{_MARKS}]", re.escape(name)) for name in names if re.search(f"[{_MARKS}'‘]", name)
    ]
    kept = "|".join([*quoted_names, _DIE_NAME])
    speech = re.compile(f"({kept})|{_IN_MARKS}|{_IN_SINGLE_MARKS}", re.IGNORECASE)
    spanned = _within_one_speech(lines)
    return [
        "" if at in spanned else speech.sub(lambda match: match[1] or " ", line).strip()
        for at, line in enumerate(lines)
    ]


def _within_one_speech(lines: list[str]) -> set[int]:
    """The lines after one that opens a speech, up to the one that closes it."""
    spanned: set[int] = set()
    opened = None
    for at, line in enumerate(lines):
        marks = list(re.finditer(f"(?<!\\d)[{_MARKS}]", line))
        if len(marks) % 2 == 0:
            continue
        if opened is not None and line[: marks[0].start()][-1:].strip():
            spanned.update(range(opened + 1, at + 1))
            opened = None
        elif not line[: marks[-1].start()][-1:].strip():
            opened = at
    return spanned
