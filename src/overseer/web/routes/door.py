"""Trading a private link's secret for a cookie."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from overseer.engine.words import one_line
from overseer.web.access import Unknown, is_host_key, remember
from overseer.web.pages import page
from overseer.web.site import Services

router = APIRouter()


@router.get("/enter")
def door(request: Request) -> Response:
    return page(request, "enter.html")


@router.post("/enter")
def enter(request: Request, hosting: Services, link: Annotated[str, Form()] = "") -> Response:
    secret = one_line(link).rpartition("#")[2].strip(" .,)>")
    opened = hosting.link(secret)
    if not (opened or is_host_key(request, secret)):
        raise Unknown(
            "That link opens nothing. It may have been cut short or replaced, or its fight deleted. "
            "Ask whoever sent it for a new one."
        )
    response = Response(status_code=204, headers={"Location": f"/tables/{opened.id}" if opened else "/"})
    remember(request, response, secret, opened.id if opened else "")
    return response
