"""A campaign's rules: as players read them, and as the game master changes them."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from overseer.referee.record.campaigns import GivenRules
from overseer.refusal import Refusal
from overseer.service.campaigns import RuleChange
from overseer.service.campaigns.rule_changes import CATALOGUE_FILE, HOUSE_FILE
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText
from overseer.text.words import fold
from overseer.web.access import Running
from overseer.web.pages import UNFINISHED, mistakes
from overseer.web.routes.campaigns.showing import PREFIX, Visit, Visiting
from overseer.web.routes.forms import Number, names_in

router = APIRouter(prefix=f"{PREFIX}/rules")


class Edited(BaseModel, extra="allow"):
    """The whole of the rules as the form shows them. Its other fields are `house:FILE`, `catalogue:FILE` and
    `ruling_KEY`. A file that is left empty is dropped. `after` is the edition that was shown."""

    after: int
    rulebook: str = ""
    house_content: bool = False
    without: str = ""
    because: str = ""
    dry_run: bool = False
    anyway: bool = False
    running: bool = False

    def change(self, given: GivenRules, rulings: Mapping[str, str]) -> RuleChange:
        house_rules, catalogues = self._fields("house:"), self._fields("catalogue:")
        files, off = house_rules | catalogues, names_in(self.without)
        return RuleChange(
            RulebookText(self.rulebook) if self.rulebook.strip() else None,
            [(name, text) for name, text in house_rules.items() if text.strip()],
            [(name, text) for name, text in catalogues.items() if text.strip()],
            [f"{key}={value}" for key, value in self._fields("ruling_").items() if value != rulings.get(key)],
            forgotten=[name for name in (*given.house_rules, *given.catalogues) if not files.get(name, "-").strip()],
            house_content=self.house_content if self.house_content != given.house_content else None,
            switched_off=_beyond(off, given.without),
            switched_on=_beyond(given.without, off),
        )

    def _fields(self, opening: str) -> dict[str, str]:
        fields = (self.model_extra or {}).items()
        return {name.removeprefix(opening): str(value) for name, value in fields if name.startswith(opening)}


@router.get("")
def rules(visit: Visiting) -> Response:
    return _rules_page(visit)


@router.get("/editing")
def editing(visit: Visiting, master: Running) -> Response:
    given, in_force = master.rules.given(), visit.member.rules()
    files = {
        "house_rules": given.house_rules or {HOUSE_FILE: ""},
        "catalogues": given.catalogues or {CATALOGUE_FILE: ""},
    }
    return visit.page("editing", given=given, game=in_force.game, rulings=in_force.rulebook.rulings, **files)


@router.post("")
def change(visit: Visiting, master: Running, form: Annotated[Edited, Form()]) -> Response:
    wanted = form.change(master.rules.given(), visit.member.rules().rulebook.rulings)
    try:
        changed = master.rules.change(wanted, form.because, anyway=form.anyway, dry_run=form.dry_run, after=form.after)
    except Refusal as refusal:
        return _under_the_form(mistakes(visit.request, refusal))
    if not changed.data["adopted"]:
        return _under_the_form(visit.part("campaign/tried.html", UNFINISHED, tried=changed))
    return _rules_page(visit, master.bring_fights_up_to(changed, form.because) if form.running else changed)


@router.post("/returns")
def go_back(visit: Visiting, master: Running, edition: Number, after: Number) -> Response:
    changed = master.rules.change(RuleChange(back_to=edition), f"of a return to edition {edition}", after=after)
    return _rules_page(visit, changed)


def _rules_page(visit: Visit, done: Result | None = None) -> Response:
    return visit.page(
        "rules", done, rules=visit.member.rules_page(), history=visit.member.rules_history().data["history"]
    )


def _under_the_form(response: Response) -> Response:
    response.headers.update({"HX-Retarget": "#tried", "HX-Reswap": "innerHTML show:#tried:bottom"})
    return response


def _beyond(names: Iterable[str], others: Iterable[str]) -> list[str]:
    known = set(map(fold, others))
    return [name for name in names if fold(name) not in known]
