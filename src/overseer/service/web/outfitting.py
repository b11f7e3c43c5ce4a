"""What a character's page shows first, and what its lists offer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from overseer.engine import Takes
from overseer.engine.explanations import summary_of
from overseer.referee.play.admission import SheetText
from overseer.service.rulebooks import Rules
from overseer.text.words import fold


class Outfit(NamedTuple):
    """`wares` has a line on each thing that can be got, and `owned` are those that the character has.

    `raisable` are what points may go into.
    """

    hp: int | None
    max_hp: int | None
    unspent: str
    wares: dict[str, str]
    owned: list[str]
    raisable: list[str]


def outfit_of(rules: Rules, character: Mapping[str, Any]) -> Outfit | None:
    """From a stored character's data. One who is hidden from the viewer has none."""
    if character["sheet"] is None:
        return None
    game, checked = rules.game, rules.check(SheetText(character["sheet"]))
    entries = [entry for kind in game.entries for entry in rules.rulebook.catalogue.all(kind)]
    summaries = {entry.name: summary_of(game, entry) for entry in entries}
    names = [name for inventory in game._inventories for name in inventory.names(rules.rulebook)]
    wares = {name: summaries.get(name) or str(game._explanations.get(name, "")) for name in names}
    sheet = checked.sheet
    listed = {fold(each) for each in (*sheet.texts.values(), *(it for its in sheet.lists.values() for it in its))}
    stats = [label.title for label in game.form.labels if label.takes is Takes.STAT]
    return Outfit(
        hp=character["hp"] if game.health else None,
        max_hp=checked.character.fighter.max_hp,
        unspent=checked.character.unspent,
        wares=wares,
        owned=[*(name for name in names if fold(name) in listed), *character["belongings"]],
        raisable=[*stats, *(entry.name for entry in entries if entry.name not in wares and entry._price())],
    )
