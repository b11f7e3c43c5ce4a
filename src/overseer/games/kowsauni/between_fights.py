"""Between fights: spending and moving character points, buying with chips, and repacking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from overseer import engine
from overseer.engine import Catalogue, Downtime, Refusal, RulesInForce, Sheet, Takes, inventory, look_up
from overseer.games.kowsauni import gear
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.purchases import Learned, Purchases, read_ability, read_purchases
from overseer.games.kowsauni.sheet import points_by_name
from overseer.games.kowsauni.traits import Item
from overseer.language.own_sheets import Consultation, Held
from overseer.text.phrasing import counted, listed, shortened


class BetweenFights(engine.BetweenFights[Any]):
    awards: ClassVar[Mapping[str, str]] = {"CP": "earned_cp", "chips": "earned_chips"}
    _tallies = ("lost_chips",)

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
        _check_purse(downtime, price)
        told = []
        for thing in wanted:
            if isinstance(thing, Power):
                owned.powers.append(thing)
                told.append(thing.name)
            elif _place_for(sheet, owned, thing) == "items":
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

    def _pay(self, downtime: Downtime[Any], unit: str, amount: int) -> None:
        if unit != "chips":
            return super()._pay(downtime, unit, amount)
        _check_purse(downtime, amount)
        return _tally(downtime.sheet, "lost_chips", amount)


class Inventory(inventory.Inventory):
    """The chips in hand are what is left once all on the sheet is paid for. So a find counts as chips earned, and
    whatever goes as chips lost."""

    def names(self, rules: RulesInForce) -> list[str]:
        return [each.name for each in (*rules.catalogue.all(Item), *rules.catalogue.all(Power))]

    def gain(self, downtime: Downtime[Any], typed: str) -> str | None:
        sheet, catalogue = downtime.sheet, downtime.rulebook.catalogue
        if not (thing := catalogue.find(Item, typed) or catalogue.find(Power, typed)):
            return None
        place = "powers" if isinstance(thing, Power) else _place_for(sheet, read_purchases(sheet, catalogue), thing)
        sheet.lists.setdefault(place, []).append(thing.name)
        _tally(sheet, "earned_chips", thing.price)
        return thing.name

    def lose(self, downtime: Downtime[Any], typed: str) -> str | None:
        sheet, catalogue = downtime.sheet, downtime.rulebook.catalogue
        if not (item := catalogue.find(Item, typed)):
            return None
        for place in (sheet.lists.get(key, []) for key in ("spare_items", "packed", "items")):
            for written in reversed(place):
                if look_up(Sheet(sheet.form), catalogue, Item, written) == item:
                    place.remove(written)
                    _tally(sheet, "lost_chips", item.price)
                    return item.name
        return None

    def consumables(self, rules: RulesInForce) -> dict[str, bool]:
        return {item.name: False for item in rules.catalogue.all(Item)}

    def supplies(self, fighter: Any) -> Counter[str]:
        """Copies pool their uses, and one with any use left counts as whole."""
        copies, uses, used = Counter[str](), dict[str, int](), Counter[str]()
        for held in (Held(fighter, key) for key, holding in fighter.has.items() if holding.kind == "item"):
            written = fighter.book.entries.get(held.name)
            fields = {**(written.fields if written else {}), **held.stated}
            copies[held.name] += 1
            uses[held.name] = max(fields.get("uses", 1), 1)
            used[held.name] += fields.get("used", 0)
        return copies - Counter({name: used[name] // uses[name] for name in copies})


def _check_purse(downtime: Downtime[Any], price: int) -> None:
    sheet = downtime.sheet
    spent = read_purchases(sheet, downtime.rulebook.catalogue).chips + sheet.number("lost_chips")
    purse = _starting(downtime, "Chips") + sheet.number("earned_chips") - spent
    if price > purse and not sheet.npc:
        raise Refusal(f"That costs {price} chips, and {sheet.name} has {purse}.")


def _tally(sheet: Sheet, key: str, chips: int) -> None:
    if chips and not sheet.npc:
        sheet.numbers[key] = sheet.number(key) + chips


def _place_for(sheet: Sheet, owned: Purchases, item: Item) -> str:
    if sheet.npc or gear.load([*owned.items, item]) <= sheet.number("equip"):
        return "items"
    return "packed" if _has_room(owned, item) else "spare_items"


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


def _has_room(owned: Purchases, item: Item) -> bool:
    room = gear.room(owned.items)
    return bool(room) and not item.holds and gear.load([*owned.packed, item]) <= room


def _put_away(owned: Purchases, item: Item) -> str:
    if _has_room(owned, item):
        owned.packed.append(item)
        return "packed"
    owned.spare.append(item)
    return "spare, with no room to carry it"


def _write(sheet: Sheet, owned: Purchases) -> None:
    sheet.lists["powers"] = [power.name for power in owned.powers]
    for key, items in {"items": owned.items, "packed": owned.packed, "spare_items": owned.spare}.items():
        sheet.lists[key] = [item.name for item in items]
