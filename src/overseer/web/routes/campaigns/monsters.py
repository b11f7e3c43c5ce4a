"""Monsters and saved encounters, which only the game master sees."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from overseer.service.campaigns import GameMaster
from overseer.service.result import Result
from overseer.service.web import questions
from overseer.web.access import Running
from overseer.web.routes.campaigns.showing import PREFIX, PageNumber, Visit, Visiting
from overseer.web.routes.forms import JobId, Text
from overseer.web.routes.jobs import progress, started
from overseer.web.site import Services

router = APIRouter(prefix=PREFIX)


@router.get("/monsters")
def every_monster(visit: Visiting, master: Running, search: str = "", at: PageNumber = 1) -> Response:
    return _page(visit, master, None, search, at)


@router.post("/encounters")
def save(
    visit: Visiting, master: Running, name: Text, monsters: Text, surprise: Annotated[bool, Form()] = False
) -> Response:
    return _page(visit, master, master.encounters.save(name, monsters, surprise=surprise))


@router.post("/encounters/deletions")
def delete(visit: Visiting, master: Running, name: Text) -> Response:
    return _page(visit, master, master.encounters.delete(name))


@router.post("/jobs")
def odds(visit: Visiting, master: Running, hosting: Services, name: Text) -> Response:
    work = partial(questions.encounter_odds, master.encounters, name)
    return started(visit.request, hosting, visit.member.id, visit.request.url.path, work, for_a_designer=True)


@router.get("/jobs/{job}")
def answer(visit: Visiting, _: Running, hosting: Services, job: JobId) -> Response:
    return progress(visit.request, hosting, visit.member.id, job)


@router.delete("/jobs/{job}")
def stop(visit: Visiting, _: Running, hosting: Services, job: JobId) -> Response:
    hosting.jobs.stop(job, visit.member.id)
    return Response()


def _page(visit: Visit, master: GameMaster, done: Result | None, search: str = "", at: int = 1) -> Response:
    listings = visit.member.characters(search, at, monsters=True).data | master.encounters.listing().data
    return visit.page("monsters", done, search=search, at=at, names=master.fights.names(), **listings)
