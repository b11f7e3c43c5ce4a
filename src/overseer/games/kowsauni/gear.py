"""The limits on gear: Equip for what is in use, and a Backpack's room for what is packed."""

from collections.abc import Iterable, Iterator, Sequence

from overseer.games.kowsauni.traits import Item
from overseer.text.phrasing import listed


def load(items: Iterable[Item]) -> int:
    return sum(item.equip for item in items)


def room(items: Iterable[Item]) -> int:
    """Several packs pool their room."""
    return sum(item.holds for item in items)


def overloads(equip: int, items: Sequence[Item], packed: Sequence[Item]) -> Iterator[str]:
    """Each limit that this way of carrying things would break."""
    if load(items) > equip:
        yield f"The items in use ({_names(items)}) take {load(items)} Equip, and Equip is {equip}."
    if packs := [item for item in packed if item.holds]:
        yield f"A {packs[0].name} cannot be packed."
    elif packed and not room(items):
        yield f"There is no Backpack among the items in use to hold {_names(packed)}."
    elif load(packed) > room(items):
        yield f"The packed items ({_names(packed)}) take {load(packed)} Equip, and there is room for {room(items)}."


def _names(items: Iterable[Item]) -> str:
    return listed(item.name for item in items)
