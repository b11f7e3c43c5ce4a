"""Players and their links, and the campaign's own settings."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.campaigns import GameMaster, SettingsChange
from overseer.service.result import Result
from overseer.text.words import fold, one_line
from overseer.web.access import Running, remember
from overseer.web.pages import download, go_to
from overseer.web.routes.campaigns.showing import PREFIX, PageNumber, Visit, Visiting
from overseer.web.routes.forms import Text, names_in

router = APIRouter(prefix=PREFIX)


class Usual(BaseModel):
    """The settings, as `campaign/usual.html` sends them."""

    currencies: str = ""
    dice: DiceSource | None = None
    deadline: str = ""

    def change(self, so_far: Sequence[str] = ()) -> SettingsChange:
        named = names_in(self.currencies)
        retired = [name for name in so_far if fold(name) not in map(fold, named)]
        return SettingsChange(named, retired, self.dice, one_line(self.deadline) or "none")


@router.get("/players")
def every_player(visit: Visiting, master: Running, at: PageNumber = 1) -> Response:
    return _players_page(visit, master, None, at)


@router.post("/players")
def add(visit: Visiting, master: Running, name: Text) -> Response:
    added = master.players.add(name)
    return _players_page(visit, master, added, invited=master.players.invite(added.data["name"]).data)


@router.post("/players/removals")
def remove(visit: Visiting, master: Running, name: Text) -> Response:
    return _players_page(visit, master, master.players.remove(name))


@router.post("/links")
def replace_link(visit: Visiting, master: Running, name: Text) -> Response:
    invited = master.players.invite(name).data
    response = visit.part("campaign/link.html", invited=invited)
    if visit.here.endswith(invited["id"]):
        remember(visit.request, response, invited["secret"], member=invited["id"])
    return response


@router.get("/settings")
def settings(visit: Visiting, _: Running) -> Response:
    return visit.page("settings")


@router.post("/settings")
def set_up(visit: Visiting, master: Running, form: Annotated[Usual, Form()]) -> Response:
    return visit.page("settings", master.set(form.change(visit.member.heading()["currencies"])))


@router.get("/export")
def export(visit: Visiting, master: Running) -> Response:
    return download(f"{visit.member.name} campaign", master.export())


@router.post("/deletion")
def delete(visit: Visiting, master: Running, name: Text = "") -> Response:
    if fold(name) != fold(visit.member.name):
        raise Refusal(f"To delete the campaign for good, type its name: {visit.member.name}")
    master.delete()
    return go_to("/")


def _players_page(
    visit: Visit, master: GameMaster, done: Result | None, at: int = 1, invited: dict[str, object] | None = None
) -> Response:
    return visit.page("players", done, at=at, invited=invited, **master.players.listing(at).data)
