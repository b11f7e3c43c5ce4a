"""What follows a name after commas, such as `0 to 5` or `costs 2 Mana`."""

from collections.abc import Mapping
from typing import Any

from overseer.language.faults import Mistake
from overseer.language.syntax.parser import Parsed
from overseer.text.phrasing import listed, punctuated

_WRITTEN = {
    "range": "0 to 5",
    "also": 'also "…"',
    "described": 'about "…"',
    "usually": "usually 10",
    "start": "from 0",
    "most": "up to 10",
    "yes_or_no": "yes or no",
    "dice": "dice",
    "words": '"low" or "high"',
    "holds": "a weapon",
    "list": "a list of spells",
    "called": 'called "…"',
    "recovers": "recovers 5 a day",
    "fights_on": "fights on at 0",
    "never_below": "never below 0",
    "follows": "kept up to date",
    "forgotten": "forgotten when …",
    "fixed": "fixed at the start",
    "again": "chosen again if called off",
    "unlisted": "unlisted if …",
    "ranked": "ranked by …",
    "costs": "costs 2 Mana",
    "cooldown": "cooldown 2",
    "uses": "3 uses",
    "price": "price 5",
    "needs": "needs Level >= 3",
    "manners": 'with "luck"',
    "chance": 'chance "hit"',
    "aimed": "on a foe",
    "field": "Power: 3",
    "another": "a further name",
}
_REPEATABLE = ("costs", "needs", "field", "another", "manners", "also")


class Clauses(Mapping[str, list[Any]]):
    """The children of each clause, by the grammar's name for it. `what` has them, and may have only the `allowed`."""

    def __init__(self, parsed: Parsed, what: str, *allowed: str) -> None:
        self._clauses: dict[str, list[list[Any]]] = {}
        for clause in parsed.children:
            name = clause.data
            if name not in allowed:
                can = listed((f"“{_WRITTEN.get(each, each)}”" for each in allowed), "or")
                raise Mistake(f"{what} cannot have a part like “{_WRITTEN.get(name, name)}”. It can have {can}.")
            if name in self._clauses and name not in _REPEATABLE:
                raise Mistake(f"This line has two parts like “{_WRITTEN.get(name, name)}”. Keep one.")
            self._clauses.setdefault(name, []).append(clause.children)

    def __getitem__(self, name: str) -> list[Any]:
        return self._clauses[name][0]

    def __iter__(self) -> Any:
        return iter(self._clauses)

    def __len__(self) -> int:
        return len(self._clauses)

    @property
    def about(self) -> str:
        return punctuated(self["described"][0]) if "described" in self else ""

    def every(self, name: str) -> list[list[Any]]:
        return self._clauses.get(name, [])

    def texts(self, name: str) -> tuple[str, ...]:
        """The words of clauses such as `also "a" or "b"`."""
        return tuple(text for (words,) in self.every(name) for text in words.children)


def whole(parsed: Parsed) -> int:
    sign, digits = parsed.children
    return -int(digits) if sign == "-" else int(digits)


def span_of(ends: list[Any]) -> tuple[int, int | None]:
    lowest, highest = whole(ends[0]), whole(ends[1]) if ends[1:] and ends[1] else None
    if highest is not None and highest < lowest:
        raise Mistake(f"A range goes from low to high. Write {highest} to {lowest}.")
    return lowest, highest
