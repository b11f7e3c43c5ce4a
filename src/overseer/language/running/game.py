"""A checked rulebook as an ordinary `Game`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from overseer import engine
from overseer.dice import Dice
from overseer.engine import (
    Action,
    Catalogue,
    Character,
    Downtime,
    Field,
    Form,
    Kind,
    Refusal,
    Roll,
    RulesInForce,
    Sheet,
    Sum,
    Table,
)
from overseer.engine.actions import ACTION
from overseer.engine.game import AnyGame
from overseer.engine.orders import LAST_CHOSE
from overseer.engine.sheet import read_sheet
from overseer.language.book import Book, Ruling, Variable
from overseer.language.faults import place_of
from overseer.language.running.between_fights import BetweenFights
from overseer.language.running.carrying import carried, fit, refit
from overseer.language.running.events import status_of
from overseer.language.running.form import form_of, prices_of
from overseer.language.running.interpreter import Interpreter
from overseer.language.running.inventory import Inventory
from overseer.language.running.numbers import PastALimit, total
from overseer.language.running.offers import Offer
from overseer.language.running.repertoire import Repertoires
from overseer.language.running.rounds import play_step
from overseer.language.running.sheets import SheetReader
from overseer.language.running.stalemates import Stalemates
from overseer.language.running.state import Fight, Fighter, Held, fight_class, fighter_class
from overseer.language.running.tactics import at_a_deadline, tactics_of
from overseer.language.running.translating import Translators
from overseer.language.running.turn_order import turns_of
from overseer.language.running.turns import answers_in, offer_of_actions
from overseer.language.running.upkeep import keep_up
from overseer.language.running.wording import as_sentence, could_come_to
from overseer.language.tree import FLAG, NUMBER, Option, Say, Value, parts
from overseer.text.words import MAX_NUMBER, fold

VERSION = 1
"""Raised if ever the same rulebook and the same answers would lead to other events or numbers."""


class _NoTable(Table):
    """For lines that the checker has found to roll nothing and ask nothing."""

    def throw(self, fighter: engine.Fighter, roll: Roll, dice: Dice) -> Sum:
        raise AssertionError

    def ask(self, fighter: engine.Fighter, options: Sequence[Action]) -> Action:
        raise AssertionError


class _OnlyCounting(_NoTable):
    def _only_counts(self) -> bool:
        return True


NO_TABLE, _ONLY_COUNTING = _NoTable(), _OnlyCounting()


class Rules:
    """What a `Game` needs done, by the book."""

    def __init__(self, book: Book, text: str, shown: Iterable[str] = (), *, is_installed: bool = False) -> None:
        self.book, self.text, self.is_installed = book, text, is_installed
        self.verbs = {word: engine.Verb(**asdict(each)) for word, each in book.words.items()}
        self.fighter = fighter_class(book, self, shown)
        self.fight = fight_class(self.fighter)
        self._translators = Translators.of(book)
        self._stalemates = Stalemates(book, self.verbs)
        self._repertoires = Repertoires(book)
        self._ready_sheets: dict[str, Sheet] = {}

    def game(self) -> AnyGame:
        book = self.book
        return engine.Game(
            id="-".join(re.findall(r"[^\W_]+", fold(book.title))),
            title=book.title,
            version=VERSION,
            credit=" ".join(book.about),
            form=self._form(),
            fighter=self.fighter,
            fight=self.fight,
            verbs=sorted(self.verbs.values(), key=lambda verb: verb.answers != engine.PASS.answers),
            manners=list(book.manners),
            read=self._read,
            turn=self._turn,
            objection=self._objection,
            can_hurt=self._stalemates.can_hurt,
            rulings=list(map(_ruling, book.rulings)),
            fields=[field for variable in book.variables.values() if (field := field_for(book, variable))],
            tactics=tactics_of(book, self.verbs),
            campaign=BetweenFights(book, self._between_fights),
            budget=self._budget(),
            most_sides=2 if book.duels_only else None,
            duels_only=book.duels_only,
            health=book.health.title if book.health else "",
            ready={fold(name): character.sheet for name, character in book.characters.items()},
            _rules=self,
            _text=self.text,
            _source=self.text,
            _inventories=[Inventory(book, book.variables.values())],
            _explanations=book.explanations,
            _tested=_tested(book),
            _prices=prices_of(book),
            _carry=self._carry,
            _at_a_deadline=at_a_deadline(book, self.verbs),
        )

    @contextmanager
    def scene(self, fight: Fight[Any], table: Table = NO_TABLE) -> Iterator[Interpreter]:
        scene = Interpreter(self._translators, self.verbs, table, fight, is_trusted=self.is_installed)
        try:
            yield scene
        except PastALimit as limit:
            raise Refusal(f"{place_of(self.text, scene.line)} {limit}.") from None
        except RecursionError:
            raise Refusal(f"{place_of(self.text, scene.line)} is too deep within other lines.") from None

    def fight_of(self, fighter: Fighter, rulings: dict[str, str] | None = None) -> Fight[Any]:
        """A fight with nobody else in it."""
        fight: Fight[Any] = self.fight(rulings=rulings or self._usual_rulings(), fighters=[fighter])
        return fight

    def _usual_rulings(self) -> dict[str, str]:
        return {ruling.key: next(iter(ruling.readings)) for ruling in self.book.rulings}

    def _turn(self, table: Table, fight: Fight[Any]) -> None:
        with self.scene(fight, table) as scene:
            play_step(scene)

    def _read(self, sheet: Sheet, rules: RulesInForce, table: Table = NO_TABLE) -> Character[Any]:
        with self.scene(self.fight(rulings=rules.rulings), table) as scene:
            return SheetReader(scene, self.fighter, sheet).read()

    def bare_fighter(self, sheet: Sheet, rules: RulesInForce) -> Any:
        """Quicker than reading the sheet in full. Its problems are noted, and perhaps not all of its warnings."""
        return self._read(sheet, rules, _ONLY_COUNTING).fighter

    def _objection(self, fight: Fight[Any], fighter: Fighter, action: Action) -> str | None:
        if action.verb is engine.PASS and action.manner:
            return f"“pass” cannot be done with {action.manner}."
        if action.verb is engine.PASS and not self.book.passing:
            return "In this game nobody may pass who has something to do."
        with self.scene(fight) as scene:
            answers = Offer(scene, self._answers, fighter, scene.frame(fighter, None))
            offers = (offer_of_actions(scene, fighter), answers)
            first, second = offers if action.verb.answers == ACTION else reversed(offers)
            return first.objection(action) or second.objection(action)

    @cached_property
    def _answers(self) -> list[Option]:
        return answers_in(self.book)

    def moves_of(self, fight: Fight[Any], fighter: Fighter) -> list[Action]:
        with self.scene(fight, _ONLY_COUNTING) as scene:
            return list(self._repertoires.moves(offer_of_actions(scene, fighter)))

    def ready_fighter(self, name: str, rulings: dict[str, str]) -> Fighter:
        if name not in self._ready_sheets:  # Reading one is slow.
            self._ready_sheets[name] = read_sheet(self._form(), self.book.characters[name].sheet)
        sheet = self._ready_sheets[name]
        unmarked = Sheet(sheet.form, sheet.numbers, sheet.texts, sheet.lists, sheet.flags)
        fighter: Fighter = self._read(unmarked, RulesInForce(rulings, self._catalogue())).fighter
        return fighter

    def _form(self) -> Form:
        return form_of(self.book)

    def _catalogue(self) -> Catalogue:
        return Catalogue({})

    def kinds_worded_as(self, sentence: str) -> set[str]:
        """The name of each `say` line that could have come to these words."""
        return {say.kind for say in self._says if could_come_to(say.wording, sentence)}

    @cached_property
    def _says(self) -> list[Say]:
        return [part for part in parts(self.book) if isinstance(part, Say)]

    def marks(self, fight: Fight[Any], fighter: Fighter) -> list[str]:
        """Everyone sees them, so a hidden fighter's numbers are in them too."""
        with self.scene(fight) as scene:
            marks = (mark for mark in self.book.marks if scene.formula(mark.test, fighter))
            return [as_sentence(scene, mark.wording, scene.frame(fighter, None), [fighter.name]) for mark in marks]

    def out_of_use(self, fight: Fight[Any], fighter: Fighter) -> list[str]:
        with self.scene(fight, _ONLY_COUNTING) as scene:
            return [
                held.entry or key
                for key, held in fighter.has.items()
                if (works := self.book.works.get(held.kind))
                and not scene.value(works, scene.frame(fighter, Held(fighter, key)))
            ]

    def settle(self, fight: Fight[Any], fighter: Fighter) -> None:
        book = self.book
        with self.scene(fight, _ONLY_COUNTING) as scene:
            if not fighter.left:
                fighter.status = status_of(scene, fighter)
            keep_up(scene, fighter, with_fields=True)
        if not book.health:
            fighter.hp = int(fighter.standing)
        elif not book.fights_on and not book.dead_when:
            fighter.hp = max(fighter.hp, 0)

    def turns_in_first_round(self, fight: Fight[Any], fighter: Fighter) -> int:
        if not self.book.has_turns:
            raise Refusal(f"Nobody takes turns in {self.book.title}, so it can have no surprise round.")
        starters = [each for each in fight.fighters if each.side == fighter.side][: self.book.active]
        with self.scene(fight, _ONLY_COUNTING) as scene:
            return len(turns_of(scene, [fighter])) if fighter in starters else 0

    def refit(self, fight: Fight[Any], fighter: Fighter, before: Fighter, after: Fighter) -> None:
        with self.scene(fight) as scene:
            refit(scene, fighter, before, after)

    def _carry(self, old: Fight[Any], rulings: dict[str, str], made: Mapping[str, tuple[Any, Any]]) -> Fight[Any]:
        fighters = [carried(made[each.name][0], each, made[each.name][1]) for each in old.fighters]
        fight: Fight[Any] = self.fight(**asdict(old) | {"rulings": rulings, "fighters": fighters})
        with self.scene(fight) as scene:
            for fighter in fighters:
                fit(scene, fighter)
        return fight

    def _budget(self) -> engine.Budget | None:
        """The first that has plain stats among it, for someone who has been awarded nothing."""
        for budget in self.book.budgets:
            among = (self.book.variables["hp" if key == "max_hp" else key] for key in budget.among)
            stats = [stat.title for stat in among if stat.type == NUMBER]
            if len(stats) > 1:
                with suppress(Refusal), self.scene(self.fight(rulings=self._usual_rulings())) as scene:
                    return engine.Budget(
                        total(scene.formula(budget.points, self.fighter(name="", hp=1, max_hp=1))), stats
                    )
        return None

    def _between_fights(self, downtime: Downtime[Fighter], formula: Value) -> int:
        with self.scene(self.fight(rulings=downtime.rulebook.rulings)) as scene:
            return total(scene.formula(formula, downtime.character.fighter))


def _ruling(ruling: Ruling) -> engine.Ruling:
    lowest, highest = ruling.numbers or (0, -1)
    return engine.Ruling(ruling.key, ruling.readings, range(lowest, highest + 1), ruling.before_start)


def _tested(book: Book) -> dict[str, Kind]:
    flags = dict.fromkeys([*book.statuses, *(LAST_CHOSE + word for word in book.secret_moves)], Kind.FLAG)
    return {"actions": Kind.POOL, **flags} if book.variables["actions"].changes else flags


def field_for(book: Book, variable: Variable) -> Field | None:
    """What the game master can set. Pools, and the stats that the rules change, are on the score sheet."""
    key, role = variable.key, variable.role
    heading = variable.title if role == "pool" or (role == "stat" and variable.changes) else ""
    if variable.type == FLAG:
        is_in_use = role == "stat" or (role == "own" and (variable.changes or (key == "benched" and book.active)))
        return Field(key, heading, Kind.FLAG, about=variable.about) if is_in_use else None
    if variable.type != NUMBER or role not in ("stat", "pool", "bonus"):
        return None
    kind, lowest = (Kind.POOL, 0) if role == "pool" else (Kind.STAT, -MAX_NUMBER)
    return Field(key, heading, kind, lowest, about=variable.about)
