"""Moving through a line of orders word by word, and finding names in it."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn, TypeVar

from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, one_slip

T = TypeVar("T")

FILLER = ("i", "i'll", "will", "my", "the", "a", "an", "on", "at", "to", "now", "just", "please")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
IN_WORDS = {word: number for number, word in enumerate(_NUMBERS, 1)}
_FILLER = regex(rf" ?(?:(?:{'|'.join(FILLER)})(?: |$))*")
_SEPARATORS = regex(r" ?(?:(?:[,;.!&()|/+>→…-]|:-?[)(]|:[a-z_]\w{1,31}:|[^\x00-\x7f\w]|then\b|and\b) ?)*")
_WORDS = regex(r"[^ ,;!&()|]+")
_NUMBER = regex(r" ?([+-]?) ?(\d{1,3}(?:,\d{3})+|\d+)(?![\w]|\.\d)")


class NotUnderstood(Refusal):
    pass


class Names:
    """An exact name wins, then a unique beginning. Case, accents and a leading "the" or "@" do not count.

    A name that is `retired` is found only if it is given in full.
    """

    def __init__(self, names: Collection[str], retired: Collection[str] = ()) -> None:
        self.names = [name for name in names if name not in retired]
        self.spellings = {fold(name).removeprefix("the "): name for name in names}
        self.spellings |= {f"{mark}{fold(name)}": name for mark in ("@", "") for name in names}

    def starting(self, typed: str) -> str | None:
        if typed in self.spellings:
            return self.spellings[typed]
        # "Rat 1" is not the beginning of "Rat 12".
        start = f"{typed} " if typed[-1:].isdigit() else typed
        begun = {name for spelling, name in self.spellings.items() if spelling.startswith(start)}
        found = [name for name in self.names if name in begun]
        if len(found) > 1:
            raise Refusal(f"“{typed}” could be {listed(found, 'or')}. Give more of the name.")
        return found[0] if found else None

    def holding(self, typed: str) -> str | None:
        """The one name that has these whole words in it, as "Warlord Krag" has "krag"."""
        found = [name for name in self.names if f" {typed} " in f" {fold(name)} "]
        return found[0] if len(found) == 1 and len(typed) > 2 and not typed.isdecimal() else None

    def slip(self, typed: str) -> str | None:
        first_words = ((spelling.split()[0], name) for spelling, name in self.spellings.items())
        return next((name for part, name in (*self.spellings.items(), *first_words) if one_slip(typed, part)), None)


class Cursor:
    """`reserved` words are never taken for the beginning of a name."""

    def __init__(self, text: str, reserved: Collection[str]) -> None:
        self.typed = text
        self.text = fold(text)
        self.reserved = reserved
        self.at = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    @property
    def word(self) -> str:
        """The next word that is not filler."""
        found = _WORDS.match(self.text, self._past(_FILLER))
        return found[0].rstrip(".?") if found else ""

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self._past(_FILLER))
        self.at = found.end() if found else self.at
        return found

    def take(self, *spellings: str) -> str | None:
        return self.look_up({spelling: spelling for spelling in spellings})

    def look_up(self, meanings: Mapping[str, T]) -> T | None:
        """The meaning of the longest spelling that stands here, before or after any filler."""
        for start in self._starts():
            fitting = [each for each in meanings if self.text.startswith(each, start) and self._ends(start + len(each))]
            if fitting:
                longest = max(fitting, key=len)
                self.at = start + len(longest)
                return meanings[longest]
        return None

    def name(self, names: Names) -> str | None:
        start = self._past(_FILLER)
        exact = self.look_up(names.spellings)
        return self._longest(start, names.starting) or exact or self._longest(start, names.holding)

    def number(self) -> int | None:
        found = self.match(_NUMBER)
        return int(found[1] + found[2].replace(",", "")[:18]) if found else None

    def separator(self) -> bool:
        """Pass what parts one order from the next, and say whether there was any such thing."""
        end = self._past(_SEPARATORS)
        parted = bool(self.text[self.at : end].strip()) or end == len(self.text)
        self.at = end
        return parted

    def fail(self, advice: str) -> NoReturn:
        where = f", at “{shortened(self.rest, 30)}”" if self.rest not in ("", self.text) else ""
        raise NotUnderstood(f"“{shortened(self.typed.strip())}” is not understood{where}. {advice}")

    def _longest(self, start: int, find: Callable[[str], str | None]) -> str | None:
        """What is found for the most words from `start`, if they reach further than has been read."""
        for word in reversed([*_WORDS.finditer(self.text, start, start + 80)]):
            typed = self.text[start : word.end()].rstrip(".?")
            is_longer = typed and start + len(typed) > self.at
            if is_longer and word[0].rstrip(".?") not in self.reserved and (name := find(typed)):
                self.at = start + len(typed)
                return name
        return None

    def _past(self, pattern: re.Pattern[str]) -> int:
        found = pattern.match(self.text, self.at)
        return found.end() if found else self.at

    def _starts(self) -> list[int]:
        end = self._past(_FILLER)
        return [at for at in range(self.at, end + 1) if at in (self.at, end) or self.text[at - 1] == " "]

    def _ends(self, at: int) -> bool:
        follows = self.text[at : at + 1]
        return not (self.text[at - 1].isalnum() and (follows.isalnum() or re.match(r"['-]\w", self.text[at : at + 2])))
