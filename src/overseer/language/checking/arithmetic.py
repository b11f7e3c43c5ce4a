"""Sums and dice, from parts that have been checked."""

import re
from collections.abc import Sequence
from itertools import product

from overseer.dice import Dice
from overseer.dice.term import MAX_DICE, MAX_SIDES
from overseer.language.checking.names import NO_ANSWER, Typed
from overseer.language.checking.scope import Scope
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_RESULT
from overseer.language.tree import DICE, FIGHTER, FLAG, NUMBER, Apply, Constant, Local, Read, Throw, Value, parts
from overseer.refusal import Refusal

Span = tuple[int, int] | None


def constant(number: int) -> Typed:
    return Typed(Constant(number), NUMBER, (number, number))


def as_number(scope: Scope, value: Typed) -> Typed:
    """Dice are thrown, and a counted entry gives its count."""
    if value.type == NUMBER:
        return value
    if value.type == DICE:
        return thrown(scope, value)
    if value.kind and scope.names.book.kinds[value.kind].counted:
        return Typed(Apply("count", (value.node,)), NUMBER)
    fields = [field.title for field in scope.names.fields.get(value.kind, {}).values()]
    advice = {
        FIGHTER: "Say which of their numbers, as in “target's Health”.",
        FLAG: "To count it, write “1 if … otherwise 0”.",
        NO_ANSWER: "Give the rule an “answer” line.",
    }.get(value.type, f"Say which of its numbers, as in “{value.kind}'s {fields[0]}”." if fields else "")
    raise Mistake(f"A number is needed here, and this is {value.type}. {advice}".strip())


def thrown(scope: Scope, dice: Typed, modifiers: Sequence[Typed] = (), rest: Sequence[Typed] = ()) -> Typed:
    """Dice from someone's sheet are thrown by them."""
    scope.act("This rolls dice")
    bare = dice.node
    while isinstance(bare, Apply) and bare.operation not in ("dice", "plus"):
        bare = bare.operands[0]
    roller = bare.holder if isinstance(bare, Read) and isinstance(bare.holder, Local) else scope.roller or scope.owner
    node = Throw(roller, dice.node, scope.purpose, _nodes(modifiers), _nodes(rest), is_calm=not dice.rolled)
    return Typed(node, NUMBER, _added([dice, *modifiers, *rest]), rolled=True)


def unthrown(value: Typed, what: str) -> Typed:
    """Dice with whatever is added to them, or a number alone, for a field that holds dice."""
    node = value.node
    if value.type == DICE and not value.rolled:
        return value
    if isinstance(node, Throw) and node.is_calm and not node.rest:
        return Typed(Apply("plus", (node.dice, Apply("+", node.modifiers))), DICE)
    if value.type == NUMBER and not any(isinstance(part, Throw) for part in parts(node)):
        return Typed(Apply("plus", (Constant(None), node)), DICE)
    raise Mistake(f"{what} holds one set of dice, and anything that is added to them, as in: 2d6 + 3")


def summed(terms: Sequence[Typed]) -> Typed:
    rolled, is_scaled = any(term.rolled for term in terms), any(term.scaled for term in terms)
    return Typed(Apply("+", _nodes(terms)), NUMBER, _added(terms), rolled=rolled, scaled=is_scaled and not rolled)


def with_its_dice(number: Typed) -> Value:
    if number.scaled:
        raise Mistake("Once a roll is multiplied or divided, its dice are lost. Name the roll first, with a “let”.")
    return number.node


def scaled(operation: str, left: Typed, right: Typed, span: Span = None) -> Typed:
    had_dice = any(each.rolled or each.scaled for each in (left, right))
    return Typed(Apply(operation, _nodes([left, right])), NUMBER, span, scaled=had_dice)


def negated(number: Typed) -> Typed:
    if isinstance(number.node, Constant) and number.span:
        return constant(-number.span[0])
    return Typed(Apply("-", (number.node,)), NUMBER, number.span and (-number.span[1], -number.span[0]))


def multiplied(left: Typed, right: Typed) -> Typed:
    corners = [a * b for a, b in product(left.span, right.span)] if left.span and right.span else []
    is_known = corners and max(map(abs, corners)) <= MAX_RESULT
    return scaled("*", left, right, (min(corners), max(corners)) if is_known else None)


def divided(left: Typed, right: Typed, rounded: str | None) -> Typed:
    if right.span == (0, 0):
        raise Mistake("This divides by 0.")
    return scaled("/ up" if rounded == "up" else "/", left, right)


def sized_dice(count: Typed, sides: Typed) -> Typed:
    _check_within(count, MAX_DICE, "dice at once")
    _check_within(sides, MAX_SIDES, "sides")
    span = (count.span[0], count.span[1] * sides.span[1]) if count.span and sides.span else None
    return Typed(Apply("dice", _nodes([count, sides])), DICE, span)


def written_dice(count: Typed, written: str) -> Typed:
    """`written` is all but the count: `d6`, `d6!`, `d20kh1`, `dF` or `d{0, 0, 1, 2}`."""
    die = _one_die(written)
    dice = sized_dice(count, constant(die.sides))
    if die.marks:
        dice = Typed(Apply("marked", (dice.node, *map(Constant, die.marks))), DICE)
    if die.explode:
        dice = modified("exploding", dice)
    keeping = "keeping highest" if die.keep > 0 else "keeping lowest"
    return modified(keeping, dice, constant(abs(die.keep))) if die.keep else dice


def _one_die(written: str) -> Dice:
    try:
        if written[1] != "{":
            return Dice.read(f"{MAX_DICE}{written}")
        faces = written[2:-1].split(",")
        if not all(re.fullmatch(r" *[+-]?[0-9]{1,4} *", face) for face in faces):
            raise Mistake("A die's own faces are whole numbers, as in d{0, 0, 1, 2}. For words, use a table.")
        return Dice(1, len(faces), marks=tuple(map(int, faces)))
    except (Refusal, ValueError) as refusal:
        raise Mistake(str(refusal).replace(f"{MAX_DICE}d", "d")) from None


def modified(how: str, dice: Typed, *numbers: Typed) -> Typed:
    if dice.type != DICE:
        advice = "A let, a field or a table has thrown its dice already, so write it there."
        raise Mistake(
            f"“{how}” must come straight after dice or a stat that holds them, not after {dice.type}. {advice}"
        )
    return Typed(Apply(how, _nodes([dice, *numbers])), DICE)


def _check_within(number: Typed, limit: int, what: str) -> None:
    if number.span and number.span[1] > limit:
        raise Mistake(f"That can be {number.span[1]:,}, which is past the limit of {limit:,} {what}.")


def _nodes(values: Sequence[Typed]) -> tuple[Value, ...]:
    return tuple(value.node for value in values)


def _added(terms: Sequence[Typed]) -> Span:
    spans = [term.span for term in terms if term.span]
    return (sum(span[0] for span in spans), sum(span[1] for span in spans)) if len(spans) == len(terms) else None
