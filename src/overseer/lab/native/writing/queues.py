"""Lists that outlast a step, and so are kept in the state."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from overseer.lab.native.writing.arithmetic import one_if, pick, same
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import FEW, Listing, Many, for_each, length
from overseer.lab.native.writing.state import Cell, Column, State
from overseer.lab.native.writing.values import Domain, Flag, Number, domain_of, kind_of, narrowed, union

NO_ROOM = 2
"""Why a function has given up, if a list was full."""

_NUMBERS = range(-(10**9), 10**9 + 1)


class Queue:
    """Its members are in the cells of `column`, by their places. Cells that are not in use are blank."""

    def __init__(self, state: State, column: Column, room: int) -> None:
        self.state, self.column, self.room = state, column, room
        self._length = length_of(column)

    @staticmethod
    def cells(column: Column, members: Sequence[Any]) -> Iterator[tuple[Cell, Any]]:
        yield (length_of(column), None), len(members)
        for place, member in enumerate(members):
            yield (column, place), member

    @property
    def length(self) -> Number:
        return narrowed(self.state.read(self._length), range(self.room + 1))

    def allow(self, members: Any) -> None:
        """Any number of them, in any place. For records, `members` has the domain of each part."""
        self.state.allow((self._length, None), range(self.room + 1))
        is_of_records = isinstance(self.column.blank, tuple)
        for column, domain in (
            zip(self.column.parts, members, strict=True) if is_of_records else [(self.column, members)]
        ):
            for place in range(self.room):
                self.state.allow((column, place), domain)

    def members(self, part: Column) -> Domain:
        """All that a part may be. Whatever can be in the queue can come to be first."""
        return self.state.domain((part, 0))

    def listed(self) -> Listing:
        """As they would be popped."""
        members, last = Many(self.state.code, self.room), self.length - 1
        self.state.code.repeat(self.length, lambda back: members.append(self.at(last - back)))
        return members.spelled_out()

    def count(self, test: Callable[[Any], Flag]) -> Number:
        """`test` must fail for a blank."""
        return sum(one_if(test(self.at(place))) for place in range(self.room))

    def clear(self) -> None:
        self.state.code.repeat(self.length, lambda place: self.put(place, self.column.blank), unrolled=FEW)
        self._resize(0)

    def at(self, place: Number) -> Any:
        return self.state.read(self.column, narrowed(place, range(self.room)))

    def put(self, place: Number, member: Any) -> None:
        self.state.write(self.column, narrowed(place, range(self.room)), member)

    def insert(self, place: Number, member: Any) -> None:
        code, length = self.state.code, self.length
        code.give_up_if(length >= self.room, NO_ROOM)
        self._allow_for(member)
        if place is not length:
            later = narrowed(length - place, range(self.room))
            code.repeat(later, lambda back: self.put(length - back, self.at(length - back - 1)))
        self.put(place, member)
        self._resize(length + 1)

    def append(self, member: Any) -> None:
        self.insert(self.length, member)

    def fill(self, members: Listing) -> None:
        """An empty queue, so that they are popped in this order."""
        code, total = self.state.code, length(members)
        code.give_up_if(total > self.room, NO_ROOM)
        place = Variable(code, total, range(self.room + 1))

        def put(member: Any) -> None:
            self._allow_for(member)
            place.set(place.get() - 1)
            self.put(place.get(), member)

        for_each(code, members, put)
        place.last()
        self._resize(total)

    def copy(self, other: "Queue", test: Callable[[Any], Flag] = lambda _: True) -> None:
        """Those of its members that pass, in place of any here."""
        length = Variable(self.state.code, 0, range(self.room + 1))

        def copy_one(place: Number) -> None:
            self.put(length.get(), member := other.at(place))
            length.set(length.get() + one_if(test(member)))

        self.state.code.repeat(other.length, copy_one, FEW)
        self.state.code.when(length.get() < other.length, lambda: self.put(length.get(), self.column.blank))
        self._resize(length.last())

    def index(self, test: Callable[[Any], Flag]) -> Number:
        """The place of the first that passes or, if none does, the length."""
        code, length = self.state.code, self.length
        with code.block() as found:
            code.repeat(length, lambda place: code.leave_if(test(self.at(place)), found, place), unrolled=2)
            code.jump(found, length)
        return found.value

    def pop(self) -> Any:
        """The last, of which there must be one."""
        last = self.length - 1
        member = self.at(last)
        self.put(last, self.column.blank)
        self._resize(last)
        return member

    def remove(self, place: Number) -> None:
        later = narrowed(self.length - place - 1, range(self.room))
        self.state.code.repeat(later, lambda on: self.put(place + on, self.at(place + on + 1)))
        self.pop()

    def remove_each(self, test: Callable[[Any], Flag], then: Callable[[Any], object] = lambda _: None) -> None:
        """Take out the members that pass, from first to last, and call `then` on each once it is out."""
        code = self.state.code
        if self.length == 0:
            return
        place = Variable(code, 0, range(self.room + 1))

        def take_out(member: Any) -> None:
            self.remove(place.get())
            then(member)

        def look_at_next(end: Any) -> None:
            code.leave_unless(place.get() < self.length, end)
            member = self.at(place.get())
            code.when(test(member), lambda: take_out(member), lambda: place.set(place.get() + 1))

        code.loop(look_at_next, [place])
        place.last()

    def discard(self, member: Any) -> None:
        """It is there once at most. A short queue is moved up with no branch, and so can stay in registers."""
        if self.room > FEW:
            return self.remove_each(partial(same, member))
        members, is_found = [*map(self.at, range(self.room)), self.column.blank], False
        for place in range(self.room):
            is_found |= same(members[place], member)
            self.put(place, pick(is_found, members[place + 1], members[place]))
        return self._resize(self.length - one_if(is_found))

    def _allow_for(self, member: Any) -> None:
        """It is allowed for at once in every place, and its numbers at any size, which saves passes."""

        def any_like(part: Any) -> Domain:
            return union([domain_of(part), _NUMBERS]) if kind_of(domain_of(part)) is int else domain_of(part)

        if not self.state.code.is_rehearsing:
            self.allow(list(map(any_like, member)) if isinstance(member, tuple) else domain_of(member))

    def _resize(self, length: Number) -> None:
        self.state.allow((self._length, None), range(self.room + 1))
        self.state.write(self._length, None, narrowed(length, range(self.room + 1)))


def length_of(column: Column) -> Column:
    return type(column)(f"the length of {column}", 0)
