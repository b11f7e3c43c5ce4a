"""The lab's own hot loops are plain Python, which is turned into machine code when it is first wanted."""

from overseer.lab.loops.arrays import Floats, Ints, floats, ints
from overseer.lab.loops.record import Record, Routine

__all__ = ["Floats", "Ints", "Record", "Routine", "floats", "ints"]
