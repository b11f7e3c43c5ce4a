"""A campaign's fights, and starting one."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from overseer.engine.fight import MAX_FIGHTERS
from overseer.text.words import one_line
from overseer.web.access import Running
from overseer.web.routes.campaigns.showing import PREFIX, PageNumber, Visiting

router = APIRouter(prefix=f"{PREFIX}/fights")


class NewFight(BaseModel):
    """Each of the `sides` is names, parted by commas. With no `surprise`, it is as the encounters have it."""

    name: str = ""
    sides: Annotated[list[str], Field(max_length=MAX_FIGHTERS)] = []
    deadline: str = ""
    surprise: Annotated[int, Field(ge=0, le=MAX_FIGHTERS)] | None = None


@router.get("")
def every_fight(visit: Visiting, search: str = "", at: PageNumber = 1) -> Response:
    return visit.page("fights", search=search, at=at, **visit.member.fights(search, at).data)


@router.get("/new")
def new_fight(visit: Visiting, master: Running) -> Response:
    names = master.fights.names() | {"The game's ready characters": master.fights.ready_names()}
    return visit.page("new_fight", names=names, game=visit.member.rules().game)


@router.post("")
def start(visit: Visiting, master: Running, form: Annotated[NewFight, Form()]) -> Response:
    sides = [*form.sides[:2], *filter(one_line, form.sides[2:])]
    started = master.fights.start(form.name, sides, deadline=one_line(form.deadline), surprise=form.surprise)
    return visit.page("started", started=started)
