"""Trading a private link's secret for a cookie."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from overseer.service.link_secrets import secret_in
from overseer.web.access import Unknown, is_host_key, remember
from overseer.web.pages import page
from overseer.web.site import Services

router = APIRouter()


@router.get("/enter")
def door(request: Request) -> Response:
    return page(request, "enter.html")


@router.post("/enter")
def enter(request: Request, hosting: Services, link: Annotated[str, Form()] = "") -> Response:
    secret = secret_in(link)
    table, member = hosting.table_opened_by(secret), hosting.campaigns.opened_by(secret)
    if not (table or member or is_host_key(request, secret)):
        raise Unknown(
            "That link opens nothing. It may have been cut short or replaced, or its fight or fighter may be gone. "
            "Ask whoever sent it for a new one."
        )
    place = f"/tables/{table.link.id}" if table else f"/campaigns/{member.id}" if member else "/"
    response = Response(status_code=204, headers={"Location": place})
    remember(request, response, secret, table.link.id if table else "", member.id if member else "")
    return response
