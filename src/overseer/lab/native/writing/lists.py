"""Lists whose members may be known only as the fight runs. A short one is gone through here, member by member."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count as numbers
from typing import Any, NamedTuple

from overseer.lab.native.writing.arithmetic import one_if, pick, same, some
from overseer.lab.native.writing.blocks import UNKNOWN, Label
from overseer.lab.native.writing.code import Code, Variable
from overseer.lab.native.writing.lookups import as_word, element, from_word, padded, tabulated, word_domain
from overseer.lab.native.writing.values import (
    Domain,
    Flag,
    Number,
    domain_of,
    highest,
    is_known,
    narrowed,
    union,
    zipped,
)

FEW = 6


class Few(NamedTuple):
    """All who may be in it, in order, each with whether they are."""

    candidates: tuple[tuple[Any, Flag], ...]

    @staticmethod
    def these(members: Iterable[Any]) -> "Few":
        return Few(tuple((member, True) for member in members))


class Many:
    """Kept on the stack, in one array for each part of a member. Whatever is read must first have been put."""

    def __init__(self, code: Code, room: int) -> None:
        self.code, self.room = code, max(room, 1)
        self.length = Variable(code, 0, range(room + 1))
        self._size = padded(self.room + 1)
        self._shape: Any = None
        self._parts: list[tuple[str, Domain]] = []

    def append(self, member: Any, if_: Flag = True) -> None:
        self.put(self.length.get(), member)
        self.length.set(self.length.get() + one_if(if_))

    def put(self, index: Number, member: Any) -> None:
        code, places, self._shape = self.code, numbers(), member

        def store(part: Any) -> None:
            if (place := next(places)) == len(self._parts):
                self._parts.append((code.array(self._size), domain_of(part)))
            array, domain = self._parts[place]
            self._parts[place] = array, union([domain, domain_of(part)])
            code.emit(f"store i64 {code.operand(as_word(part))}, ptr {element(code, array, index, self._size)}")
            code.forget(array, index)
            code.path.memory[array, index] = part

        zipped(store, member)

    def at(self, index: Number) -> Any:
        code, parts = self.code, iter(self._parts)

        def load(_: Any) -> Any:
            array, domain = next(parts)
            if (part := domain[0] if len(domain) == 1 else code.recall(array, index)) is not UNKNOWN:
                return part
            word = code.emit(f"load i64, ptr {element(code, array, index, self._size)}", word_domain(domain))
            return from_word(word, domain)

        return zipped(load, self._shape)

    def pop(self, index: Number) -> Any:
        member, last = self.at(index), self.length.get() - 1
        later = narrowed(last - index, range(self.room))
        self.code.repeat(later, lambda on: self.put(index + on, self.at(index + on + 1)))
        self.length.set(last)
        return member

    def keep(self, test: Callable[[Any], Flag]) -> None:
        before = self.length.get()
        self.length.set(0)
        self.code.repeat(before, lambda index: self.append(member := self.at(index), test(member)))

    def spelled_out(self) -> "Listing":
        """As a `Few`, if it is known to be short."""
        length = self.length.get()
        return Few.these(map(self.at, range(length))) if is_known(length) and length <= FEW else self


Listing = Few | Many


def room_in(listing: Listing) -> int:
    return len(listing.candidates) if isinstance(listing, Few) else highest(listing.length.get())


def length(listing: Listing) -> Number:
    return sum(one_if(is_in) for _, is_in in listing.candidates) if isinstance(listing, Few) else listing.length.get()


def stored(code: Code, listing: Listing) -> Many:
    if isinstance(listing, Many):
        return listing
    many = Many(code, room_in(listing))
    for member, is_in in listing.candidates:
        many.append(member, is_in)
    return many


def for_each(code: Code, listing: Listing, body: Callable[[Any], object], unrolled: int = FEW) -> None:
    """`body` is written once for each candidate if there are no more than `unrolled`, and otherwise once for all."""
    if isinstance(listing, Many):
        times = listing.length.get()
        code.repeat(times, lambda index: body(listing.at(index)), unrolled if is_known(times) else 1)
        return
    waiting = [(member, is_in) for member, is_in in listing.candidates if code.decided(is_in) is not False]
    while waiting and (code.is_rehearsing or len(waiting) <= unrolled):
        member, is_in = waiting.pop(0)
        with code.block() as passed_over:
            code.leave_unless(is_in, passed_over)
            body(member)
    if any(is_in is not True or isinstance(member, tuple) or not is_known(member) for member, is_in in waiting):
        for_each(code, stored(code, Few(tuple(waiting))), body, unrolled=1)
    elif waiting:
        code.repeat(len(waiting), lambda index: body(tabulated(lambda place: waiting[place][0], index)))


def sifted(code: Code, listing: Listing, sift: Callable[[Any], tuple[Any, Flag]], unrolled: int = FEW) -> Listing:
    """`sift` says what each member becomes, and whether it stays. It is not run for a candidate who is not in."""
    if isinstance(listing, Many) or (room_in(listing) > unrolled and not code.is_rehearsing):
        many = Many(code, room_in(listing))
        for_each(code, listing, lambda member: _keep(many, *sift(member)), unrolled=1)
        return many
    kept = (_sifted_if(code, is_in, sift, member) for member, is_in in listing.candidates)
    return Few(tuple((member, stays) for member, stays in kept if stays is not False))


def _keep(many: Many, member: Any, stays: Flag) -> None:
    if stays is not False:
        many.append(member, stays)


def _sifted_if(code: Code, is_in: Flag, sift: Callable[[Any], tuple[Any, Flag]], member: Any) -> tuple[Any, Flag]:
    """What a candidate who is not in becomes is never looked at, so it may as well be like what they might have."""
    if is_known(is_in := code.decided(is_in)):
        return sift(member) if is_in else (None, False)
    made: list[Any] = []

    def run() -> Any:
        made[:] = sift(member)
        return tuple(made)

    def stand_in() -> Any:
        return zipped(lambda part: part if part is member else domain_of(part)[0], tuple(made) or (None, False))

    becomes, stays = code.when(is_in, run, stand_in)
    return becomes, is_in & stays


def filtered(code: Code, listing: Listing, test: Callable[[Any], Flag], unrolled: int = FEW) -> Listing:
    return sifted(code, listing, lambda member: (member, test(member)), unrolled)


def mapped(code: Code, listing: Listing, change: Callable[[Any], Any], unrolled: int = FEW) -> Listing:
    return sifted(code, listing, lambda member: (change(member), True), unrolled)


def folded(code: Code, listing: Listing, start: Any, fold: Callable[[Any, Any], Any], domain: Any = None) -> Any:
    """`fold` must only work a value out, since it may be run for a candidate who is not in, to save a branch."""
    if isinstance(listing, Few):
        for member, is_in in listing.candidates:
            start = pick(is_in, fold(start, member), start)
        return start
    so_far = Variable(code, start, domain)
    for_each(code, listing, lambda member: so_far.set(fold(so_far.get(), member)))
    return so_far.last()


def count(code: Code, listing: Listing, test: Callable[[Any], Flag]) -> Number:
    if isinstance(listing, Few):
        return sum(one_if(is_in & test(member)) for member, is_in in listing.candidates)
    return folded(code, listing, 0, lambda so_far, member: so_far + one_if(test(member)), range(listing.room + 1))


def member_at(code: Code, listing: Listing, index: Number, otherwise: Any = None) -> Any:
    if isinstance(listing, Many):
        is_there = index < listing.length.get()
        return code.when(is_there, lambda: listing.at(index), lambda: otherwise)
    place = 0
    for member, is_in in listing.candidates:
        otherwise, place = pick(is_in & same(place, index), member, otherwise), place + one_if(is_in)
    return otherwise


def ranked(code: Code, listing: Listing) -> Listing:
    """Sort pairs of some keys and a member, highest keys first. Those who tie keep their order."""
    if room_in(listing) < 2:
        return listing
    if isinstance(listing, Few) and all(is_known(key) for (keys, _), _ in listing.candidates for key in keys):
        return Few(tuple(sorted(listing.candidates, key=lambda each: each[0][0], reverse=True)))
    result = Many(code, room_in(listing))
    if isinstance(listing, Many) or room_in(listing) > FEW:
        for_each(code, listing, partial(_insert, result), unrolled=1)
        return result
    numbered = Few(tuple(((-at, pair), is_in) for at, (pair, is_in) in enumerate(listing.candidates)))
    for (number, pair), is_in in numbered.candidates:
        place = count(code, numbered, partial(_comes_before, (*pair[0], number)))
        result.put(pick(is_in, place, result.room), pair)
    result.length.set(length(listing))
    return result


def _comes_before(keys: tuple[Number, ...], other: Any) -> Flag:
    return is_ahead((*other[1][0], other[0]), keys)


def _insert(into: Many, pair: Any) -> None:
    code, place = into.code, Variable(into.code, into.length.get(), range(into.room))

    def move_ahead(end: Label) -> None:
        code.leave_unless(place.get() > 0, end)
        code.leave_unless(is_ahead(pair[0], (other := into.at(place.get() - 1))[0]), end)
        into.put(place.get(), other)
        place.set(place.get() - 1)

    into.append(pair)
    code.loop(move_ahead, [place])
    into.put(place.last(), pair)


def is_ahead(keys: tuple[Number, ...], others: tuple[Number, ...]) -> Flag:
    ahead = False
    for key, other in reversed(list(zip(keys, others, strict=True))):
        if key is not other:
            ahead = (key >= other) if ahead is True else (key > other) | (ahead is not False and ahead & (key >= other))
    return ahead


def is_any(listing: Listing) -> Flag:
    return some(is_in for _, is_in in listing.candidates) if isinstance(listing, Few) else listing.length.get() > 0
