"""Turning each value of the checked tree into a function, once, so that working it out again looks nothing up."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from overseer.engine import Sum
from overseer.language.book import Book, Variable
from overseer.language.running.formulas import expanded
from overseer.language.running.handful import Handful
from overseer.language.running.numbers import is_ahead, worked_out
from overseer.language.running.operations import COMPARISONS, ON_THE_FIGHT, OPERATIONS, QUIETLY
from overseer.language.running.state import Fighter, Held, OwnWord
from overseer.language.tree import (
    BLANKS,
    DICE,
    FIGHTER,
    NUMBER,
    WORD,
    Answer,
    Apply,
    Call,
    Conditional,
    Constant,
    Gather,
    Keep,
    Let,
    Local,
    Match,
    Read,
    Stated,
    Throw,
    Value,
)

Work = Callable[[Any, list[Any]], Any]
"""It is given the `Evaluator` and the frame."""

_SEEN_BY_ALL = ("side", "benched", "action")


class Translated(NamedTuple):
    """`steps` is the most that the work takes, apart from the rules and the groups in it, which count their own."""

    work: Work
    steps: int


class Telling:
    """Numbers keep their working, and know whose they are. Nothing is translated until it is wanted."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._values: dict[int, tuple[Value, Translated]] = {}
        self._procedures: dict[int, Work] = {}
        self._formulas: dict[tuple[str, str], Work] = {}
        self._empty_slots = [None] * book.slots

    def of(self, node: Value) -> Translated:
        """For a value that is part of the book. It is kept, so that its `id` is never another's."""
        if not (kept := self._values.get(id(node))):
            kept = self._values[id(node)] = node, self.translate(node)
        return kept[1]

    def procedure(self, number: int) -> Work:
        """It is given a frame of its own."""
        if not (work := self._procedures.get(number)):
            work = self._procedures[number] = self._procedure(number)
        return work

    def translate(self, node: Value) -> Translated:
        match node:
            case Constant(value=value):
                return Translated(lambda *_: value, 1)
            case Local(slot=slot):
                return Translated(lambda _, frame: frame[slot], 1)
            case Read():
                return self._over([node.holder], self._reading(self.book.variables[node.variable]))
            case Apply():
                return self._apply(node)
            case Keep():
                return self._keep(node)
            case Conditional():
                return self._conditional(node)
            case Match():
                return self._match(node)
            case Call():
                return self._call(node)
            case Stated():
                return self._stated(node)
            case Throw():
                return Translated(lambda scene, frame: scene.throw(node, frame), 1)
            case Gather():
                return Translated(lambda scene, frame: scene.gather(node, frame), 1)

    def _each(self, nodes: Sequence[Value]) -> tuple[list[Work], int]:
        translated = list(map(self.translate, nodes))
        return [each.work for each in translated], 1 + sum(each.steps for each in translated)

    def _over(self, operands: Sequence[Value], operation: Callable[..., Any]) -> Translated:
        """An operation on the scene and on what the operands come to."""
        works, steps = self._each(operands)
        match operands:
            case [Local(slot=slot)]:
                return Translated(lambda scene, frame: operation(scene, frame[slot]), steps)
        return Translated(lambda scene, frame: operation(scene, *[work(scene, frame) for work in works]), steps)

    def _on(self, operands: Sequence[Value], operation: Callable[..., Any]) -> Translated:
        """An operation that needs no scene. Most have one operand or two."""
        works, steps = self._each(operands)
        match works:
            case [only]:
                return Translated(lambda scene, frame: operation(only(scene, frame)), steps)
            case [left, right]:
                return Translated(lambda scene, frame: operation(left(scene, frame), right(scene, frame)), steps)
        return Translated(lambda scene, frame: operation(*[work(scene, frame) for work in works]), steps)

    def _reading(self, variable: Variable) -> Callable[[Any, Fighter | None], Any]:
        key, blank, is_secret = variable.key, BLANKS.get(variable.type), variable.key not in _SEEN_BY_ALL
        as_a_value = self._as_a_value(variable)

        def read(scene: Any, holder: Fighter | None) -> Any:
            if holder is None:
                return blank
            if is_secret:
                scene.looked_at.add(holder.name)
            return as_a_value(scene, holder, getattr(holder, key)) if as_a_value else getattr(holder, key)

        return read

    def _as_a_value(self, variable: Variable) -> Callable[[Any, Fighter, Any], Any] | None:
        """What makes a value of what a fighter keeps, unless that is one already."""
        if variable.type == NUMBER:
            return partial(_own_number, variable)
        if variable.type == WORD and variable.role != "own":
            return lambda _, holder, word: OwnWord.of(holder.name, word)
        if variable.type == FIGHTER:
            return lambda scene, _, name: scene.fight[name] if name else None
        if variable.type == DICE:
            return lambda _, __, text: Handful.read(text) if text else None
        return None if variable.type in BLANKS else lambda _, holder, key: Held(holder, key) if key else None

    def _apply(self, node: Apply) -> Translated:
        name, operands = node.operation, node.operands
        if name in COMPARISONS:
            return self._over(operands, partial(_compared, COMPARISONS[name]))
        if name == "count":
            return self._over(operands, _counted)
        if name in ON_THE_FIGHT:
            return self._over(operands, lambda scene, *given: ON_THE_FIGHT[name](scene.fight, *given))
        return self._on(operands, OPERATIONS[name])

    def _keep(self, node: Keep) -> Translated:
        work, steps = self.translate(node.value)

        def keep(scene: Any, frame: list[Any]) -> Any:
            frame[node.slot] = work(scene, frame)
            return frame[node.slot]

        return Translated(keep, 1 + steps)

    def _conditional(self, node: Conditional) -> Translated:
        (test, testing), (then, one), (otherwise, other) = map(self.translate, (node.test, node.then, node.otherwise))
        return Translated(
            lambda scene, frame: (then if test(scene, frame) else otherwise)(scene, frame), testing + max(one, other)
        )

    def _match(self, node: Match) -> Translated:
        """A table may be long, and few of its rows are wanted."""
        key, steps = self.translate(node.key)
        by_word = {word: row.value for row in reversed(node.rows) for word in row.words}
        ranges = [(row.highest, row.value) for row in node.rows if row.highest is not None]
        limits = [highest for highest, _ in ranges]
        is_in_order = limits == sorted(limits)

        def match(scene: Any, frame: list[Any]) -> Any:
            found = key(scene, frame)
            if not ranges:
                return scene.value(by_word.get(found, node.otherwise), frame)
            left = ranges[bisect_left(limits, found) :] if is_in_order and isinstance(found, int) else ranges
            within = (value for highest, value in left if is_ahead(found, highest, highest=0))
            return scene.value(next(within, node.otherwise), frame)

        return Translated(match, 1 + steps + len(ranges) // 4)

    def _call(self, node: Call) -> Translated:
        """The table may have stopped reading the working since this line began."""
        (works, steps), number, empty = self._each(node.arguments), node.procedure, self._empty_slots
        return Translated(
            lambda scene, frame: scene.translator.procedure(number)(
                scene, [work(scene, frame) for work in works] + empty
            ),
            steps,
        )

    def _stated(self, node: Stated) -> Translated:
        (entry_of, otherwise), steps = self._each([node.entry, node.otherwise])
        field, is_dice = node.field, node.type == DICE

        def stated(scene: Any, frame: list[Any]) -> Any:
            entry = entry_of(scene, frame)
            holding = entry and entry.holding
            if not holding or field not in holding.fields:
                return otherwise(scene, frame)
            scene.looked_at.add(entry.holder.name)
            if not is_dice:
                return holding.fields[field]
            return self._formula(holding.fields[field], entry.name)(scene, scene.frame(entry.holder, None))

        return Translated(stated, steps)

    def _formula(self, text: str, source: str) -> Work:
        if (text, source) not in self._formulas:
            self._formulas[text, source] = self.translate(expanded(self.book, text, source)).work
        return self._formulas[text, source]

    def _procedure(self, number: int) -> Work:
        """Most are only a sum, perhaps after a `let` or two, and need none of the interpreter."""
        body, blank = self.book.procedures[number].body, self.book.procedures[number].blank

        def run(scene: Any, frame: list[Any]) -> Any:
            line = scene.line
            answered = scene.run(body, frame)
            scene.line = line
            return blank if answered is None or answered[0] is None else answered[0]

        match body:
            case (*lets, Answer(value=value, line=at)) if value and all(isinstance(let, Let) for let in lets):
                kept = (Keep(let.slot, let.value) for let in lets if isinstance(let, Let))
                (*before, answer_of), steps = self._each([*kept, value])
            case _:
                return run

        def work_out(scene: Any, frame: list[Any]) -> Any:
            line, scene.line = scene.line, at
            scene.work(steps)
            for work in before:
                work(scene, frame)
            answer = answer_of(scene, frame)
            scene.line = line
            return blank if answer is None else answer

        return work_out


class Quiet(Telling):
    """For a table that only counts outcomes. Numbers are plain, apart from throws that it has left open."""

    def _as_a_value(self, variable: Variable) -> Callable[[Any, Fighter, Any], Any] | None:
        return None if variable.type in BLANKS else super()._as_a_value(variable)

    def _apply(self, node: Apply) -> Translated:
        name, operands = node.operation, node.operands
        if name == "labelled":
            return self.translate(operands[0])
        if name == "public" and not (self.book.reads_faces or self.book.reads_natural):
            return self._over(operands, _still_open)
        if name in QUIETLY:
            return self._on(operands[:1] if name == "called" else operands, QUIETLY[name])
        return super()._apply(node)

    def _call(self, node: Call) -> Translated:
        (works, steps), empty = self._each(node.arguments), self._empty_slots
        procedure = partial(self.procedure, node.procedure)
        match node.arguments:
            case [Local(slot=slot), Constant(value=None)]:
                return Translated(lambda scene, frame: procedure()(scene, [frame[slot], None, *empty]), steps)
        return Translated(
            lambda scene, frame: procedure()(scene, [work(scene, frame) for work in works] + empty), steps
        )


def _still_open(scene: Any, value: object) -> object:
    """A roll that is made public need not be settled yet, which spares the odds many branches. Among more fighters
    than two it may meet a roll of each, and those are too many to leave open together."""
    return QUIETLY["public"](value) if scene.fight.fighters[2:] else value


class Translators(NamedTuple):
    telling: Telling
    quiet: Telling

    @staticmethod
    def of(book: Book) -> "Translators":
        return Translators(Telling(book), Quiet(book))


def _own_number(variable: Variable, _: object, holder: Fighter, kept: int) -> Any:
    number, others = Sum(holder.name, **{variable.title: kept}), holder.borrowed.get(variable.key)
    return worked_out(kept, variable.title, number, *map(Sum, others)) if others else number


def _compared(comparison: Callable[..., bool], scene: Any, left: Any, right: Any) -> bool:
    scene.steps += len(scene.rolls.untold)
    scene.rolls.compare(left, right)
    return comparison(left, right)


def _counted(scene: Any, entry: Held | None) -> Any:
    if entry and entry.holder:
        scene.looked_at.add(entry.holder.name)
    return OPERATIONS["count"](entry)
