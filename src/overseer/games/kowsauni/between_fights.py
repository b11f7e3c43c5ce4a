"""Between fights: spending and moving character points, buying with chips, and repacking."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from overseer import engine
from overseer.engine import Catalogue, Downtime, Refusal, Sheet, Takes
from overseer.games.kowsauni import gear
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.purchases import Learned, Purchases, read_ability, read_purchases
from overseer.games.kowsauni.sheet import points_by_name
from overseer.games.kowsauni.traits import Item
from overseer.language.own_sheets import Consultation
from overseer.text.phrasing import counted, listed, shortened


class BetweenFights(engine.BetweenFights[Any]):
    awards: ClassVar[Mapping[str, str]] = {"CP": "earned_cp", "chips": "earned_chips"}

    def spend(self, downtime: Downtime[Any], changes: Sequence[tuple[str, int]]) -> str:
        sheet, catalogue = downtime.sheet, downtime.rulebook.catalogue
        before = points_by_name(sheet, read_purchases(sheet, catalogue))
        for typed, change in changes:
            _change(sheet, catalogue, typed, change)
        after = points_by_name(sheet, read_purchases(sheet, catalogue))
        shifts = {name: shift for name in before | after if (shift := after.get(name, 0) - before.get(name, 0))}
        if not shifts:
            raise Refusal("That spends no character points, and moves none.")
        moved = -sum(shift for shift in shifts.values() if shift < 0)
        if not sheet.npc:
            _check_spending(downtime, sum(before.values()), sum(after.values()), moved)
            sheet.numbers.pop("hp", None)
        sheet.numbers.pop("points_spent", None)
        where = listed(f"{shift:+} in {name}" for name, shift in shifts.items())
        return f"Spent {sum(shifts.values())} CP{f' and moved {moved}' if moved else ''}: {where}."

    def buy(self, downtime: Downtime[Any], things: Sequence[str]) -> str:
        sheet, catalogue = downtime.sheet, downtime.rulebook.catalogue
        owned = read_purchases(sheet, catalogue)
        wanted = [_for_sale(catalogue, typed) for typed in things]
        price = sum(thing.price for thing in wanted)
        purse = _starting(downtime, "Chips") + sheet.number("earned_chips") - owned.chips
        if price > purse and not sheet.npc:
            raise Refusal(f"That costs {price} chips, and {sheet.name} has {purse}.")
        told = []
        for thing in wanted:
            if isinstance(thing, Power):
                owned.powers.append(thing)
                told.append(thing.name)
            elif sheet.npc or gear.load([*owned.items, thing]) <= sheet.number("equip"):
                owned.items.append(thing)
                told.append(f"{thing.name} (in use)")
            else:
                told.append(f"{thing.name} ({_put_away(owned, thing)})")
        _write(sheet, owned)
        sheet.numbers.pop("chips", None)
        return f"Bought {listed(told)} for {price} chips."

    def equip(self, downtime: Downtime[Any], take_up: Sequence[str], pack: Sequence[str]) -> str:
        sheet, catalogue = downtime.sheet, downtime.rulebook.catalogue
        owned = read_purchases(sheet, catalogue)
        taken = [_take(catalogue, typed, "packed or spare", owned.packed, owned.spare) for typed in take_up]
        stowed = [_take(catalogue, typed, "in use or spare", owned.items, owned.spare) for typed in pack]
        owned.items.extend(taken)
        told = [f"{item.name} is in use" for item in taken]
        told += [f"{item.name} is {_put_away(owned, item)}" for item in stowed]
        _write(sheet, owned)
        return f"{listed(told)}."


def _change(sheet: Sheet, catalogue: Catalogue, typed: str, change: int) -> None:
    stats = [label for label in sheet.form.find(typed) if label.takes is Takes.STAT]
    if len(stats) > 1:
        raise Refusal(f"“{typed}” could be {listed((label.title for label in stats), 'or')}. Spell it out.")
    if stats:
        sheet.numbers[stats[0].key] = sheet.numbers.get(stats[0].key, 0) + change
        return
    scrap = Sheet(sheet.form)
    named = read_ability(scrap, catalogue, typed)
    if named is None or scrap.problems:
        raise Refusal(" ".join(["Character points go into a stat or an ability.", *scrap.problems]))
    learned = {each.ability.name: each for each in read_purchases(sheet, catalogue).learned}
    held = learned.get(named.ability.name)
    rank = _new_rank(sheet.name, named, held, change)
    learned[named.ability.name] = replace(held if held and "(" not in typed else named, rank=rank)
    sheet.lists["abilities"] = [str(each) for each in learned.values() if each.rank]


def _new_rank(owner: str, named: Learned, held: Learned | None, change: int) -> int:
    """A special attack changes by ranks. Any other ability is taken or given up whole."""
    ability, rank = named.ability, held.rank if held else 0
    if not ability.damage:
        if abs(change) not in (1, ability.cp):
            raise Refusal(f"{ability.name} costs {ability.cp} CP, and is taken (+1) or given up (-1) whole.")
        if held and change > 0:
            raise Refusal(f"{owner} already has {ability.name}.")
        change = 1 if change > 0 else -1
    elif change > 0:
        change *= named.rank
    if rank + change < 0:
        raise Refusal(f"{owner} has only {held}." if held else f"{owner} does not have {ability.name}.")
    return rank + change


def _starting(downtime: Downtime[Any], what: str) -> int:
    return Consultation.alone(downtime.character.fighter, downtime.rulebook.rulings).number(f"Starting {what}")


def _check_spending(downtime: Downtime[Any], before: int, after: int, moved: int) -> None:
    sheet, starting = downtime.sheet, _starting(downtime, "Points")
    if after > (points := starting + sheet.number("earned_cp")):
        raise Refusal(f"That costs {after - before} CP, and {sheet.name} has {points - before} to spend.")
    # The starting points are spent first, and are not new.
    new = max(after - max(before, starting), 0)
    if moved > new:
        raise Refusal(
            f"That moves {counted(moved, 'point')} and spends {counted(new, 'new point')}. "
            "One point may be moved for each earned point that is spent at the same time."
        )


def _for_sale(catalogue: Catalogue, typed: str) -> Power | Item:
    if thing := catalogue.find(Power, typed) or catalogue.find(Item, typed):
        return thing
    raise Refusal(f"Chips buy powers and items, and the catalogue has none called “{shortened(typed)}”.")


def _take(catalogue: Catalogue, typed: str, where: str, *places: list[Item]) -> Item:
    item = catalogue.find(Item, typed)
    for place in places:
        if item and item in place:
            place.remove(item)
            return item
    there = listed(each.name for place in places for each in place)
    raise Refusal(f"“{shortened(typed)}” is not among the items {where}: {there}.")


def _put_away(owned: Purchases, item: Item) -> str:
    room = gear.room(owned.items)
    if room and not item.holds and gear.load([*owned.packed, item]) <= room:
        owned.packed.append(item)
        return "packed"
    owned.spare.append(item)
    return "spare, with no room to carry it"


def _write(sheet: Sheet, owned: Purchases) -> None:
    sheet.lists["powers"] = [power.name for power in owned.powers]
    for key, items in {"items": owned.items, "packed": owned.packed, "spare_items": owned.spare}.items():
        sheet.lists[key] = [item.name for item in items]
