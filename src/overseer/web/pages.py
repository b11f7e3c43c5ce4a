"""Filling in templates. Everything put into one is escaped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from overseer.engine.registry import find_game, game_ids
from overseer.markup import Document, Format, Span, write
from overseer.markup.html import write_html
from overseer.referee.play.sides import most_sides
from overseer.referee.record.log import Line
from overseer.referee.show import replies
from overseer.refusal import Refusal
from overseer.service.link_secrets import link_to
from overseer.service.refusals import Gone, Stale, Unavailable
from overseer.shelf import starters
from overseer.text.phrasing import counted, listed, percent
from overseer.web.access import is_host
from overseer.web.site import address_of, is_local

UNFINISHED = 202
"""The status of an answer after which a form keeps what was typed in it."""

_COLOURS = 8
"""How many sides site.css has a colour for. More could not be told apart, so they come round again."""

_COPIES = {"BBCode": Format.BBCODE, "Discord": Format.DISCORD, "Markdown": Format.MARKDOWN}
_FIGURE = re.compile(r"((?<![\w“])[<>+−-]?\d[\d.]*(?:%|\b))")
_ONE_DIE = re.compile(r" (?:reported )?on 1d\d")
_FACES = re.compile(rf"((?<=\d )\{{\d+(?:, \d+)*\}}|\b\d+(?={_ONE_DIE.pattern}))")


def _pieces(line: Line) -> Iterator[tuple[str, str]]:
    """A line of the log as (style, text), with each face of a die as a piece of its own."""
    for span, following in pairwise([*replies.worded(line), Span("")]):
        if span.style == "strong" and _ONE_DIE.match(following.text):
            yield "die", span.text
            continue
        for at, piece in enumerate([span.text] if line.remark else _FACES.split(span.text)):
            yield from (("die", face) for face in piece.strip("{}").split(", ")) if at % 2 else [(span.style, piece)]


def _posts(document: Document) -> dict[str, list[str]]:
    return {label: write(document, form) for label, form in _COPIES.items()}


_TEMPLATES = Environment(
    loader=PackageLoader("overseer.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    games=lambda: [find_game(each) for each in game_ids()], starters=starters, is_local=is_local, link_to=link_to
)
_TEMPLATES.filters.update(
    colour=lambda side: f"side-{(side - 1) % _COLOURS + 1}",
    counted=counted,
    duration=replies.duration,
    figures=_FIGURE.split,
    game_title=lambda game: find_game(game).title if game in game_ids() else game,
    html=lambda document: Markup(write_html(document)),
    listed=listed,
    moment=replies.moment,
    most_sides=most_sides,
    options=lambda names: Markup("".join(f"<option>{escape(name)}</option>" for name in names)),
    outcome=replies.outcome,
    percent=percent,
    pieces=_pieces,
    posts=_posts,
    sentence=lambda text: text[:1].upper() + text[1:].replace("_", " "),
)


def page(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    common = {"path": request.url.path, "is_host": is_host(request), "address": address_of(request)}
    return HTMLResponse(_TEMPLATES.get_template(template).render(common | context), status)


def mistakes(request: Request, refusal: Refusal) -> Response:
    """Of a rulebook, to be shown under its form. They are too many for a notice, which any other refusal gets."""
    if isinstance(refusal, Stale | Gone | Unavailable):
        raise refusal
    return page(request, "parts/mistakes.html", UNFINISHED, mistakes=str(refusal))


def go_to(address: str) -> Response:
    """Have htmx load another page."""
    return Response(status_code=204, headers={"HX-Redirect": address})


def download(name: str, text: str, ending: Literal["json", "rules"] = "json") -> Response:
    file = re.sub(r"\W+", "-", name, flags=re.ASCII).strip("-").lower() or "fight"
    kind = "application/json" if ending == "json" else "text/plain"
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{file}.{ending}"'}, kind)
