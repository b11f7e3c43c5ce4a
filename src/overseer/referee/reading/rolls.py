"""A roll as a player types it: `rolled 4 3 4`, `rolled 1d20: 14`, `rolled 14 + 5 STR = 19`."""

import re
from collections.abc import Callable

from overseer.referee.reading.cursor import Cursor
from overseer.referee.reading.items import Reported
from overseer.refusal import Refusal

ROLLED = re.compile(r"(?:rolled\b|rolls?(?=:? (?:an? )?\d)):?")

_DICE = r"(?P<count>\d{0,3})d(?P<sides>\d{1,4})"
_FACES = re.compile(
    rf"(?:{_DICE} ?[:=] ?|nat(?:ural)? )?(?P<faces>\d{{1,9}}(?:(?:,? |,)\d{{1,9}}(?![\dd])){{0,99}})(?![\dd]|\.\d)"
)
_ON = re.compile(rf" on (?:an? )?{_DICE}")
_TERM = re.compile(r" ?\(?(?P<sign>[+-]) ?(?:(?P<label>[a-z]{2,20}) )?(?P<size>\d{1,9})(?![\dd]|\.\d)")
_LABEL = re.compile(r" ?[(\[]?(?P<label>[a-z]{2,20})\b[)\]]?|\)")
_TOTAL = re.compile(r" ?= ?(-?\d{1,9})")


def read_roll(cursor: Cursor, is_orderly: Callable[[str], bool]) -> Reported:
    """What follows `rolled`. A modifier may be named by any words but those that could be part of an order."""

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(cursor.text, cursor.at)
        if not found or is_orderly(found.groupdict().get("label") or ""):
            return None
        cursor.at = found.end()
        return found

    shown = cursor.match(_FACES)
    if shown is None:
        cursor.fail("Say what the dice showed, as in “rolled 11” or “rolled 4 3 4”.")
    faces, added = tuple(map(int, re.findall(r"\d+", shown["faces"]))), []
    dice = shown if shown["sides"] else take(_ON)
    while term := take(_TERM):
        added.append(int(term["sign"] + term["size"]))
        while take(_LABEL):
            pass
    if (stated := take(_TOTAL)) and int(stated[1]) != (total := sum(faces) + sum(added)):
        worked = shown["faces"] + "".join(f"{each:+}" for each in added)
        raise Refusal(f"“{worked}” comes to {total}, not {stated[1]}. Check the roll.")
    dice = dice or take(_ON)
    return Reported(faces, f"{int(dice['count'] or 1)}d{dice['sides']}" if dice else "", sum(added) if added else None)
