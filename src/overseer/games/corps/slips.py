"""Fields of an entry in house rules that the rulebook would pass over, or take otherwise than was meant."""

from collections.abc import Iterator

from overseer.language.own_sheets import Fault, Written, mend
from overseer.text.words import fold

_CHOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "weapon": {"Kind": ("heavy", "balanced", "agile")},
    "spell": {
        "Magic": ("high", "wild"),
        "Shape": ("melee", "ranged", "line", "area", "blast"),
        "Save": ("Fortitude", "Reflex", "Will", "none"),
    },
}
_NEEDED = {"weapon": "Damage", "armor": "Value"}


def slips(entry: Written) -> Iterator[Fault]:
    """A word is only warned of, since other house rules may give it a meaning."""
    line = entry.use.line
    for field, choices in _CHOICES.get(entry.kind, {}).items():
        word = entry.fields.get(fold(field))
        if isinstance(word, str) and fold(word) not in map(fold, choices):
            yield Fault(line, f"The game's own rules know no {field} “{word}”. {mend(word, choices)}", warning=True)
    if (needed := _NEEDED.get(entry.kind)) and fold(needed) not in entry.given:
        yield Fault(
            line, f"{entry.name} has no {needed}. Give it, even if this replaces an entry that had one.", warning=True
        )
    if entry.kind == "spell" and "healing" in entry.given:
        if "damage" in entry.given:
            yield Fault(line, "A spell cannot have both Damage and Healing. Write a line below it: heal me by 1d6")
        elif entry.use.aim is None:
            yield Fault(line, f"{entry.name} heals, so say whom. After a comma, add “on an ally” or “on myself”.")
