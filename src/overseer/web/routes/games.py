"""Choosing a game for a new fight, the lab or the builder: a starter, or a rulebook of one's own."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response, UploadFile

from overseer.language import MAX_LENGTH
from overseer.refusal import Refusal
from overseer.service import describing
from overseer.service.characters.building import Builder
from overseer.service.files import text_in
from overseer.service.rulebooks import RulebookText, Rules
from overseer.service.web.hosting import Hosting
from overseer.web.access import check_host
from overseer.web.pages import download, mistakes, page
from overseer.web.routes.forms import Text
from overseer.web.site import Services

router = APIRouter()

Place = Literal["new", "lab", "builder"]


async def _brought(pasted: Text = "", file: UploadFile | None = None) -> RulebookText:
    """A file outranks what is in the box, which may be an earlier try."""
    if file and file.filename:
        return RulebookText(text_in(BytesIO(await file.read()), "That file", MAX_LENGTH))
    if not pasted.strip():
        raise Refusal("Choose the file of a rulebook or of house rules, or paste its text.")
    return RulebookText(pasted)


Brought = Annotated[RulebookText, Depends(_brought)]


def _allowed(request: Request, place: Place) -> Place:
    if place != "builder":
        check_host(request)
    return place


Allowed = Annotated[Place, Depends(_allowed)]


@router.get("/rulebooks/{place}")
def choose(request: Request, place: Allowed) -> Response:
    return page(request, "rulebooks.html", place=place, starters=describing.list_starters().data["starters"])


@router.post("/rulebooks/{place}")
def bring(request: Request, hosting: Services, place: Allowed, rulebook: Brought) -> Response:
    rules = Rules(rulebook)
    try:
        warnings = rules.examined()
    except Refusal as refusal:
        return mistakes(request, refusal)
    response = page_for(place, request, hosting, rules, warnings)
    response.headers.update(
        {"HX-Retarget": "#main", "HX-Reselect": "#main > *", "HX-Reswap": "innerHTML show:window:top"}
    )
    return response


@router.get("/starters/{name}")
def starter(name: str) -> Response:
    return download(name, describing.source_of(describing.starter_called(name)), "rules")


def page_for(place: Place, request: Request, hosting: Hosting, rules: Rules, warnings: Sequence[str] = ()) -> Response:
    context = building(Builder(rules)) if place == "builder" else {"cast": hosting.cast(rules)}
    return page(request, f"{place}.html", **context | _naming(rules), warnings=warnings)


def building(builder: Builder) -> dict[str, Any]:
    return {"builder": builder, "checked": builder.checked(), **_naming(builder.rules)}


def _naming(rules: Rules) -> dict[str, Any]:
    return {"game": rules.game, "own_rulebook": "" if isinstance(rules.chosen, str) else rules.chosen.text}
