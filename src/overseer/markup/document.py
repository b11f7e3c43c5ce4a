"""What a reply is made of. Every string is plain text: only a writer adds markup, and it escapes them all."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from overseer.text.patterns import regex

_FIGURE = regex(r"[\d.,%±+−<>? -]*")


class Span(NamedTuple):
    text: str
    style: Literal["plain", "strong", "quiet"] = "plain"


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    spans: Sequence[Span]

    @staticmethod
    def of(*spans: str | Span) -> "Paragraph":
        return Paragraph([Span(span) if isinstance(span, str) else span for span in spans])


class Bar(NamedTuple):
    """A figure that a writer may also draw, as a bar that is `full` from 0 to 1."""

    text: str
    full: float

    def __str__(self) -> str:
        return self.text


class Grid(NamedTuple):
    """Rows under headings. A column of figures is set to the right."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str | Bar]]

    def figures(self, column: int) -> bool:
        return all(_FIGURE.fullmatch(str(row[column])) for row in self.rows)


class Outline(NamedTuple):
    """Numbered steps, each with those that are under it."""

    steps: Sequence[tuple[str, "Outline"]]

    def numbered(self, above: str = "") -> Iterator[str]:
        """A number such as 3.1 shows its depth on a site that drops indents."""
        for number, (text, below) in enumerate(self.steps, 1):
            yield f"{above}{number}. {text}"
            yield from below.numbered(f"{above}{number}.")


class Gap:
    """Space between one group of blocks and the next."""


GAP = Gap()
Block = Heading | Paragraph | Grid | Outline | Gap
Document = Sequence[Block]


def first_section(document: Document) -> list[Block]:
    return list(takewhile(lambda block: block is not GAP, document))
