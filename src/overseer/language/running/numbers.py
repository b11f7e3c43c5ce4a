"""Arithmetic that keeps its working, and knows whose numbers went into it. A plain `int` is nobody's."""

from collections.abc import Callable

from overseer.engine import Secret, Sum
from overseer.language.limits import MAX_RESULT

Number = int | Sum

_FAR = 1_000_000 * MAX_RESULT
_MOST_TERMS = 40


class PastALimit(Exception):
    """The message completes “Line 3 of the rulebook …”."""


def total(number: Number) -> int:
    return number if isinstance(number, int) else number.total


def as_sum(number: Number) -> Sum:
    return Sum("", **{"": number}) if isinstance(number, int) else number


def added(*terms: Number) -> Number:
    plain = checked(sum(term for term in terms if isinstance(term, int)))
    sums = [term for term in terms if not isinstance(term, int)]
    if not sums:
        return plain
    if plain:
        sums.insert(0 if isinstance(terms[0], int) else len(sums), as_sum(plain))
    whole = sum(sums[1:], sums[0])
    return whole if not sums[1:] or len(whole.terms) <= _MOST_TERMS else worked_out(whole.total, "in all", whole)


def worked_out(result: int, label: str, *sources: Number) -> Number:
    sums = [source for source in sources if isinstance(source, Sum)]
    return Sum.worked_out(checked(result), label, *sums) if sums else checked(result)


def formula(form: str, work: Callable[..., int], neutral: int | None = None) -> Callable[..., Number]:
    """An operation whose working is `form`, with its operands in place of the braces.

    A last operand that is `neutral` changes nothing, so the first keeps its own working, unless it has dice in it.
    """

    def operation(*operands: Number) -> Number:
        totals = list(map(total, operands))
        if all(isinstance(operand, int) for operand in operands):
            return checked(work(*totals))
        if totals[-1] == neutral and not as_sum(operands[0]).rolled:
            return resting_on(*operands)
        return worked_out(work(*totals), f"({form.format(*map(_brief, operands))})", *operands)

    return operation


def extreme(pick: Callable[..., Number], limit: str) -> Callable[..., Number]:
    """The least or the greatest, with its own working. If that is a plain number, it is called the `limit`."""

    def operation(*operands: Number) -> Number:
        picked = pick(operands, key=total)
        return worked_out(picked, f"({limit})", *operands) if isinstance(picked, int) else resting_on(picked, *operands)

    return operation


def resting_on(number: Number, *sources: Number) -> Number:
    """The same number with the same working, and as secret as any of the sources."""
    others = [Sum(owner) for source in sources for owner in as_sum(source).owners]
    return added(number, *(other for other in others if other.owners[0] not in as_sum(number).owners))


def name_of(number: Number) -> str:
    """Such as Might, if the number is just one term with a name."""
    labels = [label for label, _ in as_sum(number).terms]
    return labels[0] if len(labels) == 1 and not labels[0].startswith("(") and not as_sum(number).rolled else ""


def _brief(number: Number) -> str:
    return f"{str(total(number)).replace('-', '−')} {name_of(number)}".strip()


def is_ahead(left: Number, right: Number, lowest: int = -_FAR, highest: int = _FAR) -> bool:
    """Whether the first is ahead by that much. This leaves dice unsettled as far as it can, so odds branch less."""
    if not isinstance(right, int):
        return (as_sum(left) - right).reaches(lowest, highest)
    if isinstance(left, int):
        return lowest <= left - right <= highest
    return left.reaches(right + lowest, right + highest)


def shown(number: Number) -> Number | Secret:
    """As an event holds it. A total may be told only if each fighter in it has dice in it to hide behind."""
    if isinstance(number, int):
        return number
    owners = number.owners
    return number if set(owners) <= set(number.on_the_dice.owners) else Secret(owners[0], number)


def checked(number: int) -> int:
    if abs(number) > MAX_RESULT:
        raise PastALimit(f"makes a number past the limit of {MAX_RESULT:,}")
    return number
