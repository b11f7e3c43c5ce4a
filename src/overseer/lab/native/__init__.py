"""Compiling a trial of any rulebook to machine code, which plays the very fights that the interpreter would.

`running` goes through the rulebook as `language.running` does, file for file. Whatever it can work out now, from the
trial's sheets, rulings and orders, it does. For the rest it has `writing` write instructions. This module alone is
quick to import.
"""


class Uncompiled(Exception):
    """The trial is left to the interpreter. The message says why."""
