"""Whom the game master means: a fighter, several, a side, or everyone."""

from dataclasses import dataclass, replace

from overseer.referee.reading.cursor import IN_WORDS, Cursor, Names
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed

EVERYONE = ("all", "everyone", "everybody")
SIDE = regex(r"side(?![a-z]) ?#?")

_AND = regex(r"(?:, ?(?:and )?|and |& ?)")


@dataclass(frozen=True)
class Group:
    """Those who are named, and those who stand on the `sides`, or on any if it is `everyone`, `but` for some."""

    names: tuple[str, ...] = ()
    sides: tuple[int, ...] = ()
    everyone: bool = False
    but: tuple[str, ...] = ()

    def __str__(self) -> str:
        members = ["everyone"] if self.everyone else [*self.names, *(f"side {side}" for side in self.sides)]
        return listed(members) + (f" but {listed(self.but)}" if self.but else "")


def read_group(cursor: Cursor, fighters: Names) -> Group | None:
    if not (members := _members(cursor, fighters)):
        return None
    group, end = _together(members), cursor.at
    if (group.everyone or group.sides) and cursor.take("but", "except", "except for"):
        spared = _together(_members(cursor, fighters))
        if spared.names and spared == Group(spared.names):
            return replace(group, but=spared.names)
    cursor.at = end
    return group


def side_number(cursor: Cursor) -> int:
    number = cursor.look_up(IN_WORDS) or cursor.number()
    if number is None:
        cursor.fail("The side must be a whole number.")
    return number


def _together(members: list[Group]) -> Group:
    names = tuple(name for each in members for name in each.names)
    return Group(names, tuple(side for each in members for side in each.sides), any(each.everyone for each in members))


def _members(cursor: Cursor, fighters: Names) -> list[Group]:
    members, end = list[Group](), cursor.at
    while (not members or cursor.match(_AND)) and (member := _member(cursor, fighters)):
        members, end = [*members, member], cursor.at
    cursor.at = end
    return members


def _member(cursor: Cursor, fighters: Names) -> Group | None:
    """A fighter's whole name comes first, even if it is "All"."""
    start = cursor.at
    if not cursor.look_up(fighters.spellings):
        if word := cursor.take(*EVERYONE):
            if namesake := fighters.starting(word) or fighters.holding(word):
                other = "everybody" if word == "everyone" else "everyone"
                raise Refusal(f"“{word}” could be {namesake}. Give the whole name, or say “{other}”.")
            return Group(everyone=True)
        if cursor.match(SIDE):
            return Group(sides=(side_number(cursor),))
    cursor.at = start
    name = cursor.name(fighters)
    return Group((name,)) if name else None
