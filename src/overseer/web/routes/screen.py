"""The game master's side of the table."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import Field

from overseer.engine.fight import MAX_FIGHTERS
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.service.web.hosting import Control
from overseer.service.web.links import Role
from overseer.text.words import fold
from overseer.web.access import Mastering, remember
from overseer.web.pages import download, go_to, mistakes, page
from overseer.web.routes.doubts import Asking
from overseer.web.routes.forms import Number, Text
from overseer.web.routes.games import Brought
from overseer.web.routes.table import refreshed
from overseer.web.site import Services

router = APIRouter(prefix="/tables/{seat}")


class NewFighter(Asking):
    after: Number
    side: Number
    character: str = ""
    sheet: str = ""
    control: Control = Control.PLAYER
    count: Annotated[int, Field(ge=1, le=MAX_FIGHTERS)] = 1


@router.post("/fighters")
def join(request: Request, screen: Mastering, hosting: Services, form: Annotated[NewFighter, Form()]) -> Response:
    table, rules = screen.table, screen.fights.rules()
    key = table.first_click(form.after, form.side, form.character, form.sheet, form.control, form.count)
    joining = form.control.over(hosting.sheet(rules, form.character, form.sheet, stored=table.keeps_characters))
    if doubts := form.doubts(request, rules, [joining], "Add anyway"):
        return doubts
    return refreshed(request, table, warnings=screen.join([joining] * form.count, form.side, form.after, key).warnings)


@router.post("/undos")
def undo(
    request: Request, screen: Mastering, after: Number, because: Text = "", fresh_dice: Annotated[bool, Form()] = False
) -> Response:
    screen.undo(because, after, screen.table.first_click(after, because, fresh_dice), fresh_dice=fresh_dice)
    return refreshed(request, screen.table)


@router.post("/revisions")
def revise(request: Request, screen: Mastering, after: Number, rulebook: Brought, because: Text = "") -> Response:
    return _revised(request, screen, partial(screen.revise, rulebook, because, after))


@router.post("/revisions/without-house-rules")
def drop_house_rules(request: Request, screen: Mastering, after: Number, because: Text = "") -> Response:
    return _revised(request, screen, partial(screen.revise, None, because, after))


@router.post("/revisions/from-the-campaign")
def follow_campaign(request: Request, screen: Mastering, after: Number, because: Text = "") -> Response:
    return _revised(request, screen, partial(screen.follow_campaign, because, after))


def _revised(request: Request, screen: Mastering, revise: Callable[[], Result]) -> Response:
    """The screen's own forms are made from the rules, so the page is loaded again unless there is more to tell."""
    try:
        warnings = revise().warnings
    except Refusal as refusal:
        return mistakes(request, refusal)
    here = f"/tables/{screen.table.link.id}"
    return page(request, "table/revised.html", warnings=warnings, here=here) if warnings else go_to(here)


@router.post("/deadline")
def retime(
    request: Request, screen: Mastering, after: Number, do: Text = "", time: Text = "", because: Text = ""
) -> Response:
    """`do` is `pause`, `resume` or `none`, or else what goes before the `time`: nothing, or `+`."""
    screen.retime(do + time.strip() if do in ("", "+") else do, because, after)
    return refreshed(request, screen.table)


@router.post("/nudges")
def nudge(request: Request, screen: Mastering) -> Response:
    screen.nudge()
    return refreshed(request, screen.table)


@router.get("/links")
def links(request: Request, screen: Mastering) -> Response:
    return page(request, "parts/guests.html", table=screen.table, guests=screen.guests())


@router.get("/invitations")
def invitations(request: Request, screen: Mastering) -> Response:
    """What the host sees on starting a fight, for a reload."""
    return page(request, "invitations.html", table=screen.table, guests=screen.guests(), started=screen.table.show())


@router.post("/links")
def replace_link(request: Request, screen: Mastering, role: Annotated[Role, Form()], player: Text = "") -> Response:
    guest = screen.invite(role, player)
    response = page(request, "parts/guest.html", table=screen.table, guest=guest)
    if guest.link == screen.table.link.id:
        remember(request, response, guest.secret, guest.link)
    return response


@router.get("/backup")
def backup(screen: Mastering) -> Response:
    return download(f"{screen.name} for GM", screen.backup())


@router.post("/deletion")
def delete(screen: Mastering, name: Text = "", discard_wounds: Annotated[bool, Form()] = False) -> Response:
    if fold(name) != fold(screen.name):
        raise Refusal(f"To delete the fight for good, type its name: {screen.name}")
    screen.delete(discard_wounds=discard_wounds)
    return go_to(f"/campaigns/{seat}" if (seat := screen.table.campaign_seat) else "/")
