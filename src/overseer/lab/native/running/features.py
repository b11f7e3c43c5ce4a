"""What can be told from a rulebook's lines alone: which of them bear on a fight, and what they look at."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from msgspec.structs import astuple

from overseer.language.book import EVENTS_OF_DAMAGE, Book
from overseer.language.limits import MAX_RESULT
from overseer.language.running.operations import COMPARISONS
from overseer.language.tree import (
    Aim,
    Answer,
    Apply,
    Ask,
    Body,
    Call,
    Choose,
    Constant,
    Damage,
    Do,
    Gather,
    Harm,
    Keep,
    Let,
    Local,
    Node,
    Requirement,
    Statement,
    Store,
    Throw,
    parts,
)

LABELS = ("labelled", "called")
"""The operations whose later operands only say how the first is told."""

_STATEMENTS = frozenset(get_args(Statement))
_ROUND = Apply("round")


class _Summary(NamedTuple):
    """Of a node, leaving out the `lines` that are under it."""

    acts: bool
    slots: set[int]
    lines: list[Statement]


class Features:
    """Nobody reads what is told in the lab, so a line that leads to nothing else is not `needed`.

    last_round: no round after this can be told from it.
    most_targets: of any order.
    """

    def __init__(self, book: Book) -> None:
        self._book = book
        self._summaries: dict[int, _Summary] = {}
        self._acting: dict[int, bool] = {}
        self._needed: set[int] = set()
        self.reads_natural, self.last_round, self.most_targets = False, 0, 1
        of_damage = {each.procedure for its in book.handlers.values() for each in its if each.event in EVENTS_OF_DAMAGE}
        for number, procedure in enumerate(book.procedures):
            self._sift(procedure, set(Harm) if number in of_damage else set())
        for option in (*book.actions, *book.manners.values(), *(entry.use for entry in book.entries.values())):
            self._sift(option, set())
        self._summary(self._formulas())

    def is_needed(self, statement: Statement) -> bool:
        return id(statement) in self._needed

    def acts(self, node: Node | None) -> bool:
        """Whether it may throw dice, ask a question or change the fight."""
        if node is None:
            return False
        if id(node) not in self._acting:
            summary = self._summary(node)
            self._acting[id(node)] = summary.acts or any(map(self.acts, summary.lines))
        return self._acting[id(node)]

    def slots_read_by(self, node: Node) -> set[int]:
        return self._summary(node).slots

    def only_stores(self, body: Body) -> bool:
        """Whether the lines, and the rules that they use, do nothing but work things out and keep them."""
        return not any(type(part) is not Store and self._acts_itself(part) for part in parts(body))

    def _formulas(self) -> Any:
        book, order = self._book, self._book.order
        tests = [handler.test for handlers in book.handlers.values() for handler in handlers]
        limits = [(each.most, each.forgotten) for each in (*book.variables.values(), book.health) if each]
        ordering = order.keys, order.turns, order.roll_off, order.rolls_are_kept
        self._kept = tests, limits, ordering, book.beaten_when, book.dead_when, list(book.named.values())
        return self._kept

    def _sift(self, root: Node, wanted: set[int]) -> None:
        """The `wanted` slots are those that a needed line reads. All the lines under the root share one frame."""

        def is_needed(statement: Statement) -> bool:
            acts, slots, lines = self._summary(statement)
            is_wanted = type(statement) is Answer or (type(statement) is Let and statement.slot in wanted)
            if not (sum(map(is_needed, lines[::-1])) or acts or is_wanted):
                return False
            wanted.update(slots)
            self._needed.add(id(statement))
            return True

        _, slots, lines = self._summary(root)
        wanted.update(slots)
        known = -1
        while known < len(wanted):
            known = len(wanted)
            sum(map(is_needed, lines[::-1]))

    def _summary(self, node: Any) -> _Summary:
        if id(node) not in self._summaries:
            acts, slots, lines = False, set(), []
            for part in self._parts(node):
                if type(part) is Local:
                    slots.add(part.slot)
                elif type(part) in _STATEMENTS and part is not node:
                    lines.append(part)
                else:
                    acts |= self._acts_itself(part)
            self._summaries[id(node)] = _Summary(acts, slots, lines)
        return self._summaries[id(node)]

    def _parts(self, node: Any) -> Iterator[Any]:
        waiting = [node]
        while waiting:
            part = waiting.pop()
            if isinstance(part, tuple | list):
                waiting += part
            elif isinstance(part, Node) and type(part) is not Constant:
                yield part
                if part is node or type(part) not in _STATEMENTS:
                    waiting += self._worked_out_in(part)

    def _worked_out_in(self, node: Node) -> tuple[Any, ...]:
        match node:
            case Local():
                return ()
            case Apply(operation, operands) if operation in LABELS:
                return operands[0], *filter(self.must_be_worked_out, operands[1:])
            case Apply(operation, operands) if _ROUND in operands and operation in (*COMPARISONS, "within"):
                others = [each for each in operands if each != _ROUND]
                if all(type(each) is Constant for each in others):
                    self.last_round = max([self.last_round, *(each.value + 1 for each in others)])  # type: ignore
                    return ()
            case Apply("round"):
                self.last_round = MAX_RESULT
            case Apply("natural"):
                self.reads_natural = True
            case Aim(most=most):
                self.most_targets = max(self.most_targets, most)
            case Requirement(test):
                return (test,)
        return astuple(node)

    def must_be_worked_out(self, node: Node) -> bool:
        """For a value that is only told."""
        return type(node) not in (Local, Constant) and (type(node) is Keep or self.acts(node))

    def _acts_itself(self, node: Node) -> bool:
        match node:
            case Call(procedure):
                return self.acts(self._book.procedures[procedure])
            case Do(deed=deed):
                return deed != "waive"
            case Gather(how):
                return how == "random"
        return isinstance(node, Throw | Store | Damage | Choose | Ask)
