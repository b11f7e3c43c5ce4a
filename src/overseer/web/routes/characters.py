"""Stored characters, between fights. A name goes in the query, since it may hold a slash."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from overseer.referee.play.admission import SheetText
from overseer.referee.record.board import GM
from overseer.service.characters.deeds import deeds_in
from overseer.service.characters.keeping import Characters
from overseer.service.result import Result
from overseer.service.web.outfitting import outfit_of
from overseer.web.access import HOST_ONLY
from overseer.web.pages import go_to, page
from overseer.web.routes.deeds import Change
from overseer.web.routes.doubts import Asking
from overseer.web.routes.forms import Ruled, Text
from overseer.web.site import Services

router = APIRouter(prefix="/characters", dependencies=[HOST_ONLY])


class NewCharacter(Ruled, Asking):
    sheet: str = ""


@router.get("")
def everyone(request: Request, hosting: Services) -> Response:
    return page(request, "characters.html", characters=hosting.characters.overview().data["characters"])


@router.post("")
def add(request: Request, hosting: Services, form: Annotated[NewCharacter, Form()]) -> Response:
    rules, sheet = form.rules(), SheetText(form.sheet)
    if doubts := form.doubts(request, rules, [sheet], "Store anyway"):
        return doubts
    added = hosting.characters.add(rules, sheet)
    return (
        page(request, "parts/stored.html", added=added)
        if added.warnings and not form.ask_first
        else _go_to_sheet(added)
    )


@router.get("/sheet")
def show(request: Request, hosting: Services, name: str) -> Response:
    shown, history = hosting.characters.show(name), hosting.characters.history(name)
    rules = hosting.characters.rules_of(name)
    about = {"shown": shown, "history": history, "outfit": outfit_of(rules, shown.data)}
    return page(request, "character.html", 200, rules=rules, offered=deeds_in(rules.game), **about)


@router.post("/changes")
def change(hosting: Services, form: Annotated[Change, Form()]) -> Response:
    return _go_to_sheet(form.make(Characters(hosting.characters.database, GM, form.after)))


@router.post("/deletions")
def delete(hosting: Services, name: Text) -> Response:
    hosting.characters.delete(name)
    return go_to("/characters")


@router.post("/settlements")
def settle(request: Request, hosting: Services, fight: Text) -> Response:
    return page(request, "parts/result.html", result=hosting.characters.settle(fight))


def _go_to_sheet(character: Result) -> Response:
    return go_to(f"/characters/sheet?{urlencode({'name': character.data['name']})}")
