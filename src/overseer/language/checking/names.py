"""What a rulebook has declared so far, and what each of its names means."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from overseer.language.book import STATUS, Book, Entry, Kind, Variable
from overseer.language.faults import Faults, Mistake, mend
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed, Parser
from overseer.language.tree import DICE, FIGHTER, FLAG, NOTHING, NUMBER, WORD, Body, Value
from overseer.text.phrasing import with_article
from overseer.text.words import fold

NO_ANSWER = "a rule with no answer"
_UNREAD = Parsed("unread", [])


@dataclass(frozen=True)
class Typed:
    """A checked value, with what can be told of it beforehand.

    span: the least and the most that a number can be.
    words: all that a word can be. They are in order of rank if `ranked`.
    rolled: whether a number, or how many dice there are, is known to rest on a roll.
    scaled: whether a number's dice have been multiplied or divided.
    """

    node: Value
    type: str
    span: tuple[int, int] | None = None
    words: tuple[str, ...] = ()
    ranked: bool = False
    rolled: bool = False
    scaled: bool = False

    @property
    def kind(self) -> str:
        """The kind of entry that it is, if it is one."""
        is_basic = self.type in (NUMBER, FLAG, WORD, FIGHTER, DICE, NOTHING, NO_ANSWER)
        return "" if is_basic else self.type.partition(" ")[2]


class Resolved(NamedTuple):
    """What part of a line turned out to be. A word `is_local` if it was known there, as by a `let` or in a group."""

    parsed: Parsed
    type: str
    is_local: bool


def type_of(kind: str) -> str:
    return with_article(kind)


@dataclass
class Routine:
    """What has been found in the lines of one procedure, action or entry.

    deeds: how many of its parts roll dice, speak or change something.
    depth: how many rules deep its calls go.
    lets: every name that a `let` has made, in or out of sight.
    may_lack_lets: whether a line that is wrong may have been meant to make a name.
    used: the names in lower case that have been used.
    stakes: the chances that its lines mark, and `speaks` whether it has a line with a name.
    hurts: whether it can deal damage, and `hurts_others` whether to anyone but `me`.
    tells_of_harm: whether it has its own words for damage, so that only they can mark a hit.
    uses_entries: whether it has a `use` line.
    """

    answer: Typed | None = None
    may_answer: bool = False
    deeds: int = 0
    hurts: bool = False
    hurts_others: bool = False
    tells_of_harm: bool = False
    depth: int = 0
    lets: set[str] = field(default_factory=set)
    may_lack_lets: bool = False
    used: set[str] = field(default_factory=set)
    stakes: set[str] = field(default_factory=set)
    speaks: bool = False
    uses_entries: bool = False

    def take_in(self, called: "Routine") -> None:
        self.hurts |= called.hurts
        self.hurts_others |= called.hurts  # Its `me` may be another.
        self.tells_of_harm |= called.tells_of_harm
        self.stakes |= called.stakes
        self.speaks |= called.speaks
        self.uses_entries |= called.uses_entries
        self.depth = max(self.depth, called.depth + 1)


@dataclass(eq=False)
class Rule:
    """Anything that is worked out when it is used: a rule, a table, a number, a field.

    It is checked by `build` when it is first used, and again for other types of argument. `checked` has the number of
    each procedure so made, or None while it is being checked.
    """

    title: str
    line: int
    build: Callable[[Any], Body]
    parameters: tuple[str, ...] = ()
    kind: str = ""
    is_a_table: bool = False
    check_arguments: Callable[[list[Typed]], list[Typed]] = lambda arguments: arguments
    checked: dict[tuple[str, ...], tuple[int, Routine] | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Ready:
    """A ready character."""

    name: str


Meaning = Variable | Rule | Entry | Ready


class Names:
    """`totals` has the rule for each variable that entries add to, and `bonuses` the variable of each number.

    aims: what each entry that says so is used on. with_lines: the entries that have lines of their own.
    for_every_action: the `require` lines that every action has.
    parsed: each line that has been tried, by its number.
    to_explain: the lines for each of the book's `explanations`, with how each writes its chooser, if not `me`.
    resolved: each part of a line that has been checked as a value, by its `id`.
    """

    def __init__(self, parser: Parser, faults: Faults) -> None:
        self.book, self.parser, self.faults = Book(kinds={STATUS: Kind(counted=True)}), parser, faults
        self.meanings: dict[str, Meaning] = {}
        self.titles: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.fields: dict[str, dict[str, Rule]] = {STATUS: {}}
        self.totals: dict[str, Rule] = {}
        self.bonuses: dict[Rule, Variable] = {}
        self.aims: dict[str, str] = {}
        self.with_lines: list[str] = []
        self.for_every_action: list[Line] = []
        self.broken: set[str] = set()
        self.action_words: tuple[str, ...] = ()
        self.mentions: Counter[str] = Counter()
        self.first_mention: dict[str, int] = {}
        self.open_rules: list[Rule] = []
        self.parsed: dict[int, Parsed] = {}
        self.to_explain: dict[str, dict[int, tuple[Line, str]]] = defaultdict(dict)
        self.resolved: dict[int, Resolved] = {}
        self.size = 0
        self._spellings = {"none": "none"}

    def parse(self, line: Line, start: str) -> Parsed:
        self.parsed[line.number] = _UNREAD
        parsed = self.parser.parse(line.text, start)
        self.parsed[line.number] = parsed.children[0] if parsed.data == "declaration" else parsed
        return self.parsed[line.number]

    def explain(self, name: str, line: Line, chooser: str = "") -> None:
        self.to_explain[name][line.number] = line, chooser

    def declare(self, title: str, meaning: Meaning) -> None:
        key = fold(title)
        if key in self.meanings:
            where = f"is declared on line {self.lines[key]}" if self.lines[key] else "is one of Overseer's own names"
            raise Mistake(f"{title} {where} already. Give this one another name.")
        self.meanings[key], self.titles[key], self.lines[key] = meaning, title, self.faults.line

    def find(self, typed: str, otherwise: str = "") -> Meaning:
        key = fold(typed)
        if key in self.meanings:
            return self.meanings[key]
        if key in self.broken:
            raise Mistake
        if key in ("health", "hp", "hit points", "max health"):
            raise Mistake("This game has no hit points yet. Give it a line such as: health 20")
        if self.book.sheets_as_in and not otherwise:
            otherwise = f'Declare it, as in “stat {typed}”. To ask for something in the catalogue, write: has "{typed}"'
        advice = otherwise or f'Declare it, as in “stat {typed}”, or if it is only a word, write "{typed.lower()}".'
        raise Mistake(f"Nothing is called {typed}. {mend(typed, self.titles.values(), advice)}")

    def kind(self, typed: str, others: tuple[str, ...] = ()) -> str:
        """The kind of entry, or one of the `others`, that a word is the singular or the plural of."""
        known = [*others, *self.book.kinds]
        singulars = (typed, typed.removesuffix("s"), typed.removesuffix("es"), typed.removesuffix("ies") + "y")
        if found := next((each for each in singulars if each in known), None):
            return found
        if self.broken.intersection(singulars):
            raise Mistake
        raise Mistake(f"There is no kind “{typed}”. {mend(typed, known, f'Declare it with the line: kind {typed}')}")

    def word(self, typed: str) -> str:
        """Words are alike whatever their case, so each is kept as it was first spelled."""
        word = self._spellings.setdefault(fold(typed), " ".join(typed.split()))
        self.mentions[word] += 1
        self.first_mention.setdefault(word, self.faults.line)
        return word
