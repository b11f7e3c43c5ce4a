"""What is wrong with a rulebook, gathered so that its author is told everything at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from overseer.language.limits import MAX_FAULTS
from overseer.text.phrasing import listed
from overseer.text.words import fold


class Fault(Struct, frozen=True, order=True):
    """A `warning` is of something that can be played, and is probably not meant. Line 0 is the whole rulebook."""

    line: int
    message: str
    warning: bool = False

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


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
    return f"Line {line} of the rulebook"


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
