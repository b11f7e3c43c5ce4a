"""A document, and the writers that turn it into text, BBCode, Discord's Markdown, CommonMark or HTML."""

from overseer.markup.dialects import Format
from overseer.markup.document import GAP, Bar, Block, Document, Gap, Grid, Heading, Outline, Paragraph, Span
from overseer.markup.writer import write

__all__ = [
    "GAP",
    "Bar",
    "Block",
    "Document",
    "Format",
    "Gap",
    "Grid",
    "Heading",
    "Outline",
    "Paragraph",
    "Span",
    "write",
]
