"""Running a record's methods as machine code."""

from collections.abc import Callable
from functools import cache
from typing import Any

from overseer.lab.loops.lowering import Method, lowered
from overseer.lab.native.machine import Effort, Machine


@cache
def machine_code(method: Method) -> Callable[[Any], int]:
    """It is given the record, as the method would be, and lets other threads run meanwhile."""
    function = Machine(lowered([method]), Effort.FULL).function(method.__qualname__)
    return lambda record: function(record.address, None)
