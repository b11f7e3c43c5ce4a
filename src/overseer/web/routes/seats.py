"""The seats that a browser holds, for its front page. Each is asked for by itself, since a table's cookie goes nowhere
else."""

from fastapi import APIRouter, Request, Response

from overseer.web.access import Enrolled, Seated, forget
from overseer.web.pages import page

router = APIRouter()


@router.get("/tables/{seat}/glance")
def glance_at_a_table(request: Request, table: Seated) -> Response:
    return page(request, "seats/table.html", table=table)


@router.get("/campaigns/{seat}/glance")
def glance_at_a_campaign(request: Request, seat: str, member: Enrolled) -> Response:
    return page(request, "seats/campaign.html", seat=seat, own=member.home().data)


@router.delete("/tables/{seat}/glance")
def leave_a_table(table: Seated) -> Response:
    return forget(Response(), link=table.link.id)


@router.delete("/campaigns/{seat}/glance")
def leave_a_campaign(member: Enrolled) -> Response:
    return forget(Response(), member=member.id)
