"""The checked tree: the few things that a rulebook's lines come to, with every name looked up and every type known.

Values are worked out in a frame of numbered slots, one frame for each run of a procedure, an action or an entry.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

NUMBER = "a number"
FLAG = "a yes or no"
WORD = "a word"
FIGHTER = "a fighter"
DICE = "dice"
NOTHING = "nothing"
"""The types, by the names that errors use. Each kind of entry is a type too, such as "a spell"."""

BLANKS: dict[str, int | str] = {NUMBER: 0, FLAG: False, WORD: "none"}
"""What stands in for a value that is not there. For any other type it is None."""

ME, THIS = range(2)
"""The first slots of every frame. `THIS` is the entry whose lines are being run."""

TURN = THIS + 1
"""For the order of turns: which of a fighter's turns in the round it is, from 1."""


class Chosen(IntEnum):
    """Where an option keeps the parts of an order, counting from its own first slot."""

    CHOOSER = 0
    WORD = 1
    MANNER = 2
    ENTRY = 3
    AMOUNT = 4
    TARGET = 5
    TARGETS = 6


class Harm(IntEnum):
    """The slots of an event of damage."""

    AMOUNT = THIS + 1
    ATTACKER = THIS + 2
    TARGET = THIS + 3
    TYPE = THIS + 4


class Node(Struct, frozen=True, tag_field="node", array_like=True):
    pass


class Constant(Node, frozen=True):
    value: int | bool | str | None


class Local(Node, frozen=True):
    slot: int


class Read(Node, frozen=True):
    holder: "Value"
    variable: str


class Apply(Node, frozen=True):
    """One of `running.operations`. None of them rolls dice or changes anything."""

    operation: str
    operands: tuple["Value", ...] = ()


class Keep(Node, frozen=True):
    """A value that is also put in a slot, to be used again in the same line."""

    slot: int
    value: "Value"


class Conditional(Node, frozen=True):
    test: "Value"
    then: "Value"
    otherwise: "Value"


class Row(Node, frozen=True):
    """For some words, or for the numbers up to `highest` that no earlier row has."""

    value: "Value"
    words: tuple[str, ...] = ()
    highest: int | None = None


class Match(Node, frozen=True):
    key: "Value"
    rows: tuple[Row, ...]
    otherwise: "Value"


class Call(Node, frozen=True):
    """The arguments fill the procedure's slots from `ME` on."""

    procedure: int
    arguments: tuple["Value", ...]


class Stated(Node, frozen=True):
    """A field as its holder's copy of the entry has it, from a catalogue or from a rule that set it."""

    entry: "Value"
    field: str
    type: str
    otherwise: "Value"


class Throw(Node, frozen=True):
    """Dice, with the rest of the sum that they are in. `modifiers` can be worked out again and again.

    is_calm: whether the `dice` can be too.
    against: the roll is called off unless both this fighter and the roller stand.
    named: what it is for, where the rulebook says so, in place of its `purpose`.
    """

    roller: "Value"
    dice: "Value"
    purpose: str
    modifiers: tuple["Value", ...] = ()
    rest: tuple["Value", ...] = ()
    is_calm: bool = False
    against: "Value | None" = None
    named: "Value | None" = None


class Each(Node, frozen=True):
    """`group` is one of `running.groups` or a kind of entry, and `of` is whose they are."""

    slot: int
    group: str
    of: "Value"
    where: "Value | None" = None
    rank: "Value | None" = None


class Gather(Node, frozen=True):
    how: Literal["count", "any", "first", "random", "total", "highest", "lowest", "list", "names"]
    each: Each
    value: "Value"


Value = Constant | Local | Read | Apply | Keep | Conditional | Match | Call | Stated | Throw | Gather


class Blank(Node, frozen=True):
    """What goes between braces. A number knows whose it is, and anything else from a sheet has its `owner`.

    how: `openly` tells a number's total whoever's it is, and `health` a fighter's hit points.
    """

    value: Value
    type: str
    owner: Value | None = None
    how: Literal["", "openly", "health"] = ""


class Aside(Node, frozen=True):
    """What goes between square brackets. If it holds a hidden fighter's number, players read `instead`."""

    wording: "Wording"
    instead: str = ""


class Wording(Node, frozen=True):
    """There is one more text than there are blanks."""

    texts: tuple[str, ...]
    blanks: tuple[Blank | Aside, ...] = ()


class Requirement(Node, frozen=True):
    test: Value
    reason: Wording


class Cost(Node, frozen=True):
    """`stock` is what the chooser has of it."""

    title: str
    amount: Value
    stock: Value
    payment: "Statement"


class Aim(Node, frozen=True):
    """An order that is aimed at `me`, `each foe` or `each ally` names no target."""

    group: str
    most: int = 1

    @property
    def is_named(self) -> bool:
        return self.group != "me" and not self.group.startswith("each ")


class Option(Node, frozen=True, kw_only=True):
    """An action, an answer to a choice, a manner or the use of an entry. Each of its `words` is an order of its own.

    kind: the kind of entry that the order names: one of the chooser's own, unless `any_entry`.
    amount: the most that the order may give.
    needs_target: whether an entry that gives no aim uses a target all the same.
    runs_once: whether its lines go through `each target` themselves.
    speaks: whether it tells of itself, so that Overseer need not.
    entry_runs: whether the entry's lines run `after` its own, where it says `use`, or `never`.
    again: whether it costs no action if its roll is called off.
    unlisted: when it is open only to a player who names it.
    rank: the order in which its entries are listed, highest first.
    """

    line: int
    words: tuple[str, ...]
    slot: int
    aim: Aim | None = None
    kind: str = ""
    any_entry: bool = False
    amount: Value | None = None
    manners: tuple[str, ...] = ()
    free: bool = False
    needs_target: bool = False
    runs_once: bool = False
    speaks: bool = False
    entry_runs: Literal["after", "within", "never"] = "after"
    again: bool = False
    unlisted: Value | None = None
    rank: Value | None = None
    cooldown: Value | None = None
    uses: Value | None = None
    requirements: tuple[Requirement, ...] = ()
    costs: tuple[Cost, ...] = ()
    body: "Body" = ()

    @property
    def is_always_open(self) -> bool:
        return not (self.requirements or self.costs or self.cooldown or self.uses or self.free)

    def aim_with(self, use: "Option") -> Aim | None:
        """Whom an order is aimed at, given the `use` of the entry that it names."""
        if self.entry_runs == "never":
            return self.aim
        return use.aim or self.aim or (Aim("foe") if use.needs_target or self.needs_target else None)


class _Statement(Node, frozen=True):
    line: int


class Let(_Statement, frozen=True):
    slot: int
    value: Value


class Store(_Statement, frozen=True):
    holder: Value
    variable: str
    value: Value
    adding: bool = False


class Branch(Node, frozen=True):
    test: Value
    body: "Body"


class If(_Statement, frozen=True):
    branches: tuple[Branch, ...]


class Loop(_Statement, frozen=True):
    each: Each
    body: "Body"


class Repeat(_Statement, frozen=True):
    times: Value
    test: Value
    body: "Body"


class Answer(_Statement, frozen=True):
    """Ends the procedure, or the action, that it is in."""

    value: Value | None = None


class Say(_Statement, frozen=True):
    """With a `stake`, the line marks the success of the fighter `by`. `kind` is what logs call it.

    is_calm: whether filling in its blanks throws no dice and changes nothing.
    """

    wording: Wording
    stake: str = ""
    by: Value | None = None
    kind: str = "Said"
    is_calm: bool = False


class Choose(_Statement, frozen=True):
    choosers: Each
    options: tuple[Option, ...]
    secretly: bool = False


class Ask(_Statement, frozen=True):
    question: Wording
    options: tuple[Option, ...]


class Do(_Statement, frozen=True):
    """One of `running.deeds`."""

    deed: str
    operands: tuple[Value, ...] = ()


class Damage(_Statement, frozen=True):
    """Any `body` is run as soon as health is lost, before anyone falls, in place of Overseer's own line.

    It finds the harm that was done in `slot`, and whoever took it in the next.
    """

    target: Value
    attacker: Value
    harm: Value
    type: Value
    slot: int = 0
    body: "Body" = ()


class Quietly(_Statement, frozen=True):
    """Overseer does not tell of the changes that these lines make."""

    body: "Body"


Statement = Let | Store | If | Loop | Repeat | Answer | Say | Choose | Ask | Do | Damage | Quietly
Body = tuple[Statement, ...]


class Procedure(Node, frozen=True):
    """A rule, a table, a field, a formula or an event. `blank` is its answer if it gives none."""

    body: Body
    blank: int | bool | str | None = None


def parts(whole: object) -> Iterator[Node]:
    """Every node in a struct or a tuple, however deep."""
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
        if isinstance(part, Struct):
            waiting += astuple(part)
        elif isinstance(part, tuple | list):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
