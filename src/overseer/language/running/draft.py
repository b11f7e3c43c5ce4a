"""A fighter in the making, for a game that reads its own sheets."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count

from overseer.engine import Catalogue, Sheet, Sum
from overseer.language.book import Entry
from overseer.language.running.consulting import Consultation, Unanswered
from overseer.language.running.numbers import added, as_sum
from overseer.language.running.sheets import SheetReader
from overseer.language.running.state import Holding
from overseer.text.words import MAX_NUMBER

Fields = dict[str, int | bool | str]


class Kit:
    """What a fighter has from a catalogue. An entry that is `written` in the rulebook has its fields from there."""

    def __init__(self, written: Mapping[str, Entry] = {}) -> None:
        self.has: dict[str, Holding] = {}
        self._written = written

    def take(self, kind: str, name: str, stated: Fields, **own: int | bool) -> str:
        """Add an entry beside any others of its name, and say what it is kept under."""
        is_written = name in self._written and self._written[name].kind == kind
        fields: Fields = {} if is_written else {field: value for field, value in stated.items() if value != ""}
        keys = (f"{name} ({number})" if number > 1 else name for number in count(1))
        key = next(key for key in keys if key not in self.has)
        self.has[key] = Holding(kind, entry="" if key == name else name, fields=fields | own)
        return key


class Draft(Consultation):
    """The game gives the fighter what its own sheets say, and then calls `fill_in` and `check`.

    theirs: the keys of the variables that the game's own rulebook has. Any other is read as in any rulebook.
    """

    def __init__(self, reader: SheetReader, catalogue: Catalogue, theirs: Collection[str]) -> None:
        super().__init__(reader.scene.fight, reader.fighter)
        self.sheet: Sheet = reader.sheet
        self.catalogue, self.rulings = catalogue, reader.scene.fight.rulings
        self.kit = Kit(reader.book.entries)
        self.fighter.has = self.kit.has
        self._reader, self._theirs, self._given = reader, theirs, set[str]()

    @property
    def is_bare(self) -> bool:
        """Whether only the fighter and the sheet's problems are wanted, and none of the sums."""
        return self._reader.scene.is_quiet

    def sum(self, title: str, *given: object) -> Sum:
        return as_sum(self.value(title, *given)) if self.is_bare else super().sum(title, *given)

    def span(self, key: str) -> tuple[int, int | None]:
        """The range that the rulebook gives a stat."""
        stat = self.fighter.book.variables[key]
        return stat.lowest, stat.highest if stat.highest < MAX_NUMBER else None

    def give(self, **values: int | bool | str) -> None:
        self._given.update(values)
        for key, value in values.items():
            setattr(self.fighter, key, value)

    def fill_in(self, hit_points: Callable[[Sum], int]) -> None:
        """Work out all that is left. `hit_points` is told what the rules make them, and says what they are."""
        reader, book = self._reader, self._reader.book
        for key in (key for key in book.sheet_order if key not in self._given):
            if key == "hp":
                reader.give_health(hit_points(self.health()))
            else:
                reader.fill_in(book.variables[key], is_on_sheets=key not in self._theirs)

    def health(self) -> Sum:
        book, scene = self._reader.book, self._reader.scene
        assert book.health
        assert book.health.most
        return as_sum(added(*(scene.formula(part, self.fighter) for part in (book.health.most, book.more_health))))

    def start(self, key: str) -> Sum:
        """What the rules start a pool at."""
        pool = self._reader.book.variables[key]
        node = pool.start or pool.most
        return as_sum(self._reader.scene.formula(node, self.fighter) if node else 0)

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
