"""Correcting a stored sheet, and saying just what has changed."""

import re

from overseer.engine import Sheet
from overseer.engine.game import AnyGame
from overseer.engine.sheet import read_sheet
from overseer.engine.sheet.form import ABOUT_THE_FIGHTER, PLAYER
from overseer.referee.play.career import Estate
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened

_NAMED = re.compile(r"\bname ?[:=]", re.IGNORECASE)
_MOST_TOLD = 200  # Characters of one value.


def correct(estate: Estate, game: AnyGame, text: str, warnings: list[str], *, whole: bool) -> str:
    """A `whole` sheet takes the place of the old, but for what it leaves out of who plays it and what it was awarded.

    Otherwise the text has only the lines that change.
    """
    old = estate.sheet
    if not whole and not _NAMED.search(text):  # Or a stray word, such as a missing file's name, would be taken for one.
        text = f"Name: {old.name}\n{text}"
    new = read_sheet(game.form, text, old.name)
    if new.problems:
        raise Refusal("\n- ".join(["That correction cannot be read:", *new.problems]))
    if new.notes and not whole:
        raise Refusal(
            f"“{shortened(new.notes[0])}” is not a line of this game's sheets. Write one such as “Label: value”, "
            "or give a file with the whole sheet."
        )
    warnings += new.warnings
    career = [*game.campaign.awards.values(), *game.campaign._tallies, PLAYER.key]
    _fill_in(new, old, [*career, *(each.key for each in ABOUT_THE_FIGHTER)] if whole else _keys(old))
    new.notes = new.notes if whole else old.notes
    changes = _wounds(estate, new) + _differences(old, new)
    if not changes:
        raise Refusal(f"{old.name}'s sheet says that already, so nothing was changed.")
    estate.sheet = new
    return f"Corrected {listed(changes)}."


def _keys(sheet: Sheet) -> list[str]:
    return [label.key for label in sheet.form.labels]


def _fill_in(new: Sheet, old: Sheet, keys: list[str]) -> None:
    for part in ("numbers", "texts", "lists", "flags"):
        ours, theirs = getattr(new, part), getattr(old, part)
        ours |= {key: theirs[key] for key in keys if key in theirs and key not in ours}


def _wounds(estate: Estate, new: Sheet) -> list[str]:
    """`HP: 40/60` gives the wounds. Its second figure is no change if the rules give that anyway."""
    told = []
    for key, left in new.condition.items():
        if estate.condition.get(key) != left:
            estate.condition[key] = left
            told.append(f"what is left of {new.form[key].title} to {left}")
        if key not in estate.sheet.numbers and new.numbers.get(key) == estate.character.values.get(key):
            del new.numbers[key]
    new.condition = {}
    return told


def _differences(old: Sheet, new: Sheet) -> list[str]:
    def shown(values: list[str]) -> str:
        text = shortened(", ".join(values), _MOST_TOLD)
        return text if text.isdecimal() else f"“{text}”" if text else "nothing"

    pairs = ((label.title, old._written(label), new._written(label)) for label in old.form.labels)
    told = [f"{title} from {shown(was)} to {shown(now)}" for title, was, now in pairs if was != now]
    return told if old.notes == new.notes else [*told, "the notes"]
