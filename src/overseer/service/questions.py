"""The long work that a job can be given. Each function takes its `progress` last."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from overseer.referee.admission import SheetText
from overseer.service import exchange, lab
from overseer.service.jobs import Progress, Work
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.service.table import Table

AboutAFight = Literal["odds", "advice"]


def verify(export: str, anchor: str, progress: Progress) -> Result:
    progress(0, 0, "Checking every die and sum")
    return exchange.verify_export(export, anchor)


def odds(rules: Rules, sides: Sequence[Sequence[SheetText]], exact: bool, progress: Progress) -> Result:
    return lab.odds(rules, sides, exact=exact, progress=progress)


def about(table: Table, question: AboutAFight) -> Work:
    return partial(_about, table, question)


def _about(table: Table, question: AboutAFight, progress: Progress) -> Result:
    ask = lab.advise if question == "advice" else lab.fight_odds
    return ask(table.fights, table.name, table.viewer, progress=progress)
