"""Building a sheet. It stores nothing, so it is open to players who have no fight yet."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from overseer.engine.registry import game_ids
from overseer.referee.play.admission import SheetText
from overseer.service.characters.building import Builder
from overseer.service.rulebooks import Rules
from overseer.web.pages import page
from overseer.web.routes.forms import Fields, chosen_in
from overseer.web.routes.games import building, page_for
from overseer.web.site import Services

router = APIRouter(prefix="/builder")


@router.get("")
def any_game() -> Response:
    return RedirectResponse(f"/builder/{game_ids()[0]}")


@router.post("")
def in_a_dialog(request: Request, fields: Fields) -> Response:
    rules = Rules(chosen_in(fields, fields.get("game", "")))
    return page(request, "parts/builder.html", **building(Builder(rules)))


@router.post("/{game}/sheets")
def load(request: Request, game: str, fields: Fields) -> Response:
    return loaded(request, Rules(chosen_in(fields, game)), fields.get("sheet", ""))


def loaded(request: Request, rules: Rules, text: str) -> Response:
    """What could not be read has no field to go in, so the sheet's problems are told."""
    sheet = rules.check(SheetText(text)).sheet
    return page(request, "parts/loaded.html", answers=Builder(rules).answers_in(sheet), sheet=sheet)


@router.get("/{game}")
def blank(request: Request, hosting: Services, game: str) -> Response:
    return page_for("builder", request, hosting, Rules(game))


@router.post("/{game}")
def check(request: Request, game: str, fields: Fields) -> Response:
    return page(request, "parts/built.html", **building(Builder(Rules(chosen_in(fields, game)), fields)))
