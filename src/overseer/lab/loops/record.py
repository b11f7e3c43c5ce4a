"""Data that Python and machine code share."""

from ctypes import c_void_p, cast
from typing import Any, Protocol, dataclass_transform, get_type_hints

import numpy as np

from overseer.lab.loops.arrays import Ints, ints


class Routine(Protocol):
    """Machine code from elsewhere, as a `ctypes` function that takes two addresses."""

    def __call__(self, state: Ints, extra: Any, /) -> int: ...


class _Number:
    """A whole number that lives in its record's words, where machine code may change it."""

    def __init__(self, at: int) -> None:
        self.at = at

    def __get__(self, record: "Record", _: type) -> int:
        return int(record.words[self.at])

    def __set__(self, record: "Record", number: int) -> None:
        record.words[self.at] = number


@dataclass_transform(kw_only_default=True)
class Record:
    """A subclass annotates its fields: `int`, `Ints`, `Floats`, `Routine` or another record. Only an `int` can be
    set again, or be left out. Its methods keep to the little Python that `lowering` knows.
    """

    def __init_subclass__(cls) -> None:
        for at, (name, kind) in enumerate(get_type_hints(cls).items()):
            if kind is int:
                setattr(cls, name, _Number(at))

    def __init__(self, **fields: Any) -> None:
        self.words = ints(len(names := type(self).__annotations__))
        self.words[:] = [_word(fields.get(name, 0)) for name in names]
        vars(self).update(fields)

    @property
    def address(self) -> int:
        return self.words.ctypes.data


def _word(field: Any) -> int:
    if isinstance(field, int):
        return field
    if isinstance(field, np.ndarray):
        assert field.flags.c_contiguous
        return field.ctypes.data
    if isinstance(field, Record):
        return field.address
    return cast(field, c_void_p).value or 0 if callable(field) else int(field)
