"""The lab's own hot loops are plain Python, which is turned into machine code when it is first wanted."""

from overseer.lab.loops.record import Floats, Ints, Record, Routine, floats, ints

__all__ = ["Floats", "Ints", "Record", "Routine", "floats", "ints"]
