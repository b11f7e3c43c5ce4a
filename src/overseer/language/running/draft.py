"""A fighter in the making, for a game that reads its own sheets."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from overseer.engine import Catalogue, Sheet
from overseer.language.running.consulting import Consultation, Unanswered
from overseer.language.running.numbers import total
from overseer.language.running.sheets import SheetReader
from overseer.language.running.state import Held, Holding
from overseer.text.words import MAX_NUMBER

Fields = Mapping[str, int | bool | str]


class Draft(Consultation):
    """The game gives the fighter what its own sheets say, calls `fill_in`, and then sets the hit points.

    theirs: the keys of the variables that the game's own rulebook has. Any other is read as in any rulebook.
    """

    def __init__(self, reader: SheetReader, catalogue: Catalogue, theirs: Collection[str]) -> None:
        super().__init__(reader.scene.fight, reader.fighter)
        self.sheet: Sheet = reader.sheet
        self.catalogue, self.rulings = catalogue, reader.scene.fight.rulings
        self._reader, self._theirs, self._given = reader, theirs, set[str]()

    def span(self, key: str) -> tuple[int, int | None]:
        """The range that the rulebook gives a stat."""
        stat = self.fighter.book.variables[key]
        return stat.lowest, stat.highest if stat.highest < MAX_NUMBER else None

    def give(self, **values: int | bool | str) -> None:
        self._given.update(values)
        for key, value in values.items():
            setattr(self.fighter, key, value)

    def take(self, kind: str, name: str, stated: Fields, **own: int | bool | str) -> Held:
        """An entry with the fields that the catalogue has `stated`, unless the rulebook has its own of that name."""
        written = self.fighter.book.entries.get(name)
        fields = own if written and written.kind == kind else {**stated, **own}
        return Held(self.fighter, self.fighter.take(name, Holding(kind, fields=dict(fields))))

    def fill_in(self) -> None:
        """Start each pool and note, and read the stats that house rules have added."""
        self._reader.fill_in(self._theirs, self._given)

    def health(self) -> int:
        """What the rules make the hit points."""
        book = self.fighter.book
        return sum(total(self._reader.scene.formula(part, self.fighter)) for part in (book.health.most, book.more_health))

    def give_health(self, hp: int) -> None:
        self._reader.give_health(hp)

    def check(self) -> None:
        """Note where the sheet breaks the rulebook's requirements."""
        self._reader.check()


def answered(sums: Mapping[str, Callable[[], object]]) -> dict[str, str]:
    """The lines of a sheet's check that the rulebook can still answer."""
    found = {}
    for title, work in sums.items():
        with suppress(Unanswered):
            found[title] = str(work())
    return found
