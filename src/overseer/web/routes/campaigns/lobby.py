"""The host's list of campaigns, and starting one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from overseer.service.campaigns import RuleChange
from overseer.service.campaigns.rule_changes import CATALOGUE_FILE, HOUSE_FILE
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText
from overseer.text.words import one_line
from overseer.web.access import HOST_ONLY
from overseer.web.pages import go_to, page
from overseer.web.routes.campaigns.players import Usual
from overseer.web.routes.forms import Export, Text
from overseer.web.site import Services

router = APIRouter(prefix="/campaigns", dependencies=[HOST_ONLY])


class NewCampaign(Usual):
    """A `rulebook` takes the place of the `game`."""

    name: str = ""
    game: str = ""
    rulebook: str = ""
    house_rules: str = ""
    catalogue: str = ""

    def rules(self) -> RuleChange:
        return RuleChange(
            RulebookText(self.rulebook) if self.rulebook.strip() else self.game,
            [(HOUSE_FILE, self.house_rules)] if self.house_rules.strip() else [],
            [(CATALOGUE_FILE, self.catalogue)] if self.catalogue.strip() else [],
        )


@router.get("")
def every_campaign(request: Request, hosting: Services) -> Response:
    return page(request, "campaigns.html", campaigns=hosting.campaigns.overview().data["campaigns"])


@router.post("")
def found(request: Request, hosting: Services, form: Annotated[NewCampaign, Form()]) -> Response:
    return _begun(request, hosting.campaigns.create(form.name, form.rules(), form.change()))


@router.post("/imports")
def take_over(request: Request, hosting: Services, export: Export, name: Text = "") -> Response:
    return _begun(request, hosting.campaigns.import_file(export, one_line(name)))


def _begun(request: Request, begun: Result) -> Response:
    here = f"/campaigns/{begun.data['uuid']}"
    return page(request, "campaign/begun.html", begun=begun, here=here) if begun.warnings else go_to(here)
