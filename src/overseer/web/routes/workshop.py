"""The workshop, where a designer edits a rulebook, tries it, and saves it in a campaign."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response

from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.registry import find_game, game_ids
from overseer.refusal import Refusal
from overseer.service.campaigns import GameMaster
from overseer.service.describing import list_starters, source_of
from overseer.service.rulebooks import Rules
from overseer.service.rules_page import rules_page
from overseer.service.web import questions
from overseer.service.web.jobs import HOST
from overseer.service.web.trials import Trial
from overseer.service.web.workshop import RECIPES, Bench, vocabulary
from overseer.web.access import check_host, enrolled
from overseer.web.pages import UNFINISHED, go_to, mistakes, page
from overseer.web.routes.forms import JobId, Number, Text
from overseer.web.routes.jobs import progress, started
from overseer.web.site import Services

router = APIRouter(prefix="/workshop")

FIRST_STARTER = "d20"
EDITION_BEFORE = "the edition before"

Names = Annotated[Sequence[str], Form(max_length=MAX_FIGHTERS)]


class Designer(NamedTuple):
    """The host, or else the game master of the campaign at whose `seat` they work. Jobs are their `owner`'s."""

    owner: str = HOST
    seat: str = ""
    master: GameMaster | None = None

    @property
    def query(self) -> str:
        return self.seat and f"?{urlencode({'campaign': self.seat})}"

    def bench(self, text: str) -> Bench:
        return Bench(text, self.master.rules.given() if self.master else None)

    def other_version(self, chosen: str, earlier: str) -> Bench:
        """To compare with: the `earlier` text, unless the edition before or a starter is `chosen`."""
        if chosen != EDITION_BEFORE:
            return self.bench(source_of(Rules(chosen)) if chosen else earlier)
        if before := self.master and self.master.rules.given_before():
            return Bench.of_campaign(before)
        raise Refusal("These rules have no edition before this one.")


def _designer(request: Request, hosting: Services, campaign: str = "") -> Designer:
    if not campaign:
        check_host(request)
        return Designer()
    member = enrolled(campaign, request, hosting)
    return Designer(member.id, campaign, member.as_game_master())


Designing = Annotated[Designer, Depends(_designer)]


def _bench(designer: Designing, rulebook: Text = "") -> Bench:
    return designer.bench(rulebook)


OnTheBench = Annotated[Bench, Depends(_bench)]


@router.get("")
def workshop(
    request: Request, hosting: Services, designer: Designing, game: str = FIRST_STARTER, saved: bool = False
) -> Response:
    if designer.master:
        bench, campaign = Bench.of_campaign(designer.master.rules.given()), enrolled(designer.seat, request, hosting)
    else:
        bench, campaign = Bench(source_of(Rules(game))), None
    return page(
        request,
        "workshop.html",
        bench=bench,
        verdict=bench.verdict(),
        designer=designer,
        campaign=campaign and campaign.heading(),
        saved=saved,
        vocabulary=vocabulary(),
        recipes=RECIPES,
        chosen=game,
        edition_before=EDITION_BEFORE,
        our_games=[each for each in map(find_game, game_ids()) if each._text],
        shelf=list_starters().data["starters"],
    )


@router.post("/checks")
def check(request: Request, _: Designing, bench: OnTheBench) -> Response:
    return page(request, "workshop/checked.html", verdict=bench.verdict())


@router.post("/rules")
def for_players(request: Request, bench: OnTheBench) -> Response:
    return page(request, "parts/rules.html", rules=rules_page(bench.rules))


@router.post("/trials")
def start_trial(request: Request, designer: Designing, bench: OnTheBench, fighters: Names = ()) -> Response:
    return _trial(request, designer, Trial.between(bench.rules, _both(fighters)), "workshop/trial.html")


@router.post("/trials/orders")
def play_trial(
    request: Request,
    designer: Designing,
    bench: OnTheBench,
    held: Text,
    fighter: Text,
    orders: Text,
    amount: Number = 0,
    others: Names = (),
) -> Response:
    trial = Trial.resumed(bench.rules, held).after(fighter, orders, amount, others)
    return _trial(request, designer, trial, "workshop/played.html")


@router.post("/jobs")
def ask_the_lab(
    request: Request,
    hosting: Services,
    designer: Designing,
    bench: OnTheBench,
    question: Annotated[questions.AtTheBench, Form()],
    earlier: Text = "",
    against: Text = "",
    fighters: Names = (),
) -> Response:
    names = _both(fighters) if question == "odds" else ()
    work = partial(questions.at_the_bench, question, bench, designer.other_version(against, earlier), names)
    return started(request, hosting, designer.owner, "/workshop/jobs", work, designer.query, for_a_designer=True)


@router.get("/jobs/{job}")
def answer(request: Request, hosting: Services, designer: Designing, job: JobId) -> Response:
    return progress(request, hosting, designer.owner, job)


@router.delete("/jobs/{job}")
def stop(hosting: Services, designer: Designing, job: JobId) -> Response:
    hosting.jobs.stop(job, designer.owner)
    return Response()


@router.post("/saves")
def save(
    request: Request,
    hosting: Services,
    designer: Designing,
    bench: OnTheBench,
    name: Text = "",
    game: Text = "",
    because: Text = "",
    after: Annotated[int | None, Form()] = None,
    anyway: Annotated[bool, Form()] = False,
) -> Response:
    """The host's makes a new campaign, with that `name`, ready to be compared with the `game` that was opened.
    `after` is the edition that a game master was editing."""
    try:
        if designer.master:
            saved = designer.master.rules.change(bench.change, because, anyway=anyway, after=after)
        else:
            saved = hosting.campaigns.create(name, bench.change)
    except Refusal as refusal:
        return mistakes(request, refusal)
    if saved.refusal:
        return page(request, "campaign/tried.html", UNFINISHED, tried=saved)
    place = {"campaign": designer.seat} if designer.master else {"campaign": saved.data["uuid"], "game": game}
    return go_to(f"/workshop?{urlencode(place | {'saved': 'yes'})}")


def _both(fighters: Sequence[str]) -> Sequence[str]:
    if len(fighters) != 2:
        raise Refusal("That needs a character for each side. Add one with a line such as: character Ilse: Might 3")
    return fighters


def _trial(request: Request, designer: Designer, trial: Trial, template: str) -> Response:
    return page(request, template, designer=designer, trial=trial, scene=trial.standing())
