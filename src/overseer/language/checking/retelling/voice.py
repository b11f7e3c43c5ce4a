"""Who is who, and what each name stands for, in the words of one reader."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from overseer.language.book import Entry, Variable
from overseer.language.checking.names import Names, Rule
from overseer.language.tree import FLAG
from overseer.text.words import fold

FIGHTERS = ("target", "foe", "ally", "fighter", "attacker", "reserve", "entrant")
_NOUNS = {
    **{word: f"the {word}" for word in (*FIGHTERS, "amount", "choice", "manner", "type", "die", "word", "turn")},
    "harm": "the damage",
    "targets": "the number of targets",
}
_SINGULARS = {"are": "is", "have": "has", "do": "does"}


class Person(NamedTuple):
    subject: str
    object: str
    owner: str
    is_a_pronoun: bool = False

    @classmethod
    def called(cls, name: str) -> "Person":
        return cls(name, name, f"{name}'s")

    def who(self, does: str) -> str:
        """`does` is worded as for “you”, as in “are beaten”."""
        verb, space, rest = does.partition(" ")
        return f"{self.subject} {verb if self.is_a_pronoun else _SINGULARS.get(verb, f'{verb}s')}{space}{rest}"


YOU = Person("you", "you", "your", is_a_pronoun=True)
THEY = Person("they", "them", "their", is_a_pronoun=True)


@dataclass(frozen=True)
class Voice:
    """`me` is what the rulebook's `me` is called, and `reader` the rulebook's word for the reader, if that is another.

    owner: whose a bare name's number is, if not `me`'s. It may be left unsaid, as "".
    members: the words that stand for one of a group, here.
    named: the rules that have been mentioned, and so need telling themselves.
    """

    names: Names
    me: Person = YOU
    reader: str = ""
    owner: str | None = None
    members: tuple[str, ...] = ()
    named: list[Rule] = field(default_factory=list)

    def among(self, member: str) -> "Voice":
        return replace(self, members=(*self.members, member), reader="" if member == self.reader else self.reader)

    def word(self, word: str) -> Person:
        """One that a `let` or a rule's brackets made may be no noun, so it is quoted."""
        if word == self.reader:
            return YOU
        return Person.called(_NOUNS.get(word) or (f"the {word}" if word in self.names.book.kinds else f"“{word}”"))

    def title(self, name: str) -> str:
        meaning = self.names.meanings.get(fold(name))
        if isinstance(meaning, Rule):
            self.named.append(meaning)
        return meaning.title if isinstance(meaning, Variable | Rule) else self.names.titles.get(fold(name), name)

    def own(self, name: str) -> str:
        """With its owner, if it is a fighter's."""
        owner = self.me.owner if self.owner is None else self.owner
        is_a_fighters = isinstance(self.names.meanings.get(fold(name)), Variable | Rule)
        return f"{owner if is_a_fighters else ''} {self.title(name)}".strip()

    def rule(self, name: str) -> Rule | None:
        meaning = self.names.meanings.get(fold(name))
        return meaning if isinstance(meaning, Rule) else None

    def is_an_entry(self, name: str) -> bool:
        return isinstance(self.names.meanings.get(fold(name)), Entry)

    def is_a_flag(self, name: str) -> bool:
        meaning = self.names.meanings.get(fold(name))
        return isinstance(meaning, Variable) and meaning.type == FLAG
