"""Who is who, and what each name stands for, in the words of one reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from overseer.language.book import Variable
from overseer.language.checking.names import Names, Rule
from overseer.language.syntax.parser import Parsed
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
    """`me` is what the rulebook's `me` is called, and `people` has any other word that stands for someone known.

    owner: whose a bare name's number is, if not `me`'s. It may be left unsaid, as "".
    named: the rules that have been mentioned, and so need telling themselves.
    """

    names: Names
    me: Person = YOU
    people: Mapping[str, Person] = field(default_factory=dict)
    owner: str | None = None
    named: list[Rule] = field(default_factory=list)

    def among(self, member: str) -> "Voice":
        return replace(self, people={word: person for word, person in self.people.items() if word != member})

    def word(self, word: str) -> Person:
        """One that a `let` or a rule's brackets made may be no noun, so it is quoted."""
        noun = _NOUNS.get(word) or (f"the {word}" if word in self.names.book.kinds else f"“{word}”")
        return self.people.get(word) or Person.called(noun)

    def title(self, name: str) -> str:
        meaning = self.names.meanings.get(fold(name))
        if isinstance(meaning, Rule) and meaning.checked:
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

    def type_of(self, parsed: Parsed) -> str:
        """It has none if it was no value of its own, like the `Undead` of `target is Undead`."""
        resolved = self.names.resolved.get(id(parsed))
        return resolved.type if resolved else ""

    def is_local(self, parsed: Parsed) -> bool:
        resolved = self.names.resolved.get(id(parsed))
        return bool(resolved and resolved.is_local)
