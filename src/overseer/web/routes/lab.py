"""Questions that take time: verifying an export, odds, advice and balance."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from overseer.engine.registry import game_ids
from overseer.service.rulebooks import Rules
from overseer.service.web import questions
from overseer.service.web.jobs import ANYONE, HOST
from overseer.text.words import one_line
from overseer.web.access import HOST_ONLY, Playing
from overseer.web.pages import page
from overseer.web.routes.forms import EntryNumber, Export, JobId, Ruled, Text
from overseer.web.routes.games import page_for
from overseer.web.routes.jobs import progress, started
from overseer.web.routes.lineups import Chosen
from overseer.web.site import Services

router = APIRouter()


class Odds(Ruled):
    exact: bool = False


class Balance(Ruled):
    question: questions.OfBalance
    compared: str = ""
    points: int | None = None


@router.get("/verify")
def checking(request: Request) -> Response:
    return page(request, "verify.html")


@router.post("/verify")
def verify(request: Request, hosting: Services, export: Export, anchor: Text = "") -> Response:
    return started(request, hosting, ANYONE, "/verify/jobs", partial(questions.verify, export, one_line(anchor)))


@router.get("/verify/jobs/{job}")
def verdict(request: Request, hosting: Services, job: JobId) -> Response:
    return progress(request, hosting, ANYONE, job)


@router.post("/tables/{seat}/jobs")
def ask_at_table(
    request: Request, hosting: Services, table: Playing, question: Annotated[questions.AboutAFight, Form()]
) -> Response:
    work = questions.about(table, question)
    return started(request, hosting, table.link.id, request.url.path, work, f"?after={table.latest}")


@router.get("/tables/{seat}/jobs/{job}")
def answer_at_table(
    request: Request, hosting: Services, table: Playing, job: JobId, after: EntryNumber = None
) -> Response:
    """`after` is the entry that was the latest when the question was asked."""
    if after in (None, table.latest):
        return progress(request, hosting, table.link.id, job)
    hosting.jobs.stop(job, table.link.id)
    return page(request, "table/moved_on.html")


@router.delete("/tables/{seat}/jobs/{job}")
def stop_at_table(hosting: Services, table: Playing, job: JobId) -> Response:
    hosting.jobs.stop(job, table.link.id)
    return Response()


@router.get("/lab", dependencies=[HOST_ONLY])
def any_lab() -> Response:
    return RedirectResponse(f"/lab/{game_ids()[0]}")


@router.get("/lab/{game}", dependencies=[HOST_ONLY])
def lab(request: Request, hosting: Services, game: str) -> Response:
    return page_for("lab", request, hosting, Rules(game))


@router.post("/lab/odds", dependencies=[HOST_ONLY])
def odds(request: Request, hosting: Services, form: Annotated[Odds, Form()], lineup: Chosen) -> Response:
    rules = form.rules()
    work = partial(questions.odds, rules, lineup.sides(hosting, rules), form.exact)
    return started(request, hosting, HOST, "/lab/jobs", work, for_a_designer=True)


@router.post("/lab/balance", dependencies=[HOST_ONLY])
def balance(request: Request, hosting: Services, form: Annotated[Balance, Form()], lineup: Chosen) -> Response:
    rules = form.rules()
    sides = lineup.sides(hosting, rules)
    work = partial(questions.balance, form.question, rules, sides, form.compared, form.points)
    return started(request, hosting, HOST, "/lab/jobs", work, for_a_designer=True)


@router.get("/lab/jobs/{job}", dependencies=[HOST_ONLY])
def answer(request: Request, hosting: Services, job: JobId) -> Response:
    return progress(request, hosting, HOST, job)


@router.delete("/lab/jobs/{job}", dependencies=[HOST_ONLY])
def stop(hosting: Services, job: JobId) -> Response:
    hosting.jobs.stop(job, HOST)
    return Response()
