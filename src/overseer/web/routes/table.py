"""The table, as anyone with a link sees it and plays at it."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from overseer.engine.fight import MAX_FIGHTERS
from overseer.service.describing import source_of
from overseer.service.rules_page import rules_page
from overseer.service.web.scene import PAGE
from overseer.service.web.table import Sitting
from overseer.text.words import fold
from overseer.web.access import Playing, Seated
from overseer.web.pages import download, page
from overseer.web.routes.forms import EntryNumber, Number, Text
from overseer.web.site import Services

router = APIRouter(prefix="/tables/{seat}")


def refreshed(request: Request, table: Sitting, **context: Any) -> Response:
    """Every part of the table that a post can change. What someone is typing is in none of them."""
    return page(request, "parts/refreshed.html", table=table, scene=table.scene(), **context)


@router.get("")
def sit(request: Request, table: Seated, hosting: Services) -> Response:
    cast = hosting.cast(table.fights.rules(), stored=table.keeps_characters) if table.is_game_master else None
    return page(request, "table.html", table=table, scene=table.scene(), cast=cast)


@router.get("/news")
def news(request: Request, table: Seated, after: EntryNumber = None, overdue: bool = False, sent: str = "") -> Response:
    """`sent` is the id of a form to which the page has had no answer."""
    unchanged = (after, overdue) == (table.latest, table.overdue)
    response = Response(status_code=204) if unchanged else refreshed(request, table)
    if sent and table.has_played_form(sent):
        response.headers["Already-Played"] = "true"
    return response


@router.get("/log")
def log(request: Request, table: Seated, newest: EntryNumber = None) -> Response:
    return page(request, "log.html", table=table, scene=table.scene(newest), per_page=PAGE)


@router.get("/sheets")
def sheets(request: Request, table: Seated) -> Response:
    return page(request, "table/sheets.html", scene=table.scene())


@router.get("/rules")
def rules(request: Request, table: Seated) -> Response:
    return page(request, "rules.html", rules=rules_page(table.fights.rules()), back=f"/tables/{table.link.id}")


@router.get("/ideas")
def ideas(request: Request, table: Playing, fighter: str = "") -> Response:
    return page(request, "table/ideas.html", ideas=table.ideas(fighter))


@router.get("/export")
def export(table: Seated) -> Response:
    return download(table.name, table.export())


@router.get("/rulebook")
def rulebook(table: Seated) -> Response:
    rules = table.fights.rules()
    return download(rules.game.title, source_of(rules), "rules")


@router.post("/posts")
def post(
    request: Request, table: Playing, after: Number, fighter: Text = "", orders: Text = "", story: Text = ""
) -> Response:
    table.click_orders(fighter, orders, story, after)
    return refreshed(request, table)


@router.post("/choices")
def choose(
    request: Request,
    table: Playing,
    after: Number,
    fighter: Text,
    orders: Text,
    amount: Number = 0,
    others: Annotated[Sequence[str], Form(max_length=MAX_FIGHTERS)] = (),
    story: Text = "",
) -> Response:
    return post(request, table, after, fighter, table.order_for(fighter, orders, amount, others), story)


@router.post("/rolls")
def report_roll(
    request: Request, table: Playing, after: Number, roll: Text, fighter: Text = "", story: Text = ""
) -> Response:
    return post(request, table, after, fighter, _starting(roll, "rolled"), story)


@router.post("/orders")
def leave_orders(
    request: Request, table: Playing, after: Number, when: Text, orders: Text, fighter: Text = ""
) -> Response:
    table.leave_orders(fighter, _starting(orders, when, "always", "next", "clear"), after)
    return refreshed(request, table)


def _starting(typed: str, *openings: str) -> str:
    """The text with the first of the openings before it, unless one of them was typed."""
    return typed if fold(typed).partition(" ")[0] in openings else f"{openings[0]} {typed}"
