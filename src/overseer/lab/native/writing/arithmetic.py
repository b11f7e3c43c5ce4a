"""What values can do beyond their operators. None of it branches, and none of it can trap."""

import operator
from collections.abc import Iterable
from functools import partial, reduce
from typing import Any

from overseer.lab.native.writing.values import (
    EITHER,
    Flag,
    Number,
    domain_of,
    highest,
    implying,
    is_known,
    kind_of,
    lowest,
    narrowed,
    not_,
    type_of,
    union,
    zipped,
)


def every(flags: Iterable[Flag]) -> Flag:
    return reduce(operator.and_, flags, True)


def some(flags: Iterable[Flag]) -> Flag:
    return reduce(operator.or_, flags, False)


def same(left: Any, right: Any) -> Flag:
    if isinstance(left, tuple) or isinstance(right, tuple):
        return every(zipped(same, left, right))
    if is_known(left):
        if is_known(right):
            return left == right
        left, right = right, left
    if left is right:
        return True
    one, other = left.domain, domain_of(right)
    if kind_of(one) is not kind_of(other):
        return False
    if kind_of(one) is bool:
        return pick(left, right, not_(right))
    is_apart = one[-1] < other[0] or other[-1] < one[0] if kind_of(one) is int else set(one).isdisjoint(other)
    if is_apart:
        return False
    equal = left.code.pure(f"icmp eq i64 {left.name}, {left.code.operand(right)}", EITHER)
    return implying(equal, {True: [(left, right)]}) if is_known(right) else equal


def differs(left: Any, right: Any) -> Flag:
    return not_(same(left, right))


def pick(flag: Flag, then: Any, otherwise: Any) -> Any:
    if is_known(flag) or is_known(flag := flag.code.decided(flag)):
        return then if flag else otherwise
    return zipped(partial(_selected, flag), then, otherwise)


def _selected(flag: Flag, then: Any, otherwise: Any) -> Any:
    if then == otherwise:
        return then
    domain, operand = union([domain_of(then), domain_of(otherwise)]), flag.code.operand
    if kind_of(domain) is bool and (is_known(then) or is_known(otherwise)):
        return (flag & then) | (not_(flag) & otherwise)
    type_ = type_of(domain)
    return flag.code.pure(f"select i1 {flag.name}, {type_} {operand(then)}, {type_} {operand(otherwise)}", domain)


def one_if(flag: Flag) -> Number:
    return pick(flag, 1, 0)


def least(left: Number, right: Number) -> Number:
    if highest(left) <= lowest(right) or highest(right) <= lowest(left):
        return left if highest(left) <= lowest(right) else right
    smaller = pick(left < right, left, right)
    return narrowed(smaller, range(lowest(smaller), min(highest(left), highest(right)) + 1))


def most(left: Number, right: Number) -> Number:
    if highest(left) <= lowest(right) or highest(right) <= lowest(left):
        return right if highest(left) <= lowest(right) else left
    larger = pick(left > right, left, right)
    return narrowed(larger, range(max(lowest(left), lowest(right)), highest(larger) + 1))


def clamped(low: Number, number: Number, high: Number) -> Number:
    return most(low, least(number, high))


def size(number: Number) -> Number:
    return number if lowest(number) >= 0 else most(most(number, -number), 0)


def quotient(top: Number, bottom: Number) -> Number:
    """Rounded down, and 0 for a division by 0."""
    if is_known(top) and is_known(bottom):
        return top // bottom if bottom else 0
    code = bottom.code if is_known(top) else top.code
    top, divisor = pick(bottom < 0, -top, top) if lowest(bottom) < 0 else top, most(size(bottom), 1)
    corners = [a // b for a in (lowest(top), highest(top)) for b in (lowest(divisor), highest(divisor))]
    if lowest(top) < 0:
        top = pick(top < 0, top - divisor + 1, top)
    instruction = f"{'sdiv' if lowest(top) < 0 else 'udiv'} i64 {code.operand(top)}, {code.operand(divisor)}"
    return pick(same(bottom, 0), 0, code.pure(instruction, range(min(corners), max(corners) + 1)))


def remainder(top: Number, bottom: Number) -> Number:
    left = pick(same(bottom, 0), 0, top - quotient(top, bottom) * bottom)
    return narrowed(left, range(min(lowest(bottom) + 1, 0), max(highest(bottom), 1)))
