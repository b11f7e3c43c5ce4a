"""The game master's day, and a player's own page: requests, settling and the calendar."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Path, Response

from overseer.service.campaigns import Role
from overseer.service.result import Result
from overseer.web.access import Requesting, Running
from overseer.web.routes.campaigns.showing import PREFIX, Visit, Visiting
from overseer.web.routes.forms import Text

router = APIRouter(prefix=PREFIX)

RequestNumber = Annotated[int, Path(ge=1, lt=2**31)]
Hours = Annotated[int, Form(ge=0)]


def home_page(visit: Visit, done: Result | None = None) -> Response:
    if visit.member.role is Role.GM:
        return visit.page("day", done, day=visit.member.as_game_master().day().data)
    return visit.page("home", done, own=visit.member.home().data)


@router.get("")
def home(visit: Visiting) -> Response:
    return home_page(visit)


@router.post("/requests/{number}/approval")
def approve(visit: Visiting, master: Running, number: RequestNumber) -> Response:
    return home_page(visit, master.requests.approve(number))


@router.post("/requests/{number}/refusal")
def decline(visit: Visiting, master: Running, number: RequestNumber, because: Text = "") -> Response:
    return home_page(visit, master.requests.decline(number, because))


@router.post("/requests/{number}/withdrawal")
def withdraw(visit: Visiting, player: Requesting, number: RequestNumber) -> Response:
    return home_page(visit, player.withdraw(number))


@router.post("/settlements")
def settle(visit: Visiting, master: Running, fight: Text = "") -> Response:
    return home_page(visit, master.characters.settle(fight) if fight else master.fights.settle_all())


@router.post("/settlement")
def settle_at_the_table(visit: Visiting, master: Running, fight: Text) -> Response:
    return visit.part("parts/result.html", result=master.characters.settle(fight))


@router.post("/advances")
def advance(visit: Visiting, master: Running, after: Hours, time: Text, because: Text = "") -> Response:
    return home_page(visit, master.calendar.advance(time, because, after=after))


@router.post("/rewinds")
def rewind(visit: Visiting, master: Running, after: Hours, because: Text = "") -> Response:
    return home_page(visit, master.calendar.take_back(because, after=after))


@router.post("/deadlines")
def pause_or_resume(
    visit: Visiting, master: Running, do: Annotated[Literal["pause", "resume"], Form()], because: Text = ""
) -> Response:
    return home_page(visit, (master.fights.pause_all if do == "pause" else master.fights.resume_all)(because))
