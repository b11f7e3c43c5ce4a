"""CORPS characters between fights. The text says nothing of this, so all of it is house rules."""

from collections.abc import Sequence
from typing import Any

from overseer import engine
from overseer.engine import Condition, Downtime, Refusal, RulesInForce, inventory
from overseer.games.corps.gear import Armor, Gear, Shield, Weapon
from overseer.games.corps.sheet import UNARMED, UNARMORED
from overseer.games.corps.shield_line import ShieldLine
from overseer.language.own_sheets import Held
from overseer.text.phrasing import counted, listed, shortened

FULL_REST = 8  # Hours.

_KINDS: list[type[Gear]] = [Weapon, Armor, Shield]


class BetweenFights(engine.BetweenFights[Any]):
    """The condition holds `hp` and `power_points`, each only while it is below the sheet's."""

    def enter(self, fighter: Any, condition: Condition) -> None:
        fighter.hp, fighter.power_points = _pools(fighter, condition)
        if not fighter.hp:
            raise Refusal(f"{fighter.name} has no hit points, and must rest or be healed before fighting.")

    def settle(self, downtime: Downtime[Any], fighter: Any) -> str:
        _keep(downtime, fighter.hp, fighter.power_points)
        return f"Leaves the fight with {_described(downtime)}."

    def heal(self, downtime: Downtime[Any], amount: int) -> str:
        hp, power_points = _pools(downtime.character.fighter, downtime.condition)
        if hp == downtime.character.fighter.max_hp:
            raise Refusal(f"{downtime.sheet.name} has lost no hit points.")
        _keep(downtime, hp + amount, power_points)
        return f"Is healed for {amount}, and has {_described(downtime)}."

    def rest(self, downtime: Downtime[Any], hours: int) -> str:
        fresh = downtime.character.fighter
        hp, power_points = _pools(fresh, downtime.condition)
        _keep(downtime, hp + fresh.max_hp * hours // FULL_REST, power_points + fresh.power_points * hours // FULL_REST)
        return f"Rests for {counted(hours, 'hour')}, and has {_described(downtime)}."

    def equip(self, downtime: Downtime[Any], take_up: Sequence[str], pack: Sequence[str]) -> str:
        changes = [_pack(downtime, typed) for typed in pack] + [_take_up(downtime, typed) for typed in take_up]
        told = listed(changes)
        return f"{told[0].upper()}{told[1:]}."

    def state(self, downtime: Downtime[Any]) -> str:
        if not downtime.condition:
            return "fit"
        return f"down, with {_described(downtime)}" if downtime.condition.get("hp") == 0 else _described(downtime)


class Inventory(inventory.Inventory):
    """A sheet has only the gear that is in use, and new gear is not taken up until the player says so."""

    def names(self, rules: RulesInForce) -> list[str]:
        return [gear.name for kind in _KINDS for gear in rules.catalogue.all(kind)]

    def gain(self, downtime: Downtime[Any], typed: str) -> str | None:
        return None

    def lose(self, downtime: Downtime[Any], typed: str) -> str | None:
        sheet, gear = downtime.sheet, _known(downtime, typed)
        if not gear or gear.name in (UNARMED, UNARMORED) or not _is_in_use(downtime, gear):
            return None
        is_packed = ShieldLine.on(sheet).packed if isinstance(gear, Shield) else _label(gear) not in sheet.lists
        if is_packed:  # By this same change.
            return None
        _pack(downtime, typed)
        return gear.name


def _pools(fresh: Any, condition: Condition) -> tuple[int, int]:
    """Hit points and power points now. Neither can pass the sheet's, which may have changed since."""
    return (
        min(condition.get("hp", fresh.max_hp), fresh.max_hp),
        min(condition.get("power_points", fresh.power_points), fresh.power_points),
    )


def _keep(downtime: Downtime[Any], hp: int, power_points: int) -> None:
    fresh = downtime.character.fighter
    downtime.condition.clear()
    if hp < fresh.max_hp:
        downtime.condition["hp"] = hp
    if power_points < fresh.power_points:
        downtime.condition["power_points"] = power_points


def _described(downtime: Downtime[Any]) -> str:
    fresh = downtime.character.fighter
    hp, power_points = _pools(fresh, downtime.condition)
    return f"{hp}/{fresh.max_hp} hit points and {power_points}/{fresh.power_points} power points"


def _take_up(downtime: Downtime[Any], typed: str) -> str:
    """The text has no money, so anything in the catalogue is to hand."""
    sheet, stated = downtime.sheet, ShieldLine.parse(typed)
    gear = _gear(downtime, stated.name if stated else typed)
    if isinstance(gear, Shield):
        sheet.texts["shield"] = str((stated or ShieldLine.on(sheet))._replace(name=gear.name, packed=False))
    else:
        sheet.lists[_label(gear)] = [gear.name]
    return f"takes up {gear.name}"


def _pack(downtime: Downtime[Any], typed: str) -> str:
    sheet, gear = downtime.sheet, _gear(downtime, typed)
    if not _is_in_use(downtime, gear):
        raise Refusal(f"{sheet.name} has no {gear.name} in use.")
    if isinstance(gear, Shield):
        sheet.texts["shield"] = str(ShieldLine.on(sheet)._replace(packed=True))
    else:
        sheet.lists.pop(_label(gear), None)
    return f"packs {gear.name}"


def _is_in_use(downtime: Downtime[Any], gear: Gear) -> bool:
    fighter = downtime.character.fighter
    return gear.name == Held(fighter, getattr(fighter, _label(gear))).name


def _known(downtime: Downtime[Any], typed: str) -> Gear | None:
    return next(filter(None, (downtime.rulebook.catalogue.find(kind, typed) for kind in _KINDS)), None)


def _gear(downtime: Downtime[Any], typed: str) -> Gear:
    if gear := _known(downtime, typed):
        return gear
    names = listed(Inventory().names(downtime.rulebook))
    raise Refusal(f"“{shortened(typed)}” is not a weapon, armor or shield. The catalogue has {shortened(names, 300)}.")


def _label(gear: Gear) -> str:
    return "weapon" if isinstance(gear, Weapon) else "shield" if isinstance(gear, Shield) else "armor"
