"""Who is asking. A page knows by a cookie, and the API only by a bearer token, which no other site can send."""

from hmac import compare_digest
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from overseer.refusal import Refusal
from overseer.service.campaigns import GameMaster, Member
from overseer.service.campaigns.requests import Asking
from overseer.service.link_secrets import digest
from overseer.service.refusals import Forbidden
from overseer.service.web.table import Screen, Sitting
from overseer.text.words import one_line
from overseer.web.site import Services, address_of, settings_of

HOST_COOKIE = "overseer-host"
LINK_COOKIE = "overseer-link"
MEMBER_COOKIE = "overseer-member-{}"

_LONGEST_COOKIE = 400 * 24 * 3_600  # Browsers keep none for longer.
_BEARER = HTTPBearer(auto_error=False, description="The host's key, or the part of a private link after its #.")
_NO_LINK = (
    "This needs a private link. Open the one that you were sent; if it has been replaced, ask the game master for "
    "the new one."
)
_NO_KEY = (
    "This is for the host. Open the link that “overseer serve” printed when it last started, which may be a new one. "
    "Anyone else needs a private link of their own."
)


class Unknown(Refusal):
    pass


def is_host_key(request: Request, secret: str) -> bool:
    return compare_digest(digest(secret), settings_of(request).host_digest)


def is_host(request: Request) -> bool:
    return is_host_key(request, request.cookies.get(HOST_COOKIE, ""))


def remember(request: Request, response: Response, secret: str, link: str = "", member: str = "") -> None:
    name, path = _cookie(link, member)
    # The browser's own word for where it is serves behind a proxy that does not report HTTPS.
    secure = any(address.startswith("https:") for address in (address_of(request), request.headers.get("origin", "")))
    response.set_cookie(name, secret, _LONGEST_COOKIE, path=path, secure=secure, httponly=True, samesite="lax")


def forget(response: Response, link: str = "", member: str = "") -> Response:
    response.delete_cookie(*_cookie(link, member))
    return response


def _cookie(link: str, member: str) -> tuple[str, str]:
    """Its name and its path. A link's goes to its own table alone, so one browser can hold several seats at one fight.
    That of a campaign's member serves at all its tables, so it is told from others by its name."""
    if link:
        return LINK_COOKIE, f"/tables/{link}"
    return MEMBER_COOKIE.format(member) if member else HOST_COOKIE, "/"


def form_id_of(request: Request) -> str:
    return request.headers.get("idempotency-key", "")


def check_host(request: Request) -> None:
    if not is_host(request):
        raise Unknown(_NO_KEY)


async def _host(request: Request) -> None:
    check_host(request)


def _holder(member: str, request: Request, hosting: Services) -> Member:
    secret = request.cookies.get(MEMBER_COOKIE.format(member))
    if secret and (holder := hosting.campaigns.opened_by(secret)) and holder.id == member:
        return holder
    raise Unknown(_NO_LINK)


def enrolled(seat: str, request: Request, hosting: Services) -> Member:
    """`seat` is a member's id or, for the host, a campaign's UUID."""
    if not _is_a_uuid(seat):
        return _holder(seat, request, hosting)
    check_host(request)
    return hosting.campaigns.with_uuid(seat)


def _seated(seat: str, request: Request, hosting: Services) -> Sitting:
    """`seat` is a link's id; a member's id and a fight's UUID, with a dot between; or, for the host, the UUID alone."""
    form_id = form_id_of(request)
    member, dot, fight = seat.partition(".")
    if dot:
        return hosting.table_of(_holder(member, request, hosting), fight, form_id)
    table = hosting.table_opened_by(request.cookies.get(LINK_COOKIE, ""), form_id)
    if table and table.link.id == seat:
        return table
    if not _is_a_uuid(seat):
        raise Unknown(_NO_LINK)
    check_host(request)
    return hosting.own_table(one_line(seat), form_id)


def _is_a_uuid(seat: str) -> bool:
    return "-" in seat


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    return given.credentials if given else ""


_Token = Annotated[str, Depends(_token)]


async def _api_host(request: Request, token: _Token) -> None:
    if not is_host_key(request, token):
        raise Unknown("This needs the host's key, as “Authorization: Bearer KEY”.")


def _api_linked(token: _Token, hosting: Services) -> Sitting:
    if table := hosting.table_opened_by(token):
        return table
    raise Unknown("This needs the part of a private link after its #, as “Authorization: Bearer SECRET”.")


def _api_seated(uuid: str, request: Request, token: _Token, hosting: Services) -> Sitting:
    table = hosting.own_table(one_line(uuid)) if is_host_key(request, token) else _api_linked(token, hosting)
    if table.link.fight != uuid:
        raise Forbidden(f"That link is for the fight {table.link.fight}.")
    return table


HOST_ONLY = Depends(_host)
API_HOST_ONLY = Depends(_api_host)
Seated = Annotated[Sitting, Depends(_seated)]
Enrolled = Annotated[Member, Depends(enrolled)]
ApiLinked = Annotated[Sitting, Depends(_api_linked)]
ApiSeated = Annotated[Sitting, Depends(_api_seated)]


async def _playing(table: Seated) -> Sitting:
    return table.as_player()


async def _mastering(table: Seated) -> Screen:
    return table.as_game_master()


async def _running(member: Enrolled) -> GameMaster:
    return member.as_game_master()


async def _asking(member: Enrolled) -> Asking:
    return member.as_player()


async def _api_playing(table: ApiSeated) -> Sitting:
    return table.as_player()


async def _api_mastering(table: ApiSeated) -> Screen:
    return table.as_game_master()


Playing = Annotated[Sitting, Depends(_playing)]
Mastering = Annotated[Screen, Depends(_mastering)]
Running = Annotated[GameMaster, Depends(_running)]
Requesting = Annotated[Asking, Depends(_asking)]
ApiPlaying = Annotated[Sitting, Depends(_api_playing)]
ApiMastering = Annotated[Screen, Depends(_api_mastering)]
