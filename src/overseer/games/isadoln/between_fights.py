"""Isadoln between fights: experience, gear, and wounds that last."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from math import ceil
from typing import Any, ClassVar

from overseer import engine
from overseer.engine import Condition, Downtime, Label, Refusal, inventory
from overseer.games.isadoln import packing
from overseer.games.isadoln.gear import score_of
from overseer.games.isadoln.sheet import ATTRIBUTES, FORM, USUAL_HIT_POINTS
from overseer.language.own_sheets import Consultation
from overseer.text.phrasing import counted, listed, shortened

STABLE_AT = 1
HOURS_IN_A_DAY = 24


class BetweenFights(engine.BetweenFights[Any]):
    """A wounded character's condition holds `hp`, and any `hours` of rest toward the next whole day."""

    awards: ClassVar[Mapping[str, str]] = {"XP": "xp"}

    def spend(self, downtime: Downtime[Any], changes: Sequence[tuple[str, int]]) -> str:
        sheet, bought = downtime.sheet, Counter[Label]()
        for typed, points in changes:
            if points < 1:
                raise Refusal("Experience only raises attributes. Give each 1 point or more.")
            bought[_attribute(typed)] += points
        raised = {label: sheet.number(label.key) + points for label, points in bought.items()}
        for label, value in raised.items():
            highest = downtime.character.fighter.book.variables[label.key].highest
            if value > highest and not sheet.npc:
                raise Refusal(f"That would take {label.title} to {value}, and no attribute passes {highest}.")
        price = _rule(downtime, "XP For A Point")
        cost, xp = price * bought.total(), sheet.number("xp")
        if cost > xp:
            raise Refusal(f"That costs {cost} XP, at {price} a point, and {sheet.name} has {xp}.")
        sheet.numbers |= {label.key: value for label, value in raised.items()} | {"xp": xp - cost}
        gains = listed(f"{label.title} to {value}" for label, value in raised.items())
        return f"Spent {cost} XP to raise {gains}, leaving {xp - cost} XP.{_level_up(downtime)}"

    def buy(self, downtime: Downtime[Any], things: Sequence[str]) -> str:
        """The game has no money, so gear costs nothing."""
        return f"Packed {listed(packing.acquire(downtime.sheet, thing) for thing in things)}."

    def equip(self, downtime: Downtime[Any], take_up: Sequence[str], pack: Sequence[str]) -> str:
        packed = [packing.pack(downtime.sheet, typed) for typed in pack]
        taken = [packing.take_up(downtime.sheet, typed) for typed in take_up]
        return " ".join(
            f"{done} {listed(pieces)}." for done, pieces in (("Packed", packed), ("Equipped", taken)) if pieces
        )

    def heal(self, downtime: Downtime[Any], amount: int) -> str:
        hp = _hp_if_alive(downtime)
        stabilised = hp < STABLE_AT <= hp + amount
        _carry(downtime, hp + amount, hours=0 if stabilised else downtime.condition.get("hours", 0))
        return f"Healed for {amount}: {self.state(downtime)}."

    def rest(self, downtime: Downtime[Any], hours: int) -> str:
        hp, dead_at = _hp_if_alive(downtime), _dead_at(downtime.character.fighter)
        regained, lost = _rule(downtime, "Regained In A Day"), _rule(downtime, "Lost In A Day")
        days, spare = divmod(downtime.condition.get("hours", 0) + hours, HOURS_IN_A_DAY)
        if hp >= STABLE_AT:
            _carry(downtime, hp + regained * days, spare)
        elif hp - lost * days > dead_at:
            _carry(downtime, hp - lost * days, spare)
        else:
            _carry(downtime, dead_at)
            return f"Died untended after {counted(ceil((hp - dead_at) / lost), 'day')}."
        return f"Rested for {_duration(hours)}: {self.state(downtime)}."

    def settle(self, downtime: Downtime[Any], fighter: Any) -> str:
        """Only hit points last: armor and luck return."""
        if _hp(downtime) > _dead_at(downtime.character.fighter):
            _carry(downtime, fighter.hp)
        return f"After the fight: {self.state(downtime)}."

    def enter(self, fighter: Any, condition: Condition) -> None:
        if "hp" not in condition:
            return
        name, hp = fighter.name, condition["hp"]
        if hp <= _dead_at(fighter):
            raise Refusal(f"{name} is dead, and cannot fight.")
        if hp < STABLE_AT:
            raise Refusal(f"{name} is unconscious at {hp} hit points, and cannot fight until healed to {STABLE_AT}.")
        if fighter.hp_raised:
            raise Refusal(
                f"With raised hit points everyone must start equal, and {name} is wounded, at {hp}. "
                f"Heal or rest {name} first, or fight at {USUAL_HIT_POINTS}."
            )
        fighter.hp = min(hp, fighter.max_hp)

    def state(self, downtime: Downtime[Any]) -> str:
        hp = _hp(downtime)
        health = f"{hp}/{_full_hp(downtime)} HP"
        if hp <= _dead_at(downtime.character.fighter):
            return f"{health}, dead"
        if hp < STABLE_AT:
            return f"{health}, unconscious and losing {_rule(downtime, 'Lost In A Day')} a day, cannot travel"
        return (
            f"{health}, can travel" if hp >= _rule(downtime, "Health To Travel") else f"{health}, stable, cannot travel"
        )

    def _hurt(self, downtime: Downtime[Any], amount: int) -> None:
        hp, dead_at = _hp(downtime), _dead_at(downtime.character.fighter)
        if hp <= dead_at:
            raise Refusal(f"{downtime.sheet.name} is dead already.")
        _carry(downtime, max(hp - amount, dead_at))


class Inventory(inventory.Inventory):
    """Gear is whatever has a score."""

    def gain(self, downtime: Downtime[Any], typed: str) -> str | None:
        return packing.acquire(downtime.sheet, typed) if score_of(typed) else None

    def lose(self, downtime: Downtime[Any], typed: str) -> str | None:
        return packing.part_with(downtime.sheet, typed)


def _attribute(typed: str) -> Label:
    found = [label for label in FORM.find(typed) if label in ATTRIBUTES]
    if len(found) != 1:
        titles = listed((label.title for label in found or ATTRIBUTES), "or")
        raise Refusal(f"“{shortened(typed)}” does not name one attribute. Choose {titles}.")
    return found[0]


def _level_up(downtime: Downtime[Any]) -> str:
    """What a new level lifts, if the attributes now make one. An NPC's stated level stands."""
    sheet, grown = downtime.sheet, copy(downtime.character.fighter)
    for label in ATTRIBUTES:
        setattr(grown, label.key, sheet.number(label.key))
    rules = Consultation.alone(grown, downtime.rulebook.rulings)
    level = rules.number("Level Reached")
    if level == grown.level or (sheet.npc and "level" in sheet.numbers):
        return ""
    grown.level = level
    sheet.numbers |= {key: level for key in ("level", "avd") if key in sheet.numbers}
    return (
        f" Reached level {level}: dodges roll 1d{rules.number('Dodge Die')}, "
        f"weapons may come to {rules.number('Weapon Limit')} and armor to {rules.number('Armor Limit')}."
    )


def _rule(downtime: Downtime[Any], title: str) -> int:
    return Consultation.alone(downtime.character.fighter, downtime.rulebook.rulings).number(title)


def _dead_at(fighter: Any) -> int:
    return Consultation.alone(fighter).number("Dead At")


def _full_hp(downtime: Downtime[Any]) -> int:
    fresh = downtime.character.fighter
    return USUAL_HIT_POINTS if fresh.hp_raised else fresh.max_hp


def _hp(downtime: Downtime[Any]) -> int:
    return downtime.condition.get("hp", _full_hp(downtime))


def _hp_if_alive(downtime: Downtime[Any]) -> int:
    if _hp(downtime) <= _dead_at(downtime.character.fighter):
        raise Refusal(f"{downtime.sheet.name} is dead, and past healing or rest.")
    return _hp(downtime)


def _carry(downtime: Downtime[Any], hp: int, hours: int = 0) -> None:
    downtime.condition.clear()
    if hp < _full_hp(downtime):
        downtime.condition.update({"hp": hp, "hours": hours} if hours else {"hp": hp})


def _duration(hours: int) -> str:
    days, spare = divmod(hours, HOURS_IN_A_DAY)
    return listed(counted(number, unit) for number, unit in ((days, "day"), (spare, "hour")) if number)
