"""Showing a sheet's warnings before it is used, while it is still in the form and can be mended."""

from collections.abc import Sequence

from fastapi import Request, Response
from pydantic import BaseModel

from overseer.referee.play.admission import SheetText
from overseer.service.rulebooks import Rules, warnings_by_name
from overseer.web.pages import UNFINISHED, page


class Asking(BaseModel):
    """A form that sends `ask_first` is carried out only once `accepted` holds the very warnings that it earns."""

    ask_first: bool = False
    accepted: str = ""

    def doubts(self, request: Request, rules: Rules, sheets: Sequence[SheetText], anyway: str) -> Response | None:
        """The warnings to show in place of going on, with a button that says `anyway`."""
        if not self.ask_first:
            return None
        warnings = warnings_by_name(rules.check(sheet).legal() for sheet in sheets if not sheet.printed)
        if not warnings or self.accepted == " ".join(warnings):
            return None
        response = page(request, "parts/doubts.html", UNFINISHED, warnings=warnings, anyway=anyway)
        response.headers.update({"HX-Retarget": "#doubts", "HX-Reswap": "innerHTML show:#doubts:bottom"})
        return response
