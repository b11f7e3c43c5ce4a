"""What every page of a campaign is given."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from overseer.service.campaigns import Role
from overseer.service.campaigns.campaign import MAX_PAGES
from overseer.service.result import Result
from overseer.web.access import Enrolled
from overseer.web.pages import page

PREFIX = "/campaigns/{seat}"

PageNumber = Annotated[int, Query(alias="page", ge=1, le=MAX_PAGES)]


class Visit:
    """`here` is the address of the campaign for this visitor, and `tables` is what goes before a fight's UUID."""

    def __init__(self, seat: str, request: Request, member: Enrolled) -> None:
        self.request, self.member = request, member
        self.here, self.tables = f"/campaigns/{seat}", f"/tables/{seat}." if seat == member.id else "/tables/"

    def page(self, template: str, done: Result | None = None, /, **context: Any) -> Response:
        frame = {"campaign": self.member.heading(), "done": done, "is_a_part": self.request.method == "POST"}
        return self.part(f"campaign/{template}.html", 200, **frame, **context)

    def part(self, template: str, status: int = 200, /, **context: Any) -> Response:
        member = self.member
        own = {"member": member, "is_game_master": member.role is Role.GM, "here": self.here, "tables": self.tables}
        return page(self.request, template, status, **own, **context)


Visiting = Annotated[Visit, Depends()]
