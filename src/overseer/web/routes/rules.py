"""The rules pages of the installed games and the starters, which anyone may read."""

from fastapi import APIRouter, Request, Response

from overseer.service.describing import list_starters
from overseer.service.rulebooks import Rules
from overseer.service.rules_page import rules_page
from overseer.web.pages import page

router = APIRouter(prefix="/rules")


@router.get("")
def every_game(request: Request) -> Response:
    return page(request, "shelf.html", shelf=list_starters().data["starters"])


@router.get("/{game}")
def one_game(request: Request, game: str) -> Response:
    return page(request, "rules.html", rules=rules_page(Rules(game)), back="")
