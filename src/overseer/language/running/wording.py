"""Filling in the blanks of a rulebook's own words."""

from collections.abc import Collection, Sequence
from typing import Any, cast

from overseer.engine import Health, Secret
from overseer.language.running.numbers import shown, total
from overseer.language.running.scene import Frame, Scene
from overseer.language.running.state import Fighter, OwnWord, owners_of
from overseer.language.tree import DICE, FIGHTER, FLAG, ME, NUMBER, WORD, Aside, Blank, Wording
from overseer.text.phrasing import as_text


def for_the_log(scene: Scene, blank: Blank | Aside, frame: Frame) -> object:
    if isinstance(blank, Aside):
        return _aside(scene, blank, frame)
    value = scene.value(blank.value, frame)
    if blank.how == "health":
        return health_of(scene, value) if value else spelled(value, FIGHTER)
    if blank.type == NUMBER:
        return value if blank.how == "openly" else shown(value)
    owners = _owners(scene, blank, value, frame)
    return Secret(owners[0], spelled(value, blank.type)) if owners else spelled(value, blank.type)


def health_of(scene: Scene, fighter: Fighter) -> Health:
    return Health(fighter.name, fighter.hp, fighter.max_hp, scene.book.variables["hp"].title, scene.book.fights_on)


def _aside(scene: Scene, aside: Aside, frame: Frame) -> Secret | str:
    """It is as secret as the numbers in it or, with none, as the sheet of whoever's rule it is."""
    texts, blanks = aside.wording.texts, cast("Sequence[Blank]", aside.wording.blanks)
    values = [scene.value(blank.value, frame) for blank in blanks]
    owners = [owner for pair in zip(blanks, values, strict=True) for owner in _owners(scene, *pair, frame)]
    if texts == ("", "") and blanks[0].type == NUMBER:
        told = values[0]
    else:
        words = (spelled(value, blank.type) for blank, value in zip(blanks, values, strict=True))
        told = texts[0] + "".join(word + text for word, text in zip(words, texts[1:], strict=True))
    for owner in dict.fromkeys(owners or [frame[ME].name if frame[ME] else ""]):
        told = Secret(owner, told, aside.instead)
    return cast("Secret", told)


def _owners(scene: Scene, blank: Blank, value: Any, frame: Frame) -> Sequence[str]:
    if blank.type == NUMBER or isinstance(value, OwnWord):
        return owners_of(value)
    owner = blank.owner and scene.value(blank.owner, frame)
    return [owner.name] if owner else []


def as_sentence(scene: Scene, wording: Wording, frame: Frame, open_sheets: Collection[str]) -> str:
    """Plain text cannot be hidden later, so it shows only the numbers of those whose sheets its reader may see."""
    pieces = [wording.texts[0]]
    for blank, text in zip(wording.blanks, wording.texts[1:], strict=True):
        if isinstance(blank, Aside):
            pieces += [as_sentence(scene, blank.wording, frame, open_sheets), text]
            continue
        value = scene.value(blank.value, frame)
        owners = _owners(scene, blank, value, frame)
        pieces += [spelled(value, blank.type) if set(owners) <= set(open_sheets) else "?", text]
    return "".join(pieces)


def could_come_to(wording: Wording, sentence: str) -> bool:
    """Whether filling in its blanks could give that sentence."""
    first, *others = wording.texts
    if not sentence.startswith(first):
        return False
    rest = sentence.removeprefix(first)
    for text in filter(None, others[:-1]):
        _, found, rest = rest.partition(text)
        if not found:
            return False
    return rest.endswith(others[-1]) if others else not rest


def spelled(value: Any, type_: str) -> str:
    if type_ == NUMBER:
        return str(total(value))
    if value is None:
        return {FIGHTER: "nobody", DICE: "no dice"}.get(type_, "nothing")
    return as_text(value) if type_ == FLAG else str(value if type_ in (WORD, DICE) else value.name)
