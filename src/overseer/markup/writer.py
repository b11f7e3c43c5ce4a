"""Writing a document in one dialect, in as many numbered parts as the site's limit calls for."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from overseer.markup.dialects import DIALECTS, Dialect, Format
from overseer.markup.document import Block, Document, Grid, Heading, Outline, Paragraph, Span
from overseer.text.words import printable

# Escaping can double a piece, and a character can count as two.
_LONGEST_PIECE = 450
_ROOM_FOR_NUMBER = len("Part 9999 of 9999\n")


class _Line(NamedTuple):
    text: str
    code: bool = False


def write(document: Document, form: Format) -> list[str]:
    """The posts that the document makes. Each closes all its markup."""
    dialect = DIALECTS[form]
    lines = [line for block in document for line in _lines(block, dialect)]
    parts = [_joined(part, dialect) for part in _parted(lines, dialect)]
    if len(parts) == 1:
        return parts
    return [f"Part {number} of {len(parts)}\n{part}" for number, part in enumerate(parts, 1)]


def _lines(block: Block, dialect: Dialect) -> Iterator[_Line]:
    match block:
        case Heading(text):
            yield from map(_Line, _styled(text, "heading", dialect))
        case Paragraph(spans):
            line = ""
            for piece in (piece for text, style in _merged(spans) for piece in _styled(text, style, dialect)):
                if dialect.limit and length(line + piece) > dialect.limit - 100:
                    yield _Line(line)
                    line = ""
                line += piece
            yield _Line(line)
        case Grid():
            for row in _aligned(block, dialect):
                yield from (_Line(piece, code=True) for piece in _pieces(row, dialect))
        case Outline():
            yield from (line for step in block.numbered() for line in _lines(Paragraph.of(step), dialect))
        case _:
            yield _Line("")


def _merged(spans: Sequence[Span]) -> Iterator[Span]:
    """Neighbours of one style are escaped as one, since two harmless halves can make a mark."""
    for style, run in groupby(spans, key=lambda span: span.style):
        yield Span("".join(span.text for span in run), style)


def _pieces(text: str, dialect: Dialect) -> list[str]:
    if dialect.limit is None or len(text) <= _LONGEST_PIECE:
        return [text]
    return textwrap.wrap(text, _LONGEST_PIECE, drop_whitespace=False, replace_whitespace=False)


def _styled(text: str, style: str, dialect: Dialect) -> Iterator[str]:
    lines = printable(text).splitlines(keepends=True)
    for piece in (piece for line in lines for piece in _pieces(line, dialect)):
        if piece.strip():
            # Markdown's emphasis does not take if there is a space just inside it.
            before, words, after = piece.partition(piece.strip())
            yield before + dialect.styles.get(style, "{}").format(dialect.escape(words)) + after
        else:
            yield piece


def _aligned(grid: Grid, dialect: Dialect) -> Iterator[str]:
    rows = [[dialect.escape_code(printable(str(cell))) for cell in row] for row in (grid.headings, *grid.rows)]
    columns = [(max(map(_width, cells)), grid.figures(at)) for at, cells in enumerate(zip(*rows, strict=True))]
    for row in rows if any(grid.headings) else rows[1:]:
        padded = []
        for cell, (width, figures) in zip(row, columns, strict=True):
            padding = " " * (width - _width(cell))
            padded.append(padding + cell if figures else cell + padding)
        yield "  ".join(padded).rstrip()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in visible)


def length(text: str) -> int:
    """As a browser counts it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def _parted(lines: list[_Line], dialect: Dialect) -> list[list[_Line]]:
    parts: list[list[_Line]] = [[]]
    used = 0
    for line in lines:
        cost = length(line.text) + 1
        fence = len(dialect.code) if line.code else 0
        is_fenced_already = parts[-1] and parts[-1][-1].code
        used += cost if is_fenced_already else cost + fence
        if dialect.limit and used > dialect.limit - _ROOM_FOR_NUMBER:
            parts.append([])
            used = cost + fence
        parts[-1].append(line)
    return parts


def _joined(lines: list[_Line], dialect: Dialect) -> str:
    runs = groupby(lines, key=lambda line: line.code)
    texts = ((code, "\n".join(line.text for line in run)) for code, run in runs)
    written = (dialect.code.format(text) if code else dialect.keep_lines(text) for code, text in texts)
    return "\n".join(written).strip("\n")
