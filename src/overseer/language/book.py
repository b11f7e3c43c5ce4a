"""A checked rulebook: plain data, with none of the parser's objects in it, so that it can be cached."""

from typing import Literal

from msgspec import Struct, field

from overseer.engine.catalogue.entries import Explanation
from overseer.language.faults import Fault
from overseer.language.tree import NUMBER, Blank, Body, Constant, Option, Procedure, Requirement, Value, Wording
from overseer.text.words import MAX_NUMBER

STATUS = "status"
"""The one kind of entry that every game has."""

AIM = "(aim)"
"""Among the fields that a catalogue states, the one that says what the entry is used on. No rule can name it."""

FIGHT_STARTS = "when the fight starts"
BEFORE_A_ROUND = "before a round"
ROUND_OPENS = "as the round opens"
ROUND_STARTS = "when the round starts"
ORDER_IS_SET = "when the order is set"
TURN_COMES = "when my turn comes"
TURN_STARTS = "when my turn starts"
PASSES = "when I pass"
TURN_ENDS = "when my turn ends"
ONCE_A_ROUND = "once a round"
ROUND_ENDS = "when the round ends"
FIGHT_ENDS = "as the fight ends"
WOULD_FALL = "when I would fall"
FALLS = "when I fall"
BEFORE_DEALING = "before I deal damage"
BEFORE_AN_ALLY_TAKES = "before an ally takes damage"
BEFORE_TAKING = "before I take damage"
AFTER_DEALING = "after I deal damage"
AFTER_TAKING = "after I take damage"
EVENTS_OF_DAMAGE = (BEFORE_DEALING, BEFORE_AN_ALLY_TAKES, BEFORE_TAKING, AFTER_DEALING, AFTER_TAKING)
EVENTS = (
    *(FIGHT_STARTS, BEFORE_A_ROUND, ROUND_OPENS, ROUND_STARTS, ORDER_IS_SET, TURN_COMES, TURN_STARTS, PASSES),
    *(TURN_ENDS, ONCE_A_ROUND, ROUND_ENDS, FIGHT_ENDS, WOULD_FALL, FALLS),
)


class Variable(Struct, kw_only=True):
    """Something that every fighter has a value of, kept under its `key`.

    role: a `list` is only on the sheet. A `bonus` is what effects have added to a worked-out number.
    kind: the kind of entry that it holds or lists.
    choices: the words that it may be, lowest first.
    start: what it starts at or, for a stat, what it is if the sheet leaves it out.
    most: a pool's limit, or how many entries a list may have.
    recovery: what comes back in each `recovery_hours` of rest.
    changes: whether any rule changes it.
    forgotten: when a note goes back to being blank.
    follows: whether the most hit points move with their formula in a fight.
    """

    key: str
    title: str
    role: Literal["stat", "list", "pool", "note", "bonus", "own"]
    line: int = 0
    type: str = NUMBER
    kind: str = ""
    also: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = MAX_NUMBER
    choices: tuple[str, ...] = ()
    start: Value | None = None
    most: Value | None = None
    awarded: bool = False
    lasts: bool = False
    recovery: Value | None = None
    recovery_hours: int = 24
    changes: bool = False
    forgotten: Value | None = None
    follows: bool = False
    about: str = ""


class Kind(Struct, frozen=True):
    """A fighter has a number of each `counted` entry. Players make up the names of `invented` ones.

    parent: a wider kind, whose fields and events it shares.
    """

    counted: bool = False
    invented: bool = False
    parent: str = ""


class Handler(Struct, frozen=True):
    """What is done at an event, for damage of these `types` or of any. `hurts` is whether it can deal damage.

    test: for an event that is a step of its own, which fighters it is run for.
    """

    event: str
    procedure: int
    types: tuple[str, ...] = ()
    hurts: bool = False
    test: Value | None = None


class Entry(Struct, kw_only=True):
    """`fields` has those that are plain values, its kind's usual ones among them, by their folded names.

    given: the folded names of the fields that its own lines state.
    """

    name: str
    kind: str
    use: Option
    given: tuple[str, ...] = ()
    has_events: bool = False
    price: int | None = None
    needs: tuple[Requirement, ...] = ()
    fields: dict[str, int | bool | str | None] = {}


class Mark(Struct, frozen=True):
    wording: Wording
    test: Value


class Budget(Struct, frozen=True):
    points: Value
    among: tuple[str, ...]


class Order(Struct, kw_only=True):
    """Who acts when. Each of `keys` settles the ties of those before it, and None is a shuffle.

    sides_in_turn: whether the sides take it in turns, while each has someone left to act.
    turns: how many a fighter has in a round. The keys then find which of them it is in the slot `TURN`.
    roll_off: the dice that settle a tie in the one key, and `rolls_are_kept` whether they stand in later rounds.
    tied_in: what that key is called.
    """

    keys: list[Value | None] = []
    kept: bool = False
    by_posting: bool = False
    secret: bool = False
    at_once: bool = False
    sides_in_turn: bool = False
    turns: Value | None = None
    roll_off: Value | None = None
    tied_in: str = ""
    rolls_are_kept: Value = Constant(value=False)


class Word(Struct, kw_only=True):
    """An order that players can give, with all that `engine.Verb` needs."""

    word: str
    answers: str
    also: tuple[str, ...] = ()
    target: str | None = None
    thing: bool = False
    amount: bool = False
    free: bool = False
    aside: bool = False
    stake: str = ""
    _hurts: bool = True


class Ruling(Struct, frozen=True):
    key: str
    readings: dict[str, str]
    numbers: tuple[int, int] | None = None
    before_start: bool = False


class Preference(Struct, frozen=True):
    """One line of a tactic."""

    word: str
    thing: str = ""
    amount: int = 0
    manner: str = ""
    when: tuple[str, Literal["below", "above"], int] | None = None


class Character(Struct, frozen=True):
    line: int
    sheet: str


class Post(Struct, frozen=True, tag=True):
    """In an example. With no `fighter`, it is the game master's answer."""

    line: int
    fighter: str
    order: str


class StatedDice(Struct, frozen=True, tag=True):
    line: int
    faces: tuple[int, ...]


class Expectation(Struct, frozen=True, tag=True):
    """`subject` is what to show if the test fails."""

    line: int
    test: Value
    subject: Blank | None = None


class Barred(Struct, frozen=True, tag=True):
    """The expectation that an order is not open."""

    line: int
    fighter: str
    order: str


class Example(Struct, kw_only=True):
    line: int
    title: str
    sides: list[list[str]] = []
    rulings: list[str] = []
    setting: Body = ()
    steps: list[Post | StatedDice | Expectation | Barred] = []


class Step(Struct, frozen=True, array_like=True):
    """Something that players are told, with whatever is listed under it."""

    words: str
    below: list["Step"] = []


class Book(Struct, kw_only=True):
    """Formulas here are worked out in a frame of their own, for the fighter in its slot `ME`.

    sheets_as_in: the installed game whose sheets, catalogue and rules between fights it has, if any.
    named: for such a game, each number that a catalogue's formula may name, by its key.
    consulted: for such a game, the procedure of each rule and number by its title, and how many values it takes.
    forgettable: the keys of the notes that are ever forgotten.
    sheet_order: the keys of the variables that a sheet sets, each after those that it rests on.
    health: hit points, if the game has them. `most` is their formula, or None if the sheet gives them.
    more_health: what a sheet's entries add to them.
    fights_on: whether a fighter stays up at 0 hit points.
    falls_rest_on_others: whether a fighter can fall by a change to someone else.
    active: how many of a side fight at a time, while the rest are on the bench.
    numbers: the worked-out numbers that a sheet's check shows, by title.
    open_to_all: the kinds whose entries anyone may name in an order.
    works: by kind, the test of whether one of its entries is in use.
    explanations: for players, of each order by its word, each manner as `with luck`, and each entry by its name.
    course: how a fight goes and ends, in sentences. terms: likewise, its budgets, formulas and named rules.
    in_full: the steps of each move that has an `about`, and any further rules that they name.
    tables: the lines of each table and grid, by its title.
    handlers: by the name of their entry or their kind. The game's own are under "".
    events: those that have any handler.
    reads_faces: whether any rule looks at single dice. reads_natural: or at the dice of a sum, apart from the rest.
    reads_action: whether any looks at a fighter's `Action`. If none does it is not kept, so odds have fewer states.
    slots: the size of a frame.
    """

    title: str = ""
    about: list[str] = []
    sheets_as_in: str = ""
    named: dict[str, Value] = {}
    consulted: dict[str, tuple[int, int]] = {}
    duels_only: bool = False
    passing: bool = True
    active: int | None = None
    variables: dict[str, Variable] = {}
    forgettable: list[str] = []
    sheet_order: list[str] = []
    health: Variable | None = None
    more_health: Value = Constant(0)
    fights_on: bool = False
    beaten_when: list[Value] = []
    dead_when: list[Value] = []
    falls_rest_on_others: bool = False
    numbers: dict[str, Value] = {}
    marks: list[Mark] = []
    budgets: list[Budget] = []
    requirements: list[Requirement] = []
    order: Order = field(default_factory=Order)
    kinds: dict[str, Kind] = {}
    open_to_all: list[str] = []
    works: dict[str, Value] = {}
    entries: dict[str, Entry] = {}
    actions: list[Option] = []
    manners: dict[str, Option] = {}
    words: dict[str, Word] = {}
    explanations: dict[str, Explanation] = {}
    course: list[Step] = []
    terms: list[Step] = []
    in_full: list[Step] = []
    tables: dict[str, list[list[str]]] = {}
    handlers: dict[str, list[Handler]] = {}
    events: set[str] = set()
    procedures: list[Procedure] = []
    rulings: list[Ruling] = []
    tactics: dict[str, list[Preference]] = {}
    characters: dict[str, Character] = {}
    examples: list[Example] = []
    reads_faces: bool = False
    reads_natural: bool = False
    reads_action: bool = False
    slots: int = 0
    warnings: list[Fault] = []

    @property
    def has_turns(self) -> bool:
        return bool(self.actions) or self.handles(TURN_STARTS, TURN_ENDS)

    @property
    def statuses(self) -> list[str]:
        return list(filter(self.is_a_status, self.entries))

    @property
    def secret_moves(self) -> list[str]:
        """The words of the actions that are chosen in secret, if the rules look at which was."""
        are_told_apart = self.order.secret and self.reads_action
        return [word for option in self.actions if are_told_apart and not option.free for word in option.words]

    def is_a_status(self, name: str) -> bool:
        return name in self.entries and self.entries[name].kind == STATUS

    def handles(self, *events: str) -> bool:
        return not self.events.isdisjoint(events)

    def is_a(self, kind: str, wanted: str) -> bool:
        return wanted in (kind, self.kinds[kind].parent)

    def is_named_in_orders(self, kind: str) -> bool:
        """Whether a post may mention an entry of this kind. A game with its own sheets has gear that none does."""
        if self.sheets_as_in:
            return any(action.kind and self.is_a(kind, action.kind) for action in self.actions)
        return kind != STATUS
