"""The JSON API: everything in a fight."""

from functools import partial
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response

from overseer.markup import Format
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.service.fights import exchange
from overseer.service.link_secrets import link_to
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText, Rules, unnamed
from overseer.service.web import questions
from overseer.service.web.hosting import Hosting
from overseer.service.web.links import Guest
from overseer.service.web.table import key_of
from overseer.web.access import API_HOST_ONLY, ApiLinked, ApiMastering, ApiPlaying, ApiSeated
from overseer.web.refusals import API
from overseer.web.routes import schemas
from overseer.web.routes.forms import JobId, text_of
from overseer.web.site import Services, address_of

_ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": schemas.Error, "description": "Refused. Nothing has changed."},
    "5XX": {"model": schemas.Error, "description": "The server or its database has failed."},
}
router = APIRouter(prefix=API, responses=_ERRORS)

Json = dict[str, Any]
Form = Annotated[Format, Query(alias="format", description="The markup of `reply`.")]

_AN_EXPORT = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}

# A key that does not apply is left out, as on the command line.
get = partial(router.get, response_model_exclude_unset=True)
post = partial(router.post, response_model_exclude_unset=True)


async def _body(request: Request) -> str:
    return text_of(await request.body())


@get("/fights", response_model=schemas.Fights, dependencies=[API_HOST_ONLY])
def list_fights(hosting: Services, search: str = "", page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> Json:
    """Fights by name, 50 to a page. For the host."""
    found, more = hosting.listing(search, page)
    fights = [
        {"uuid": each.uuid, "name": each.name, "game": each.game, "overdue": each.overdue}
        | {"round": each.entry.board.round, "outcome": msgspec.to_builtins(each.entry.board.outcome)}
        for each in found
    ]
    return {"fights": fights, "more": more}


@post("/fights", response_model=schemas.StartedFight, status_code=201, dependencies=[API_HOST_ONLY])
def start_fight(request: Request, hosting: Services, new: schemas.NewFight, form: Form = Format.TEXT) -> Json:
    """Start a fight, and get its links. For the host."""
    catalogues = [("catalogue", new.catalogue)] if new.catalogue else []
    if bool(new.game) == bool(new.rulebook):
        raise Refusal("Give either a game's name or a rulebook, and not both.")
    rulings = [f"{key}={value}" for key, value in new.rulings.items()]
    rules = Rules(new.game or RulebookText(new.rulebook), rulings, catalogues, unnamed(new.house_rules))
    sides = [[hosting.sheet(rules, each.character, each.sheet) for each in side] for side in new.sides]
    return _started(request, hosting, hosting.fights.new(new.name, rules, sides, new.dice, new.deadline, GM), form)


@post(
    "/imports",
    response_model=schemas.StartedFight,
    status_code=201,
    dependencies=[API_HOST_ONLY],
    openapi_extra=_AN_EXPORT,
)
def import_fight(
    request: Request,
    hosting: Services,
    export: Annotated[str, Depends(_body)],
    name: str = "",
    form: Form = Format.TEXT,
) -> Json:
    """Take over a fight from its backup, and get new links. For the host."""
    imported = exchange.import_fight(hosting.fights, export, name)
    return _started(request, hosting, hosting.own_table(imported.data["uuid"]).show(), form)


@get("/link")
def read_link(table: ApiLinked) -> schemas.OwnLink:
    """Which fight a private link opens, and as whom."""
    return schemas.OwnLink(uuid=table.link.fight, role=table.link.role, fighters=list(table.fighters))


@get("/fights/{uuid}", response_model=schemas.Fight)
def show_fight(table: ApiSeated, log: bool = False, form: Form = Format.TEXT) -> Json:
    """The fight as the link's holder may see it, with the whole log if that is asked for."""
    return _fight(table.show(log=log), form)


@router.delete("/fights/{uuid}", status_code=204)
def delete_fight(screen: ApiMastering) -> None:
    """Delete the fight, its log and its links, for good. For the game master."""
    screen.delete()


@get("/fights/{uuid}/export")
def export_fight(table: ApiSeated) -> Response:
    """The public export, which anyone can verify. It is the same whoever asks."""
    return Response(table.export(), media_type="application/json")


@get("/fights/{uuid}/backup")
def back_up_fight(screen: ApiMastering) -> Response:
    """The export that can be imported. It holds hidden numbers and the dice to come. For the game master."""
    return Response(screen.backup(), media_type="application/json")


@post("/fights/{uuid}/posts", response_model=schemas.Fight)
def add_post(table: ApiPlaying, new: schemas.NewPost, form: Form = Format.TEXT) -> Json:
    """Play a post: a move, orders ahead, story or, from the game master, an edit."""
    return _fight(table.post(new.text, new.speaker, new.id, new.after), form)


@post("/fights/{uuid}/previews", response_model=schemas.Fight)
def preview_post(screen: ApiMastering, new: schemas.Preview, form: Form = Format.TEXT) -> Json:
    """How a post is read, up to its first die. Nothing is stored. For the game master."""
    return _fight(screen.preview(new.text, new.speaker), form)


@post("/fights/{uuid}/fighters", response_model=schemas.Fight)
def add_fighter(screen: ApiMastering, hosting: Services, new: schemas.NewFighter, form: Form = Format.TEXT) -> Json:
    """Add a fighter, who acts from the next round. For the game master."""
    sheet = hosting.sheet(screen.fights.rules(), new.character, new.sheet, stored=screen.table.is_host)
    key = key_of(new.id, new.side, new.character, new.sheet)
    return _fight(screen.join(sheet, new.side, new.after, key), form)


@post("/fights/{uuid}/undos", response_model=schemas.Fight)
def undo_post(screen: ApiMastering, undo: schemas.Undo, form: Form = Format.TEXT) -> Json:
    """Void the last post that stands. For the game master."""
    key = key_of(undo.id, undo.because, undo.fresh_dice)
    return _fight(screen.undo(undo.because, undo.after, key, fresh_dice=undo.fresh_dice), form)


@post("/fights/{uuid}/revisions", response_model=schemas.Fight)
def revise_fight(screen: ApiMastering, new: schemas.Revision, form: Form = Format.TEXT) -> Json:
    """Play on by a changed rulebook, or by other house rules. For the game master."""
    if not new.rulebook and new.house_rules is None:
        raise Refusal("Give a rulebook, or house_rules.")
    rulebook = RulebookText(new.rulebook) if new.rulebook else None
    return _fight(screen.revise(rulebook, new.because, new.after, unnamed(new.house_rules or ())), form)


@post("/fights/{uuid}/nudges", response_model=schemas.Fight)
def nudge_fight(screen: ApiMastering, form: Form = Format.TEXT) -> Json:
    """Answer by default for whoever is overdue. For the game master."""
    return _fight(screen.nudge(), form)


@post("/fights/{uuid}/links", response_model=schemas.Link, status_code=201)
def make_link(request: Request, screen: ApiMastering, new: schemas.NewLink) -> Json:
    """Make a link, in place of any that its holder had. For the game master."""
    return _link(request, screen.invite(new.role, new.player or ""))


@post("/fights/{uuid}/jobs", status_code=202)
def ask_lab(table: ApiPlaying, hosting: Services, asked: schemas.Question) -> schemas.Job:
    """Start working out odds or advice. Only the game master may, if a fighter is hidden."""
    return read_job(table, hosting, hosting.jobs.start(table.link.id, questions.about(table, asked.question)))


@get("/fights/{uuid}/jobs/{job}")
def read_job(table: ApiPlaying, hosting: Services, job: JobId) -> schemas.Job:
    """How far the work has come, and then its result, which is kept for an hour."""
    report = hosting.jobs.report(job, table.link.id)
    progress = 1 if report.state == "done" else report.done / report.total if report.total else None
    result = report.data and {"warnings": report.warnings, **report.data}
    error = report.message if report.state == "refused" else None
    return schemas.Job(id=job, state=report.state, progress=progress, result=result, error=error)


def _fight(result: Result, form: Format) -> Json:
    return {**msgspec.to_builtins(result.data), **result.reply(form)}


def _started(request: Request, hosting: Hosting, result: Result, form: Format) -> Json:
    guests = hosting.own_table(result.data["uuid"]).as_game_master().invite_everyone()
    return _fight(result, form) | {"links": [_link(request, guest) for guest in guests]}


def _link(request: Request, guest: Guest) -> Json:
    holder = {"role": guest.role, "player": guest.player or None, "fighters": guest.fighters}
    return holder | {"url": link_to(address_of(request), guest.secret), "secret": guest.secret}
