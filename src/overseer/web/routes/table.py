"""The table, as anyone with a link sees it and plays at it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from overseer.engine.words import one_line
from overseer.refusal import Refusal
from overseer.service.web.table import Table
from overseer.web.access import Playing, Seated
from overseer.web.pages import download, page
from overseer.web.routes.forms import Number, Text
from overseer.web.site import Services

router = APIRouter(prefix="/tables/{seat}")

EntryNumber = Annotated[int | None, Query(ge=0, lt=2**31)]


def refreshed(request: Request, table: Table, **context: Any) -> Response:
    """Every part of the table that a post can change. What someone is typing is in none of them."""
    return page(request, "parts/refreshed.html", table=table, scene=table.scene(), **context)


@router.get("")
def sit(request: Request, table: Seated, hosting: Services) -> Response:
    cast = hosting.cast(table.game, stored=table.is_host) if table.is_game_master else None
    return page(request, "table.html", table=table, scene=table.scene(), cast=cast)


@router.get("/news")
def news(request: Request, table: Seated, after: EntryNumber = None, overdue: bool = False) -> Response:
    unchanged = (after, overdue) == (table.latest, table.overdue)
    return Response(status_code=204) if unchanged else refreshed(request, table)


@router.get("/log")
def log(request: Request, table: Seated, newest: EntryNumber = None) -> Response:
    return page(request, "log.html", table=table, scene=table.scene(newest))


@router.get("/export")
def export(table: Seated) -> Response:
    """Always the public copy, so that it is safe to pass on."""
    return download(table.name, table.export(public=True))


@router.post("/posts")
def post(
    request: Request,
    table: Playing,
    after: Number,
    fighter: Text = "",
    opening: Text = "",
    orders: Text = "",
    story: Text = "",
) -> Response:
    """`opening` is the word that a form puts before what is typed, such as "rolled" or "always"."""
    if not (orders.strip() or story.strip()) or (opening and not orders.strip()):
        raise Refusal("There is nothing to post yet. Fill in the box first.")
    table.click_orders(fighter, one_line(f"{opening} {one_line(orders).removeprefix(opening)}"), story, after)
    return refreshed(request, table)
