"""Cutting a line into tokens. The parser says what it could take next, so a word is a keyword only where one fits."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from overseer.language.faults import Mistake
from overseer.text.patterns import regex
from overseer.text.words import MAX_NUMBER, fold

_OTHER_SPELLINGS = {
    "a": ("an",),
    "avoids the fight": ("avoid the fight",),
    "choose": ("chooses",),
    "costs": ("cost",),
    "dies": ("die",),
    "fights on": ("fights on at 0", "fight on", "fight on at 0"),
    "flees": ("flee",),
    "game master": ("gm",),
    "has": ("have", "has a", "has an", "have a", "have an"),
    "has fled": ("have fled",),
    "keeping highest": ("keep highest",),
    "keeping lowest": ("keep lowest",),
    "has no": ("have no", "does not have", "do not have"),
    "is": ("am", "are", "==", "equals", "is a", "is an", "am a", "am an"),
    "is not": ("am not", "are not", "is not a", "is not an", "am not a", "am not an", "isn't", "!=", "≠"),
    "me": ("i", "myself"),
    "nothing": ("none",),
    "otherwise": ("else",),
    "rolled once": ("once",),
    "rolls": ("roll",),
    "round": ("rounds",),
    "stat": ("stats",),
    "takes a turn early": ("take a turn early",),
    "turn": ("turns",),
    "uses": ("use",),
    "wins": ("win",),
    "yes": ("true",),
    "no": ("false",),
    "*": ("×",),
    "/": ("÷",),
    "% of": ("%of", "percent of"),
    "'s": ("'",),
}
# Tokens with a choice of meanings, and the spellings of each.
_CHOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "SIGN": {"+": ("+", "plus"), "-": ("-", "minus")},
    "COMPARISON": {
        ">": (">", "above", "is above", "is more than", "is greater than", "is over", "beats"),
        "<": ("<", "below", "is below", "is less than", "is under"),
        ">=": (">=", "=>", "≥", "is at least"),
        "<=": ("<=", "=<", "≤", "is at most"),
    },
    "PREPOSITION": {"on": ("on",), "at": ("at",), "to": ("to",)},
    "WHICH": {"fallen": ("fallen",), "other": ("other",), "any": ("standing or fallen", "fallen or standing")},
    "ROUNDED": {"up": ("rounded up",), "down": ("rounded down",)},
    "SECRETLY": {"secretly": ("in secret", "secretly")},
}

_CAPITALISED = r"[A-ZÀ-ÖØ-ÞΑ-ΩА-Я]\w*"
_NAME = regex(rf"{_CAPITALISED}(?:(?: of the | of | ){_CAPITALISED})*")
_WORD = regex(r"[^\W\d]\w*")
_DIE = regex(r"[dD](?:(?:\d+|%|[fF](?![a-zA-Z]))(?:!|[a-z]{1,2}\d*)*(?!\w)|\{[^{}]*\})")
_NUMBER = regex(r"[0-9]+(?:\.[0-9]+)?")
_SKIPPED = regex(r"\s*(?:the\s+)?", re.IGNORECASE)
_TITLE = regex(r'[^,=(:"]+')
_EVENT = regex(r'(?:when|before|after|once|as the)\b.*?(?= as "|, *if |, *about |$)', re.IGNORECASE)
_MOST_WORDS = 9
_WORD_ENDS = regex(r"(?<=\w)(?!\w)|(?<=[^\w\s])|(?<=\ban)(?=other\b)")  # "another" is "an other".


class Vocabulary:
    """The grammar's keywords, given as {keyword: its terminal}, by every spelling."""

    def __init__(self, keywords: Mapping[str, str]) -> None:
        self._meanings: dict[str, list[tuple[str, str]]] = {}
        for keyword, terminal in keywords.items():
            self._add(terminal, keyword, (keyword, *_OTHER_SPELLINGS.get(keyword, ())))
        for terminal, meanings in _CHOICES.items():
            for meaning, spellings in meanings.items():
                self._add(terminal, meaning, spellings)

    def _add(self, terminal: str, meaning: str, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            self._meanings.setdefault(spelling, []).append((terminal, meaning))

    def meaning(self, spelling: str, wanted: Collection[str]) -> tuple[str, str] | None:
        return next((found for found in self._meanings.get(spelling, ()) if found[0] in wanted), None)


class Scanner:
    """`names` are those that the rulebook declares, folded. They are known however they are spelled."""

    def __init__(self, text: str, vocabulary: Vocabulary, names: Collection[str]) -> None:
        self.rest = text
        self._vocabulary, self._names = vocabulary, names

    def take(self, wanted: Collection[str]) -> tuple[str, str] | None:
        """The next terminal and its value, or None if what comes next is not wanted."""
        self.rest = self.rest.lstrip()
        token = self._whole(wanted)
        if token is None:
            self.rest = _SKIPPED.sub("", self.rest, count=1)
            token = self._literal(wanted) or self._name_or_keyword(wanted)
        return token if token and token[0] in wanted else None

    def _whole(self, wanted: Collection[str]) -> tuple[str, str] | None:
        """A token that is taken as it is typed."""
        if "REST" in wanted:
            return "REST", self._cut(len(self.rest))
        for terminal, pattern in (("TITLE", _TITLE), ("EVENT", _EVENT)):
            if terminal in wanted and (found := pattern.match(self.rest)):
                return terminal, " ".join(self._cut(found.end()).split())
        return None

    def _literal(self, wanted: Collection[str]) -> tuple[str, str] | None:
        if self.rest.startswith('"'):
            end = self.rest.find('"', 1)
            if end < 0:
                raise Mistake('A quotation mark is opened and never closed. Put " after the words.')
            return "TEXT", self._cut(end + 1)[1:-1]
        if "DIE" in wanted and (found := _DIE.match(self.rest)):
            return "DIE", self._cut(found.end())
        if found := _NUMBER.match(self.rest):
            return "DIGITS", _whole_number(self._cut(found.end()))
        return None

    def _name_or_keyword(self, wanted: Collection[str]) -> tuple[str, str] | None:
        openings = self._openings()
        name = self._name(openings) if "NAME" in wanted else ""
        for opening in openings:
            keyword = self._vocabulary.meaning(" ".join(opening.lower().split()), wanted)
            outranks_the_name = len(opening) > len(name) or (opening == name and fold(name) not in self._names)
            if keyword and outranks_the_name:
                self._cut(len(opening))
                return keyword
        if name:
            return "NAME", self._cut(len(name))
        word = _WORD.match(self.rest)
        return ("WORD", self._cut(word.end()).lower()) if word else None

    def _openings(self) -> list[str]:
        """The starts of what is left that end with a whole word or a mark, longest first."""
        most = _MOST_WORDS if self.rest[:1].isalpha() else 2  # No keyword that starts with a mark is longer.
        return [self.rest[: end.start()] for end in islice(_WORD_ENDS.finditer(self.rest), most)][::-1]

    def _name(self, openings: list[str]) -> str:
        """A run of capitalised words, or a declared name. In lower case, a single word is left for `let`."""
        run = found[0] if (found := _NAME.match(self.rest)) else ""
        known = next((each for each in openings if fold(each) in self._names and (run or " " in each)), "")
        two_names = known and fold(run[len(known) :]) in self._names
        return known if two_names else max(known, run, key=len)

    def _cut(self, length: int) -> str:
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken


def _whole_number(typed: str) -> str:
    if "." in typed:
        raise Mistake(f"Numbers are whole, so {typed} cannot be used. For one and a half times X, write 3 * X / 2.")
    if typed.startswith("0") and len(typed) > 2:
        raise Mistake("Write a number with no commas in it, as in 1000.")
    if int(typed) > MAX_NUMBER:
        raise Mistake(f"That number is past the limit of {MAX_NUMBER:,}.")
    return typed
