"""What Overseer says of a rulebook's fight. Every roll and every change is told, with no line from the author."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import defstruct

from overseer.engine import Action, Event, Health, Secret, Sum
from overseer.engine.sums import NO_PURPOSE
from overseer.language.running.numbers import Number, name_of, shown

Shown = Number | Secret


class Hit(Event):
    __kind__ = "Hit"
    wording = "{attacker} hits {target} for {harm} {damage}. {target}: {health}."
    stake = "hit"
    attacker: str
    target: str
    harm: Shown
    damage: str
    health: Health


class Hurt(Event):
    __kind__ = "Hurt"
    wording = "{target} takes {harm} {damage}. {target}: {health}."
    target: str
    harm: Shown
    damage: str
    health: Health


class Shrugged(Event):
    __kind__ = "Shrugged"
    wording = "The damage comes to {harm}, so {target} is unharmed."
    target: str
    harm: Shown


class Healed(Event):
    __kind__ = "Healed"
    wording = "{target} is healed for {amount}. {target}: {health}."
    target: str
    amount: Shown
    health: Health


class Changed(Event):
    __kind__ = "Changed"
    wording = "{fighter}'s {what}: {how} by {amount}, to {now}."
    fighter: str
    how: str
    amount: Shown
    what: str
    now: Secret


class BecameOf(Event):
    __kind__ = "BecameOf"
    wording = "{fighter}'s {what}: now {now}."
    fighter: str
    what: str
    now: Secret


class Affected(Event):
    __kind__ = "Affected"
    wording = "{fighter}'s {what}: changed by {amount}{time}."
    fighter: str
    what: str
    amount: Shown
    time: Secret


class Gained(Event):
    __kind__ = "Gained"
    wording = "{fighter} gains {what}{time}."
    fighter: str
    what: str
    time: Secret


class RolledForTie(Event):
    __kind__ = "RolledForTie"
    wording = "{fighter} rolls {roll} to break a tie in {what}."
    fighter: str
    roll: Sum
    what: str


class OrderSet(Event):
    __kind__ = "OrderSet"
    wording = "Order of turns: {order}."
    order: str


class Noted(Event):
    """What has become of a fighter, with none of their numbers in it."""

    __kind__ = "Noted"
    wording = "{fighter} {what}."
    fighter: str
    what: str


def said(texts: Sequence[str], blanks: Sequence[object], stake: str = "", by: str = "", kind: str = "Said") -> Event:
    """A line of these texts, with the blanks between them. Its first field is whoever has succeeded, if anyone has."""
    event: Event = _class_of(kind, tuple(texts), stake)(by, *blanks)
    return event


@lru_cache(maxsize=4096)
def _class_of(kind: str, texts: tuple[str, ...], stake: str) -> Any:
    blanks = [f"blank{number}" for number in range(1, len(texts))]
    wording = texts[0] + "".join(f"{{{blank}}}{text}" for blank, text in zip(blanks, texts[1:], strict=True))
    return defstruct(kind, ["by", *blanks], bases=(Event,), namespace={"wording": wording, "stake": stake})


def rolled(fighter: str, purpose: str, roll: Sum, compared: Sequence[Sum]) -> Event:
    """With no purpose, it is what earlier rolls come to."""
    is_named = purpose not in ("", NO_PURPOSE)
    texts = ["", " rolls for ", ": ", ""] if is_named else ["", " rolls: " if purpose else "'s total: ", ""]
    blanks = [fighter, purpose] if is_named else [fighter]
    for place, number in enumerate(compared):
        texts[-1] += " and " if place else ", compared with "
        texts.append(f" {name_of(number)}".rstrip())
    return said([*texts[:-1], f"{texts[-1]}."], [*blanks, *map(shown, (roll, *compared))], kind="Rolled")


def announced(fighter: str, action: Action) -> Event:
    """One word with something after it reads as a verb. Any other order may be a noun, so it is quoted."""
    if " " in action.verb.word or not (action.target or action.thing or action.amount):
        return Noted(fighter, f"chooses “{action}”")
    word, _, rest = str(action).partition(" ")
    ending = "es" if word.endswith(("s", "sh", "ch", "x", "o")) else "s"
    verb = f"{word[:-1]}ies" if word[-1] == "y" and word[-2:-1] not in "aeiou" else word + ending
    return Noted(fighter, f"{verb} {rest}")
