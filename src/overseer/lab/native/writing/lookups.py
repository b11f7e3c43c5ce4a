"""Any Python function of a few values, as a table of its results for all that they may be."""

from collections.abc import Callable, Mapping
from itertools import product
from math import prod
from typing import Any

from overseer.lab.native import Uncompiled
from overseer.lab.native.writing.arithmetic import one_if, pick, same
from overseer.lab.native.writing.module import TOO_LARGE
from overseer.lab.native.writing.values import (
    ANY_NUMBER,
    EITHER,
    Domain,
    domain_of,
    highest,
    is_known,
    kind_of,
    lowest,
    union,
    zipped,
)

MAX_ROWS = 20_000


def tabulated(function: Callable[..., Any], *operands: Any) -> Any:
    operands = tuple(each if is_known(each) else each.code.decided(each) for each in operands)
    runs = [each for each in operands if not is_known(each)]
    if not runs:
        return function(*operands)
    if prod(len(each.domain) for each in runs) > MAX_ROWS:
        raise Uncompiled(TOO_LARGE)
    results = [function(*row) for row in product(*map(domain_of, operands))]
    if all(result == results[0] for result in results):
        return results[0]
    key, *others = runs
    if others:
        key = 0
        for run in runs:
            key = key * len(run.domain) + _looked_up(run, {each: place for place, each in enumerate(run.domain)})
    return zipped(lambda *column: _looked_up(key, dict(zip(key.domain, column, strict=True))), *results)


def _looked_up(key: Any, rows: Mapping[Any, Any]) -> Any:
    """By a comparison or a sum, where either would do."""
    code, results = key.code, list(rows.values())
    domain = union(list(map(domain_of, results)))
    if len(domain) == 1:
        return domain[0]
    if kind_of(key.domain) is bool:
        return pick(key, rows[True], rows[False])
    coded = {code.code_of(each): code.code_of(result) for each, result in rows.items()}
    first, last = min(coded), max(coded)
    number = key.as_one_of(range(first, last + 1))
    step = (coded[last] - coded[first]) // (last - first)
    if kind_of(domain) is not bool and all(coded[each] == coded[first] + step * (each - first) for each in coded):
        return (number * step + (coded[first] - step * first)).as_one_of(domain)
    if len(distinct := dict.fromkeys(results)) == 2:
        odd, usual = sorted(distinct, key=results.count)
        if results.count(odd) == 1:
            return pick(same(key, list(rows)[results.index(odd)]), odd, usual)
    length = padded(last - first + 1)
    table = code.table([coded.get(first + each, coded[first]) for each in range(length)])
    place = element(code, table, number - first, length)
    return from_word(code.pure(f"load i64, ptr {place}", word_domain(domain)), domain)


def element(code: Any, array: str, index: Any, length: int) -> str:
    """A pointer into an array of words. Whatever the index, it is not past either end."""
    first, last = (min(max(end, 0), length - 1) for end in (lowest(index), highest(index)))
    start = code.pure(f"getelementptr inbounds i64, ptr {array}, i64 {first}", ANY_NUMBER).name if first else array
    if first == last:
        return str(start)
    offset, mask = (index - first).name, padded(last - first + 1) - 1
    if first + mask < length:
        further = code.pure(f"and i64 {offset}, {mask}", ANY_NUMBER)
    else:
        further = code.pure(f"call i64 @llvm.umin.i64(i64 {offset}, i64 {last - first})", ANY_NUMBER)
    return str(code.pure(f"getelementptr inbounds i64, ptr {start}, i64 {further.name}", ANY_NUMBER).name)


def padded(length: int) -> int:
    """An array of this length is the quickest to keep within."""
    return 1 << (length - 1).bit_length()


def word_domain(domain: Domain) -> Domain:
    return range(2) if kind_of(domain) is bool else domain


def as_word(value: Any) -> Any:
    """In memory, a flag is a number."""
    return one_if(value) if kind_of(domain_of(value)) is bool else value


def from_word(word: Any, domain: Domain) -> Any:
    if is_known(word):
        return bool(word) if kind_of(domain) is bool else word
    return word.code.pure(f"icmp ne i64 {word.name}, 0", EITHER) if kind_of(domain) is bool else word
