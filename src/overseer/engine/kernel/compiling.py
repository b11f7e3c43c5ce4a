"""Compiling with numba, into a cache that any edit to the sources leaves behind.

numba's own cache looks only at the file of the function that it compiles, so it would run an old rule from another.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

from overseer.engine.fighter import Status

C = TypeVar("C", bound=Callable[..., Any])
_NO_ALLOCATION: dict[str, Any] = {"_nrt": False}  # Without it, numba counts references to each array at each call.

carray: Any = vars(numba)["carray"]
"""The record at an address, as `carray(address, 1, dtype)[0]`."""


def compiled(function: C) -> C:
    """A part of a kernel. It cannot allocate."""
    return register_jitable(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)


def inlined(function: C) -> C:
    """A part of a kernel that is small, or is run on every turn."""
    return register_jitable(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, forceinline=True)(function)


def entry(function: Callable[[Any], None]) -> Callable[..., None]:
    """A kernel's `play`, as a C function: one compiled driver can then call any game's."""
    with _cache_for(function):
        made = numba.cfunc("void(voidptr)", cache=True, error_model="numpy")(function)
    _kept.append(made)
    return cast(Callable[..., None], made.ctypes)


def driver(function: C) -> C:
    """A loop that is called from Python. It lets go of the GIL, so plain threads run it on every core.

    It cannot allocate either, so its caller hands it every array."""
    with _cache_for(function):
        return cast(C, numba.njit(cache=True, nogil=True, error_model="numpy", **_NO_ALLOCATION)(function))


_kept: list[object] = []  # A C function lives only as long as the object that compiled it.


@contextmanager
def _cache_for(function: Callable[..., Any]) -> Iterator[None]:
    """Compiled code draws only on its own folder, this one, and the order of the statuses."""
    folders = Path(function.__code__.co_filename).parent, Path(__file__).parent
    files = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    sources = sha256(b"".join([*map(Path.read_bytes, files), *map(str.encode, Status)]))
    config: Any = numba.config
    before = config.CACHE_DIR
    cache = before or user_cache_path("overseer", appauthor=False)
    config.CACHE_DIR = os.fspath(Path(cache, "kernels", sources.hexdigest()[:16]))
    try:
        yield
    finally:
        config.CACHE_DIR = before
