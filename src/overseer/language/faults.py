"""What is wrong with a rulebook and where, gathered so that its author is told everything at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from overseer.language.limits import MAX_FAULTS
from overseer.text.patterns import regex
from overseer.text.phrasing import listed
from overseer.text.words import fold

RULEBOOK, HOUSE_RULES = "the rulebook", "the house rules"
NEXT_FILE = "# ---- House rules ----"
"""In a text that is made of several files, the line before each but the first."""

_CITED_LINE = regex(r'“[^”]*”|"[^"]*"|\b(?P<line>[Ll]ine) (?P<number>\d+)\b(?! of )')


class Fault(Struct, frozen=True, order=True):
    """A `warning` is of something that can be played, and is probably not meant. Line 0 is the whole rulebook.

    `file` is named only where there are several.
    """

    line: int
    message: str
    warning: bool = False
    file: str = ""

    @property
    def place(self) -> str:
        return f"Line {self.line} of {self.file}" if self.file else f"Line {self.line}"

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.line else self.message


class Places(Struct, frozen=True):
    """The files that one text is made of: the name of each, by how many lines come before it."""

    files: dict[int, str]

    @staticmethod
    def of(text: str) -> "Places":
        """For a text that has been kept, without the names of its files."""
        starts = [number for number, line in enumerate(text.split("\n"), 1) if line == NEXT_FILE]
        names = [f"part {part} of {HOUSE_RULES}" for part, _ in enumerate(starts, 1)] if starts[1:] else [HOUSE_RULES]
        return Places({0: RULEBOOK, **dict(zip(starts, names, strict=False))})

    def find(self, line: int) -> tuple[int, str]:
        """The line's number in its own file, and that file."""
        before = max((start for start in self.files if start < line), default=0)
        return line - before, self.files[before]

    def placed(self, fault: Fault) -> Fault:
        """With every line that it speaks of numbered as in its own file."""
        if len(self.files) == 1 or not fault.line:
            return fault
        line, file = self.find(fault.line)

        def cited(found: re.Match[str]) -> str:
            if not found["number"]:
                return found[0]
            number, other = self.find(int(found["number"]))
            return f"{found['line']} {number}" + ("" if other == file else f" of {other}")

        return replace(fault, line=line, file=file, message=_CITED_LINE.sub(cited, fault.message))


class Mistake(Exception):
    """The line in hand cannot be used. With no message, the cause has been reported on another line."""


class TooManyMistakes(Exception):
    """Nobody would read any more, and finding each one's mend is slow."""


class Faults:
    def __init__(self) -> None:
        self._found: dict[Fault, None] = {}
        self.line = 0
        self.mistakes = self._errors = 0

    def __iter__(self) -> Iterator[Fault]:
        return iter(sorted(self._found))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Work on a line. A `Mistake` is noted, and the work goes on after the block."""
        outer, self.line = self.line, line
        try:
            yield
        except Mistake as mistake:
            self.error(str(mistake))
        except RecursionError:
            self.error("This line is too deep within other lines and rules. Make it simpler.")
        finally:
            self.line = outer

    def error(self, message: str, line: int | None = None) -> None:
        self.mistakes += 1
        if message:
            self._found[Fault(self.line if line is None else line, message)] = None
            self._errors += 1
        if self._errors >= MAX_FAULTS:
            raise TooManyMistakes

    def warn(self, message: str, line: int | None = None) -> None:
        self._found[Fault(self.line if line is None else line, message, warning=True)] = None


def place_of(text: str, line: int) -> str:
    """How a sentence about a line of this rulebook starts."""
    number, file = Places.of(text).find(line)
    return f"Line {number} of {file}"


def nearest(typed: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # Only a mistake needs it.

    spelled = {fold(each): each for each in known}
    close = get_close_matches(fold(typed), spelled, n=1, cutoff=0.65)
    return spelled[close[0]] if close else None


def mend(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """The sentence that follows the report of an unknown name."""
    known = list(known)
    if close := nearest(typed, known):
        return f"Did you mean “{close}”?"
    return otherwise or f"It can be {listed(known[:12], 'or')}."
