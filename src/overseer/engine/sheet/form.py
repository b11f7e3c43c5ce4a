"""A game's blank sheet: its labels, and every way in which players spell them."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import product

from overseer.engine.words import fold, one_slip

_BRITISH = {"defense": "defence", "armor": "armour", "specialty": "speciality"}
_SHORTEST_START = 2


@lru_cache(maxsize=4096)  # The reader asks about each word several times.
def _plain(typed: str) -> str:
    return fold(typed.replace("_", " ").replace("-", " ").replace(".", ""))


class Takes(Enum):
    STAT = auto()  # A number, under a label that may be cut short.
    NUMBER = auto()
    TOTAL = auto()  # A number that we work out ourselves, and only compare.
    TEXT = auto()
    LIST = auto()
    FLAG = auto()


@dataclass(frozen=True)
class Label:
    """Someone who builds a character is asked for each stat, and for each other label that has a `hint`.
    They are also shown the names in the catalogue's `section`."""

    title: str
    takes: Takes = Takes.STAT
    also: tuple[str, ...] = ()
    hint: str = ""
    section: str = ""

    @cached_property
    def key(self) -> str:
        return fold(self.title).replace(" ", "_")

    @property
    def numeric(self) -> bool:
        return self.takes in (Takes.STAT, Takes.NUMBER, Takes.TOTAL)

    def spellings(self) -> list[str]:
        written = [fold(name) for name in (self.title, *self.also)]
        return written + [" ".join(_BRITISH.get(word, word) for word in name.split()) for name in written]


NAME = Label("Name", Takes.TEXT, ("Character Name", "Character's Name", "Char Name"))
PLAYER = Label("Player", Takes.TEXT, ("Player Name", "Played By"))
_ABOUT_THE_FIGHTER = (Label("NPC", Takes.FLAG), Label("Hidden", Takes.FLAG), Label("Tactic", Takes.TEXT, ("Tactics",)))


class Form:
    """The game's own labels, between those that every game shares."""

    def __init__(self, *labels: Label) -> None:
        self.labels = (NAME, *labels, PLAYER, *_ABOUT_THE_FIGHTER)

    def __getitem__(self, key: str) -> Label:
        return next(label for label in self.labels if label.key == key)

    def find(self, typed: str) -> list[Label]:
        """The labels that these words could be. More than one means that they were cut too short."""
        words = _plain(typed)
        return [self._exact[words]] if words in self._exact else self._starts.get(words, [])

    def mistyped(self, typed: str, *, numbered: bool) -> Label | None:
        """The label that these words are one slip from, where that is likelier than a label of the player's own."""
        words = fold(typed)
        for spelling, label in self._slippable.get(len(words), ()):
            starts_alike, ends_alike = words[0] == spelling[0], words[-1] == spelling[-1]
            if (starts_alike or ends_alike) and (numbered or not label.numeric) and one_slip(words, spelling):
                if len(spelling) == 3:
                    likely = starts_alike or typed.isupper() or sorted(words) == sorted(spelling)
                else:
                    likely = starts_alike or label.takes is Takes.STAT
                if likely and (label.numeric or len(spelling) > 3):
                    return label
        return None

    @cached_property
    def _slippable(self) -> dict[int, list[tuple[str, Label]]]:
        """For a typed length, the spellings within a letter of it. A stat's long words count by themselves."""
        stats = [label for label in self.labels if label.takes is Takes.STAT]
        long_words = {word: label for label in stats for word in fold(label.title).split() if len(word) > 5}
        near = defaultdict(list)
        for spelling, label in (long_words | self._exact).items():
            if len(spelling) >= 3 and label not in (NAME, PLAYER):
                for length in range(len(spelling) - 1, len(spelling) + 2):
                    near[length].append((spelling, label))
        return dict(near)

    @cached_property
    def _exact(self) -> dict[str, Label]:
        return {spelling: label for label in self.labels for spelling in label.spellings()}

    @cached_property
    def _starts(self) -> dict[str, list[Label]]:
        starts: dict[str, dict[Label, None]] = defaultdict(dict)
        for label in (label for label in self.labels if label.takes is Takes.STAT):
            title = fold(label.title).split()
            for words in (title, [_BRITISH.get(word, word) for word in title]):
                cuts = [[word[:end] for end in range(_SHORTEST_START, len(word) + 1)] for word in words]
                for start in (*(cut for word in cuts for cut in word), *map(" ".join, product(*cuts))):
                    starts[start][label] = None
        return {start: list(labels) for start, labels in starts.items()}
