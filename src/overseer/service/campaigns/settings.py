"""A campaign's currencies, and the dice and deadline that its fights usually have."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from overseer.referee.record.campaigns import Settings
from overseer.referee.record.entries import MAX_DEADLINE_DAYS, DiceSource
from overseer.referee.show.replies import duration
from overseer.refusal import Refusal
from overseer.service.durations import seconds_in
from overseer.service.fights.deadlines import NO_DEADLINE
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, one_line

MAX_CURRENCIES = 20

_CURRENCY = re.compile(r"[^\W\d_][\w' -]{0,29}")


class SettingsChange(NamedTuple):
    """What is left out stays. `currencies` are added, and `retired` ones go. `deadline` may be `none`."""

    currencies: Sequence[str] = ()
    retired: Sequence[str] = ()
    dice: DiceSource | None = None
    deadline: str = ""

    def made_to(self, settings: Settings, rules: Rules) -> Settings:
        currencies = {fold(name): name for name in settings.currencies}
        for name in self.retired:
            if not currencies.pop(fold(name), None):
                raise Refusal(f"“{shortened(name)}” is not a currency here. There is {listed(settings.currencies)}.")
        for name in map(one_line, self.currencies):
            if not _CURRENCY.fullmatch(name):
                raise Refusal(f"“{shortened(name)}” cannot be a currency. Give a word or two, such as gold.")
            if fold(name) not in map(fold, rules.game.campaign.awards):
                currencies.setdefault(fold(name), name)
        if len(currencies) > MAX_CURRENCIES:
            raise Refusal(f"That is past the limit of {MAX_CURRENCIES} currencies.")
        return Settings(tuple(currencies.values()), self.dice or settings.dice, self._seconds(settings.deadline))

    def _seconds(self, otherwise: int) -> int:
        if not self.deadline:
            return otherwise
        return 0 if fold(self.deadline) in NO_DEADLINE else seconds_in(self.deadline, MAX_DEADLINE_DAYS)


def facts_of(settings: Settings, rules: Rules) -> dict[str, str]:
    return {
        "Currencies": listed([*rules.game.campaign.awards, *settings.currencies] or ["none"]),
        "Dice": "Overseer rolls them" if settings.dice is DiceSource.OWN else "players roll, and report them",
        "Deadline": f"{duration(settings.deadline)} for each answer" if settings.deadline else "none",
    }
