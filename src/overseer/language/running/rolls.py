"""Rolls that wait to be told, since the next line may show them itself, or give them their meaning."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from overseer.engine import Event, Sum
from overseer.language.running.numbers import Number
from overseer.language.running.telling import rolled

_MOST_COMPARED = 3
_MOST_REMEMBERED = 20


@dataclass(eq=False)
class _Roll:
    """`compared` has the numbers from sheets that it has been set against, by their working.

    One that was made `quietly` lets other lines go first.
    """

    roller: str
    purpose: str
    sum: Sum
    quietly: bool = False
    compared: dict[str, Sum] = field(default_factory=dict)


class Rolls:
    def __init__(self) -> None:
        self.untold: list[_Roll] = []
        self._latest: list[Sum] = []

    def note(self, roller: str, purpose: str, roll: Sum, *, quietly: bool) -> None:
        self.forget([roll])
        self.untold.append(_Roll(roller, purpose, roll, quietly))

    def compare(self, left: Number, right: Number) -> None:
        for one, other in ((left, right), (right, left)):
            if not (isinstance(one, Sum) and one.rolled):
                continue
            if not any(roll.holds(one) for roll in self._latest):
                self._note_total(one)
            if isinstance(other, Sum) and not other.rolled:
                for roll in (each for each in self.untold if each.sum is one and len(each.compared) < _MOST_COMPARED):
                    roll.compared.setdefault(other.working, other)

    def _note_total(self, total: Sum) -> None:
        """A roll that has since had more added to it is told as a whole, if it is all one fighter's."""
        within = [roll for roll in self.untold if total.holds(roll.sum)]
        if len(within) == 1 and total.owners == within[0].sum.owners:
            within[0].sum = total
        elif len(total.terms) > 1 and total.owners:
            self.untold.append(_Roll(total.owners[0], "", total))
        self._remember(total)

    def _remember(self, roll: Sum) -> None:
        self._latest = [*self._latest[-_MOST_REMEMBERED:], roll]

    def forget(self, told: Iterable[Sum]) -> None:
        for whole in told:
            self.untold = [roll for roll in self.untold if not whole.holds(roll.sum)]
            self._remember(whole)

    def told(self, *, quiet_ones_too: bool) -> Iterator[Event]:
        rolls = [roll for roll in self.untold if quiet_ones_too or not roll.quietly]
        self.untold = [roll for roll in self.untold if roll not in rolls]
        return (rolled(roll.roller, roll.purpose, roll.sum, list(roll.compared.values())) for roll in rolls)
