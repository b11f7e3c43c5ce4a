"""Arrays of zeros. The system hands over memory only as it is touched, so a large one may cost little."""

import mmap
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from overseer.lab import APART

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_WORD = 8
_SMALL = 10_000
_HUGE_PAGE = 2**21


def ints(count: int, *, busy: bool = False) -> Ints:
    """Much of a `busy` one is touched even by small work, which is several times quicker with Linux's huge pages."""
    if count < _SMALL or not hasattr(mmap, "MADV_HUGEPAGE"):
        return np.zeros(count + 2 * APART, np.int64)[APART:-APART]
    memory = mmap.mmap(-1, _WORD * int(count) + 2 * _HUGE_PAGE, access=mmap.ACCESS_COPY)
    if busy:
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    words = np.frombuffer(memory, np.int64)
    to_a_page = -words.ctypes.data % _HUGE_PAGE // _WORD
    return words[to_a_page:][:count]


def floats(count: int, *, busy: bool = False) -> Floats:
    return ints(count, busy=busy).view(np.float64)
