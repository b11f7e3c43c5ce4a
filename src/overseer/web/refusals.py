"""Saying no: as JSON to a program, as a notice on the page that asked, or as a page of its own."""

import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from overseer.engine.words import printable, shortened
from overseer.refusal import Refusal
from overseer.service.fights import Stale
from overseer.service.one_fight import Gone
from overseer.service.web.hosting import Unavailable
from overseer.service.web.jobs import Busy
from overseer.service.web.table import Forbidden
from overseer.web.access import Unknown
from overseer.web.pages import page

API = "/api/v1"
FAULTS = (Refusal, RequestValidationError, HTTPException, ClientDisconnect)

_STATUS: dict[type[Exception], int] = {Unknown: 401, Forbidden: 403, Gone: 404, Stale: 409, Busy: 429}


def refused(request: Request, status: int, reason: str) -> Response:
    reason = printable(reason)
    if request.url.path.startswith(API):
        return JSONResponse({"error": reason}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
    if "hx-request" not in request.headers:
        return page(request, "refused.html", status, reason=reason, locked=status == 401)
    response = page(request, "parts/notice.html", status, reason=reason)
    response.headers.update({"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})
    return response


def answer_fault(request: Request, fault: Exception) -> Response:
    match fault:
        case Unavailable():
            logging.getLogger(__name__).error("%s", fault)
            return refused(request, 503, "The database is not answering, so nothing was changed. Try again soon.")
        case ClientDisconnect():  # The builder drops a request whenever more is typed.
            return Response(status_code=400)
        case RequestValidationError():
            return refused(request, 422, " ".join(_problem(each["loc"], each["msg"]) for each in fault.errors()[:5]))
        case HTTPException(status_code=404):
            return refused(request, 404, "There is nothing at this address. Check that it was copied whole.")
        case HTTPException():
            return refused(request, fault.status_code, fault.detail)
    return refused(request, _STATUS.get(type(fault), 422), str(fault))


def _problem(place: tuple[object, ...], message: str) -> str:
    return f"“{shortened('.'.join(map(str, place[1:] or place)))}”: {message}."
