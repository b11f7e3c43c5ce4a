"""What every request and answer passes through: limits, the check on other sites' forms, HEAD, and the headers."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overseer.referee.record import archive
from overseer.web.access import is_host, is_host_key
from overseer.web.refusals import API, refused

MAX_BODY = 1_000_000
MAX_FILE = 20_000_000
MAX_BACKUP = archive.MAX_LENGTH + MAX_BODY

_TAKES_AN_EXPORT = re.compile(rf"/verify|/import|/campaigns/imports|{API}/imports")
_TAKES_A_FILE = re.compile(rf"{_TAKES_AN_EXPORT.pattern}|/tables/[^/]+/(?:previews|pastes)")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        path, headers, received = scope["path"], Headers(scope=scope), 0
        limit = _limit(Request(scope))
        too_long = f"That is past the limit of {limit // 1_000_000} MB, so nothing was done."

        async def within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_long)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if path.startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        app = self.app
        if int(headers.get("content-length", 0)) > limit:
            app = refused(Request(scope), 413, too_long)
        elif scope["method"] not in ("GET", "HEAD") and not path.startswith(API) and not _from_our_page(headers):
            app = refused(Request(scope), 403, "A form must be sent from this site's own page, with JavaScript on.")
        if scope["method"] == "HEAD":  # No GET changes anything. The server's own scope tells it to send no body.
            scope = {**scope, "method": "GET"}
        await app(scope, within_limit, with_headers)


def _limit(request: Request) -> int:
    """The host may send any backup that Overseer writes, with the form around it."""
    if not _TAKES_A_FILE.fullmatch(request.scope["path"]):
        return MAX_BODY
    token = request.headers.get("authorization", "").partition(" ")[2]
    from_host = is_host(request) or is_host_key(request, token)
    return MAX_BACKUP if from_host and _TAKES_AN_EXPORT.fullmatch(request.scope["path"]) else MAX_FILE


def _from_our_page(headers: Headers) -> bool:
    """Our forms carry htmx's header. Another site's page cannot add one without leave, which is never given."""
    return "hx-request" in headers and headers.get("sec-fetch-site", "same-origin") == "same-origin"
