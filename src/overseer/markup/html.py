"""Writing a document as HTML."""

from html import escape

from overseer.markup.document import Block, Document, Grid, Heading, Outline, Paragraph
from overseer.text.words import printable

_STYLES = {"plain": "{}", "strong": "<strong>{}</strong>", "quiet": "<em>{}</em>"}


def write_html(document: Document) -> str:
    return "\n".join(map(_block, document))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h3>{_text(text)}</h3>"
        case Paragraph(spans):
            return f"<p>{''.join(_STYLES[span.style].format(_text(span.text)) for span in spans)}</p>"
        case Grid():
            return _grid(block)
        case Outline(steps):
            items = "".join(f"<li>{_text(text)}{_block(below)}</li>" for text, below in steps)
            return f"<ol>{items}</ol>" if items else ""
    return '<div class="gap"></div>'


def _grid(grid: Grid) -> str:
    kinds = [' class="figure"' if grid.figures(column) else "" for column in range(len(grid.headings))]
    head = "".join(
        f'<th scope="col"{kind}>{_text(text)}</th>' if text else "<td></td>"
        for kind, text in zip(kinds, grid.headings, strict=True)
    )
    rows = (
        "".join(f"<td{kind}>{_text(cell)}</td>" for kind, cell in zip(kinds, row, strict=True)) for row in grid.rows
    )
    heading = f"<thead><tr>{head}</tr></thead>" if any(grid.headings) else ""
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    # A wide table scrolls, and only what can take the focus can be scrolled by keyboard.
    return f'<div class="grid" tabindex="0"><table>{heading}<tbody>{body}</tbody></table></div>'


def _text(text: object) -> str:
    return escape(printable(str(text)))
