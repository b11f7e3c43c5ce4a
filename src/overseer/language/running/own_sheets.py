"""A rulebook that says `sheets as in`: Python reads the sheets, and the rulebook plays the fight."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from overseer import engine
from overseer.dice import Dice
from overseer.engine import Catalogue, Character, Field, Form, Label, RulesInForce, Sheet, Table, inventory
from overseer.engine.catalogue import as_written, without_written
from overseer.engine.catalogue.doubts import Doubter
from overseer.engine.former import Former
from overseer.engine.game import AnyGame
from overseer.language.book import Book, Entry, Variable
from overseer.language.faults import Fault
from overseer.language.running.draft import Draft
from overseer.language.running.form import form_of, key_on_sheets
from overseer.language.running.game import NO_TABLE, Rules, field_for
from overseer.language.running.inventory import Inventory
from overseer.language.running.numbers import total
from overseer.language.running.sheets import SheetReader
from overseer.language.running.state import Fight, Fighter
from overseer.language.tree import NUMBER
from overseer.text.phrasing import with_article
from overseer.text.words import key_of


@dataclass(frozen=True, kw_only=True)
class OwnSheets:
    """What a game keeps in Python, since no rulebook could sensibly say it. Most are as for `engine.Game`.

    package: where its rulebook, its catalogue and its ready characters are.
    listing: an entry that is written in the rulebook as one of the catalogue's, so that sheets can name it.
    slips: what is wrong or doubtful in one that is written in the rulebook.
    doubts: what may be misunderstood in an entry of a game master's catalogue.
    """

    package: str
    version: int
    form: Form
    read: Callable[[Draft], Character[Any]]
    fields: Sequence[Field]
    campaign: engine.BetweenFights[Any]
    inventory: inventory.Inventory
    budget: engine.Budget
    common_dice: Sequence[Dice]
    former: Former
    entries: Sequence[type[engine.Entry]] = ()
    listing: Callable[[Entry], engine.Entry | None] = lambda _: None
    slips: Callable[[Entry], Iterable[Fault]] = lambda _: ()
    doubts: Doubter = lambda *_: ()


class OwnRules(Rules):
    """`original` is the game's own rulebook, of which this one may be a changed copy."""

    def __init__(self, book: Book, text: str, own: OwnSheets, original: Book) -> None:
        self.own, self.original = own, original
        numbers = set(map(key_of, original.numbers))
        self._shown = [field.name for field in own.fields if field.name in numbers]
        self._added = [each for key, each in book.variables.items() if key not in original.variables]
        self._last_catalogue = (Catalogue({}),) * 2
        super().__init__(book, text, self._shown, is_installed=book is original)

    def game(self) -> AnyGame:
        own, game = self.own, super().game()
        added = (field_for(self.book, variable) for variable in self._added)
        return replace(
            game,
            version=own.version if self.is_installed else game.version,
            package=own.package,
            entries=own.entries,
            fields=[*map(self._as_written, own.fields), *filter(None, added)],
            campaign=own.campaign,
            budget=own.budget,
            common_dice=own.common_dice,
            _source=None if self.is_installed else self.text,
            _at_a_deadline=None,
            _inventories=[Inventory(self.book, self._added), own.inventory],
            _listed=self._listed,
            _doubts=own.doubts,
            _former=own.former,
        )

    def _as_written(self, field: Field) -> Field:
        """The game master may set a stat to whatever a changed range allows."""
        was, now = (book.variables.get(field.name) for book in (self.original, self.book))
        field = replace(field, about=now.about) if now and now.about else field
        if not (was and now) or (was.lowest, was.highest) == (now.lowest, now.highest):
            return field
        return replace(field, lowest=min(field.lowest, now.lowest), highest=max(field.highest, now.highest))

    @cached_property
    def _listed(self) -> Catalogue:
        return as_written(filter(None, map(self.own.listing, self.book.entries.values())))

    def added_labels(self) -> list[Label]:
        if self.is_installed:
            return []
        keys = {*map(key_on_sheets, self._added), *map(key_of, self._added_numbers)}
        numbers = {label.key for label in self.own.form.labels if label.numeric}
        labels = (label for label in form_of(self.book)._own_labels if label.key in keys)
        return [label for label in labels if not (label.numeric and label.key in numbers)]

    @property
    def _added_numbers(self) -> list[str]:
        return [title for title in self.book.numbers if title not in self.original.numbers]

    def _form(self) -> Form:
        added = self.added_labels()
        return Form(*self.own.form._own_labels, *added) if added else self.own.form

    def _catalogue(self) -> Catalogue:
        return self._own_catalogue

    @cached_property
    def _own_catalogue(self) -> Catalogue:
        return self.game().rulebook().catalogue

    def _read(self, sheet: Sheet, rules: RulesInForce, table: Table = NO_TABLE) -> Character[Any]:
        with self.scene(self.fight(rulings=rules.rulings), table) as scene:
            reader = SheetReader(scene, self.fighter, sheet)
            character = self.own.read(Draft(reader, self._in_force(rules.catalogue), self.original.variables))
            fighter = character.fighter
            sheet.problems += self._namesakes(fighter)
            for key in self._shown:
                fighter.shown[key] = total(scene.formula(self.book.named[key], fighter))
                setattr(fighter, key, fighter.shown[key])
            shown = {
                title: sheet.compare(key_of(title), total(scene.formula(self.book.numbers[title], fighter)))
                for title in self._added_numbers
            }
        shown |= {each.title: getattr(fighter, each.key) for each in self._added if each.role == "pool"}
        stats = {each.key: getattr(fighter, each.key) for each in self._added if _is_a_score(each)}
        return replace(
            character,
            values=character.values | stats | {key_of(title): number for title, number in shown.items()},
            sums=character.sums | {title: str(number) for title, number in shown.items()},
        )

    def _namesakes(self, fighter: Fighter) -> Iterator[str]:
        """A fighter keeps every entry under its name, so these two would be taken for one."""
        for name, held in fighter.has.items():
            if (written := self.book.entries.get(name)) and written.kind != held.kind:
                yield (
                    f"{name} is {with_article(held.kind)} in the catalogue, and {with_article(written.kind)} in the "
                    f"house rules. Give the {written.kind} another name."
                )

    def _in_force(self, catalogue: Catalogue) -> Catalogue:
        """A fight's catalogue may list what an earlier edition of its rulebook had. The lab asks of one many times."""
        given, in_force = self._last_catalogue
        if given is not catalogue:
            in_force = without_written(catalogue) | self._listed
            self._last_catalogue = catalogue, in_force
        return in_force

    def _carry(self, old: Fight[Any], rulings: dict[str, str], made: Mapping[str, tuple[Any, Any]]) -> Fight[Any]:
        """Format 1 kept only the stats that a fight could use. Nothing can have changed the others."""
        fields = {field.name for field in self.own.fields}
        fixed = [key for key, each in self.original.variables.items() if _is_a_score(each) and key not in fields]
        for fighter in old.fighters:
            for key in (key for key in fixed if not fighter.book.variables[key].changes):
                setattr(fighter, key, getattr(made[fighter.name][0], key))
        return super()._carry(old, rulings, made)


def _is_a_score(variable: Variable) -> bool:
    return variable.role == "stat" and variable.type == NUMBER
