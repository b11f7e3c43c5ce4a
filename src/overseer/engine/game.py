"""The contract between the engine and a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fnmatch import fnmatch
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, TypeVar

import msgspec

from overseer.dice import Dice
from overseer.engine.actions import ACTION, PASS, Action, Verb
from overseer.engine.between_fights import BetweenFights
from overseer.engine.catalogue import Catalogue, Entry, read_catalogue
from overseer.engine.catalogue.doubts import Doubter
from overseer.engine.catalogue.entries import Explanation
from overseer.engine.fight import F, Fight
from overseer.engine.former import Former
from overseer.engine.inventory import Inventory
from overseer.engine.orders import LAST_CHOSE, MAX_TESTS, WEAKEST, Tactic, When, always
from overseer.engine.rules_in_force import Character, RulesInForce
from overseer.engine.rulings import Ruling, rulings_in_force
from overseer.engine.sheet import Form, Sheet
from overseer.engine.table import Table
from overseer.refusal import Refusal
from overseer.text.words import MAX_NUMBER

S = TypeVar("S", bound=Fight[Any])


class Kind(Enum):
    STAT = auto()  # Can be set, or changed for a time by an effect.
    POOL = auto()  # Is spent and refilled, so can only be set.
    FLAG = auto()  # Yes or no.


@dataclass(frozen=True)
class Field:
    """An attribute of the game's fighters that a game master can set. With a `heading` it is a column
    of the score sheet, and `about` is what the key to that says of it."""

    name: str
    heading: str = ""
    kind: Kind = Kind.STAT
    lowest: int = 0
    highest: int = MAX_NUMBER
    about: str = ""


@dataclass(frozen=True)
class Budget:
    """The builds that the lab ranks unless told otherwise: every way to share `points` among `stats`,
    on a sheet that also says `rest`."""

    points: int
    stats: Sequence[str]
    rest: str = ""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[F, S]):
    """A game, as its `overseer.games` entry point offers it. The arguments are public, and the methods are not.

    version: raised whenever the same answers would lead to other events or numbers.
    read: works out a sheet, noting its problems on it.
    turn: plays the next step: a fighter's turn, or a piece of business between turns.
    fight: the class of the fight's state, if the game keeps more than its fighters.
    manners: the words that may follow "with" in an order.
    objection: why the fighter cannot do that now, in the rulebook's words, or None.
    can_hurt: whether the first fighter could ever bring down the second, for the stalemate warning.
    common_dice: dice that everyone rolls, so that they give nothing away about a hidden fighter.
    package: where `catalogue.toml` (with `entries` as its sections) and `ready/*.txt` are.
    campaign: the rules for stored characters, between fights.
    upgrade: brings a fight's stored state up from an older `version`.
    sensible: the tactic of that name, drawn up for a fighter in this fight. The lab's search starts from it.
    most_sides: how many sides the rules can play, or None for one for each fighter.
    duels_only: whether a fight is always one fighter against one.
    health: what hit points are called. In a game with none it is empty, and those who stand keep 1 of 1.
    ready: ready characters' sheets by their short names, beside any in the package.
    _rules: what plays by its rulebook, if it has one, and `_text` that rulebook.
    _source: the same text, unless the game is an installed one, whose fights and characters keep no copy.
    _explanations: its rulebook's, of each order by its word, each manner as `with luck`, and each entry by its name.
    _tested: what a condition may test beside its fields, such as its rulebook's statuses.
    _listed: entries that its rulebook adds to the catalogue.
    _prices: the entries of its rulebook that each label of a sheet takes, and what they cost.
    _doubts: what may be misunderstood in an entry of a game master's catalogue.
    _inventories: the parts of its sheets that hold things.
    _former: reads what the game stored before it had a rulebook.
    _carry: for a rulebook, a fight of its earlier edition as one of its own, given the rulings and each fighter
        as their sheet makes them under both.
    _at_a_deadline: the tactic that answers for whoever misses one, if `plain` might spend something.
    """

    id: str
    title: str
    version: int
    form: Form
    fighter: type[F]
    verbs: Sequence[Verb]
    read: Callable[[Sheet, RulesInForce], Character[F]]
    turn: Callable[[Table, S], None]
    fight: type[S] = Fight  # type: ignore[assignment]
    credit: str = ""
    manners: Sequence[str] = ()
    rulings: Sequence[Ruling] = ()
    fields: Sequence[Field] = ()
    tactics: Mapping[str, Tactic] = field(default_factory=dict)
    objection: Callable[[S, F, Action], str | None] = lambda *_: None
    can_hurt: Callable[[S, F, F], bool] | None = None
    common_dice: Sequence[Dice] = ()
    package: str | None = None
    entries: Sequence[type[Entry]] = ()
    campaign: BetweenFights[F] = field(default_factory=BetweenFights)
    upgrade: Callable[[dict[str, Any], int], dict[str, Any]] = lambda state, _: state
    sensible: Callable[[S, F], Tactic] | None = None
    budget: Budget | None = None
    most_sides: int | None = 2
    duels_only: bool = False
    health: str = "HP"
    ready: Mapping[str, str] = field(default_factory=dict)
    _rules: Any = None
    _text: str | None = None
    _source: str | None = None
    _explanations: Mapping[str, Explanation] = field(default_factory=dict)
    _tested: Mapping[str, Kind] = field(default_factory=dict)
    _listed: Catalogue = field(default_factory=lambda: Catalogue({}))
    _prices: Mapping[str, Mapping[str, int | None]] = field(default_factory=dict)
    _doubts: Doubter | None = None
    _inventories: Sequence[Inventory] = ()
    _former: Former | None = None
    _carry: Callable[[Any, dict[str, str], Mapping[str, tuple[Any, F]]], S] | None = None
    _at_a_deadline: Tactic | None = None

    @cached_property
    def verb(self) -> dict[str, Verb]:
        return {verb.word: verb for verb in (*self.verbs, PASS)}

    @cached_property
    def tactic(self) -> dict[str, Tactic]:
        """Every tactic by name. By default, `plain` is its first verb that needs only a target."""
        attacks = [verb for verb in self.verbs if verb.target is not None and not verb.thing]
        return {"plain": always(*(attacks or self.verbs)[:1]), **self.tactics}

    @cached_property
    def tested(self) -> dict[str, Kind]:
        """What a condition may test of a fighter, with hit points first. Each is a pool or a flag."""
        fields = {field.name: field.kind for field in self.fields if field.kind is not Kind.STAT}
        return {"hp": Kind.POOL, **fields, **self._tested}

    def can_test(self, when: When) -> bool:
        """Whether a post could give this condition."""
        return len(when.tests) <= MAX_TESTS and all(map(self._can_test_alone, when.tests))

    def _can_test_alone(self, when: When) -> bool:
        if self.tested.get(when.number) is Kind.FLAG:
            has = when.side == "above" or when.number.startswith(LAST_CHOSE)
            return when == When.having(when.number, when.whose, has=has)
        return when.number in self.tested or (when.number == "roll" and not when.whose)

    @property
    def default_rulings(self) -> dict[str, str]:
        return {ruling.key: ruling.default for ruling in self.rulings}

    def called(self, number: str) -> str:
        """One of a fighter's numbers, in the words of a post."""
        return " ".join(self.health.lower() if word == "hp" else word for word in number.split("_"))

    def rulebook(self, rulings: Iterable[str] = (), catalogues: Iterable[tuple[str, str]] = ()) -> RulesInForce:
        """The game under `KEY=VALUE` rulings, with catalogue files, as (name, text), over its own."""
        shelf = [*self.shipped("catalogue.toml"), *catalogues]
        return RulesInForce(rulings_in_force(self.rulings, rulings), read_catalogue(self.entries, shelf) | self._listed)

    def shipped(self, pattern: str) -> list[tuple[str, str]]:
        """The name and text of each file in the game's package that fits a pattern, such as `ready/*.txt`."""
        folder, _, wanted = pattern.rpartition("/")
        place = files(self.package).joinpath(folder) if self.package else None
        found = place.iterdir() if place and place.is_dir() else ()
        return sorted((file.name, file.read_text("utf-8-sig")) for file in found if fnmatch(file.name, wanted))

    def fighter_of(self, sheet: Sheet, rules: RulesInForce) -> F:
        """For the lab, which reads thousands of sheets, and wants to know only whether each is legal."""
        return self._rules.bare_fighter(sheet, rules) if self._rules else self.read(sheet, rules).fighter

    def moves_of(self, fight: S, fighter: F) -> list[Action]:
        """What a fighter could do with a turn, now or later, each aimed at the weakest if at anyone.

        Only a rulebook can rule any out.
        """
        if self._rules:
            return list(self._rules.moves_of(fight, fighter))
        verbs = (verb for verb in self.verbs if verb.answers == ACTION and not verb.aside)
        return [
            verb("" if verb.target is None else WEAKEST, thing=thing)
            for verb in verbs
            for thing in (fighter.things() if verb.thing else [""])
        ]

    def load(self, state: msgspec.Raw) -> S:
        try:
            return self._decoder.decode(self._former.fight_today(state) if self._former else state)
        except (msgspec.ValidationError, LookupError, TypeError) as error:
            raise Refusal(f"The {self.title} rules cannot read this fight's state: {error}.") from None

    def load_fighter(self, state: msgspec.Raw) -> F:
        return msgspec.json.decode(self.fighter_today(state), type=self.fighter)

    def fighter_today(self, state: msgspec.Raw) -> msgspec.Raw:
        return self._former.fighter_today(state) if self._former else state

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[S]:
        return msgspec.json.Decoder(Fight[self.fighter] if self.fight is Fight else self.fight)  # type: ignore


AnyGame = Game[Any, Any]


def stored(state: object) -> msgspec.Raw:
    """A fight or a fighter as it is kept. `Game.load` reads a fight back."""
    return msgspec.Raw(msgspec.json.encode(state))
