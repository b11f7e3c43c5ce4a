"""A campaign's characters. What the game master does at once, a player asks for."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from overseer.referee.play.admission import SheetText
from overseer.service.campaigns import Role
from overseer.service.campaigns.requests import MAY_BE_ASKED
from overseer.service.characters.building import Builder
from overseer.service.characters.deeds import deeds_in
from overseer.service.refusals import Forbidden
from overseer.service.result import Result
from overseer.service.web.outfitting import outfit_of
from overseer.text.words import one_line
from overseer.web.access import Requesting, Running, form_id_of
from overseer.web.routes.builder import loaded
from overseer.web.routes.campaigns.home import home_page
from overseer.web.routes.campaigns.showing import PREFIX, PageNumber, Visit, Visiting
from overseer.web.routes.deeds import Change
from overseer.web.routes.doubts import Asking
from overseer.web.routes.forms import Fields, Text
from overseer.web.routes.games import building

router = APIRouter(prefix=PREFIX)


class NewCharacter(Asking):
    sheet: str = ""
    player: str = ""
    monster: bool = False


@router.get("/characters")
def everyone(visit: Visiting, search: str = "", at: PageNumber = 1) -> Response:
    return _roster_page(visit, None, search, at)


@router.get("/characters/sheet")
def show(visit: Visiting, name: str) -> Response:
    return _sheet_page(visit, name)


@router.get("/builder")
def blank(visit: Visiting) -> Response:
    return visit.page("builder", **_building(Builder(visit.member.rules())))


@router.post("/builder")
def check(visit: Visiting, fields: Fields) -> Response:
    return visit.part("parts/built.html", **_building(Builder(visit.member.rules(), fields)))


@router.post("/builder/sheets")
def load(visit: Visiting, sheet: Text = "") -> Response:
    return loaded(visit.request, visit.member.rules(), sheet)


@router.post("/characters")
def add(visit: Visiting, master: Running, form: Annotated[NewCharacter, Form()]) -> Response:
    rules, sheet = visit.member.rules(), SheetText(form.sheet, player=one_line(form.player))
    if not form.monster and (doubts := form.doubts(visit.request, rules, [sheet], "Add anyway")):
        return doubts
    added = master.characters.add(rules, sheet, monster=form.monster)
    return _sheet_page(visit, added.data["name"], added)


@router.post("/characters/changes")
def change(visit: Visiting, master: Running, form: Annotated[Change, Form()]) -> Response:
    done = form.make(master.characters_after(form.after), form_id_of(visit.request))
    return (
        _roster_page(visit, done) if form.after is None else _sheet_page(visit, done.data.get("name", form.name), done)
    )


@router.post("/characters/deletions")
def delete(visit: Visiting, master: Running, name: Text) -> Response:
    return _roster_page(visit, master.characters.delete(name))


@router.post("/requests/sheets")
def send_in(visit: Visiting, player: Requesting, form: Annotated[NewCharacter, Form()]) -> Response:
    doubts = form.doubts(visit.request, visit.member.rules(), [SheetText(form.sheet)], "Send it anyway")
    return doubts or home_page(visit, player.send_sheet(form.sheet))


@router.post("/requests")
def ask(visit: Visiting, player: Requesting, form: Annotated[Change, Form()]) -> Response:
    return home_page(visit, player.ask(form.deed))


def _roster_page(visit: Visit, done: Result | None, search: str = "", at: int = 1) -> Response:
    listing, game = visit.member.characters(search, at).data, visit.member.rules().game
    return visit.page("characters", done, search=search, at=at, game=game, **listing)


def _sheet_page(visit: Visit, name: str, done: Result | None = None) -> Response:
    member, history = visit.member, None
    shown, rules, asks = member.character(name), member.rules(), member.role is not Role.GM
    with suppress(Forbidden):  # Another player's character can only be looked at.
        history = member.history(name)
    offered = [
        kind for kind in deeds_in(rules.game, member.heading()["currencies"]) if kind in MAY_BE_ASKED or not asks
    ]
    about = {"shown": shown, "history": history, "outfit": outfit_of(rules, shown.data)}
    return visit.page("character", done, rules=rules, offered=offered, asks=asks, **about)


def _building(builder: Builder) -> dict[str, object]:
    """The campaign keeps its rulebook, so no form need carry it."""
    return building(builder) | {"own_rulebook": ""}
