"""A game's blank sheet: its labels, and every way in which players spell them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import product

from overseer.engine.sheet.english import AT_FULL, IN_USE, LEFT, SCORE
from overseer.text.patterns import regex
from overseer.text.words import key_of, plain_name, spellings

NOTE = "Note:"
"""Nothing on a line that starts so is read as a pair."""

KEPT_AS_NOTES = "Kept as notes:"
"""The heading of a sheet's notes, where they are shown and not printed."""

REMARK = regex(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}")

DICE_VALUE = r"\d{0,3}d(?:\d+|[%f{])\S*"
"""The `_values` of a stat that holds dice."""

_SHORTEST_START = 2
_READABLE = regex(r"[^\W\d]+(?:'s)?(?: [^\W\d]+(?:'s)?){0,2}")


class Takes(Enum):
    """What follows a label on a sheet.

    STAT: a whole number that a player buys or rolls. Its label may be cut short, as in `pow`.
    NUMBER: any other whole number.
    TOTAL: a whole number that the rules work out, so that a sheet need not give it.
    TEXT: a few words.
    LIST: entries, parted by commas or given on the lines below.
    FLAG: yes or no.
    """

    STAT = auto()
    NUMBER = auto()
    TOTAL = auto()
    TEXT = auto()
    LIST = auto()
    FLAG = auto()


@dataclass(frozen=True)
class Label:
    """One thing that a sheet can say.

    title: up to three words, as they are printed.
    also: short forms and other names.
    hint: a line of help. The character builder asks for each stat, and for each other label that has a hint.
    section: the section of the catalogue whose entries the builder offers.
    pool: whether a sheet may give what is left of the number, as in `HP: 40/60`. That is kept in its `condition`.
    _values: for a stat that holds dice or words, a pattern of them. It lets the stat be found where a number would be.
    _may_be_a_percentage: whether `Dodge: 20%` gives it as 20.
    _takes_one: whether a legal sheet lists one entry at most, so that choosing another replaces it.
    """

    title: str
    takes: Takes = Takes.STAT
    also: tuple[str, ...] = ()
    hint: str = ""
    section: str = ""
    pool: bool = False
    _values: str = ""
    _may_be_a_percentage: bool = False
    _takes_one: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.also, str):
            raise ValueError(f"`also` must be a tuple of words. Write ({self.also!r},), with the comma.")

    @cached_property
    def key(self) -> str:
        """The title in snake case, under which a `Sheet` keeps the value."""
        return key_of(self.title)

    @property
    def numeric(self) -> bool:
        """Whether the value is a number."""
        return self.takes in (Takes.STAT, Takes.NUMBER, Takes.TOTAL)

    @property
    def _is_a_stat(self) -> bool:
        return self.takes is Takes.STAT or bool(self._values)

    def _may_hold(self, text: str) -> bool:
        """Whether the text starts with one of its `_values`."""
        return bool(self._values and re.match(rf"(?:{self._values})(?!\w)", text, re.IGNORECASE))


NAME = Label("Name", Takes.TEXT, ("Character Name", "Character's Name", "Char Name"))
PLAYER = Label("Player", Takes.TEXT, ("Player Name", "Played By"))
NPC = Label("NPC", Takes.FLAG)
ABOUT_THE_FIGHTER = (NPC, Label("Hidden", Takes.FLAG), Label("Tactic", Takes.TEXT, ("Tactics",)))


class Form:
    """A game's labels, in the order in which they are printed.

    `labels` has Name before them, and Player, NPC, Hidden and Tactic after. A label that no sheet could
    give, because it is not up to three words or is spelled like another, is a `ValueError`.
    """

    def __init__(self, *labels: Label) -> None:
        self._own_labels = labels
        self.labels = (NAME, *labels, PLAYER, *ABOUT_THE_FIGHTER)
        self._by_key = {label.key: label for label in self.labels}
        self._worded = [label for label in labels if label._values]
        self._exact: dict[str, Label] = {}
        for label in self.labels:
            for spelling in spellings(label.title, *label.also):
                if not _READABLE.fullmatch(spelling):
                    raise ValueError(f"{spelling!r} cannot be a label. A label is up to three words, with no digits.")
                if (other := self._exact.setdefault(spelling, label)) is not label:
                    raise ValueError(f"{spelling!r} would mean both {other.title} and {label.title}.")

    def __getitem__(self, key: str) -> Label:
        """The label with this key."""
        return self._by_key[key]

    def find(self, typed: str) -> list[Label]:
        """The labels that a player's words could be. More than one means that they were cut too short."""
        words = plain_name(typed)
        label = self._exact.get(words) or self._qualified.get(words)
        return [label] if label else self._starts.get(words, [])

    def _holding(self, value: str) -> list[Label]:
        """The stats of dice or words that this could be the value of."""
        return [label for label in self._worded if label._may_hold(value)]

    @cached_property
    def _qualified(self) -> dict[str, Label]:
        """Labels with a word added: `Spells Known`, `Main Weapon`, `Max HP`, `Defense Score`."""
        return {
            words: label
            for spelling, label in self._exact.items()
            for word in _qualifiers(label)
            for words in (f"{word} {spelling}", f"{spelling} {word}")
        }

    @cached_property
    def _starts(self) -> dict[str, list[Label]]:
        starts: dict[str, dict[Label, None]] = defaultdict(dict)
        for label in (label for label in self.labels if label.takes is Takes.STAT):
            for title in spellings(label.title):
                cuts = [[word[:end] for end in range(_SHORTEST_START, len(word) + 1)] for word in title.split()]
                for start in (*(cut for word in cuts for cut in word), *map(" ".join, product(*cuts))):
                    starts[start][label] = None
        return {start: list(labels) for start, labels in starts.items()}


def _qualifiers(label: Label) -> tuple[str, ...]:
    if label.pool:
        return AT_FULL + LEFT
    return {Takes.LIST: IN_USE, Takes.STAT: SCORE}.get(label.takes, ())
