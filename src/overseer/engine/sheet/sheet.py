"""A sheet once it is read: what it says, what is wrong with it, and how it is printed."""

from dataclasses import dataclass, field

from overseer.engine.sheet.form import NOTE, Form, Label
from overseer.text.phrasing import as_text


@dataclass
class Sheet:
    """What a player's text says. A game's `read` takes its values, and adds to `problems` and `warnings`.

    numbers, texts, lists, flags: the values by their label's key. What the text leaves out is absent.
    notes: prose, and labels that the game does not have.
    problems: sentences that say why the sheet is not legal, and what to do.
    warnings: sentences about what is legal, but may not be what was meant.
    condition: what is left of each pool that is not full, which the game's `BetweenFights.enter` puts on the fighter.
    _totals: what the rules make each total that has been compared.
    """

    form: Form = field(compare=False, repr=False)
    numbers: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    condition: dict[str, int] = field(default_factory=dict)
    _totals: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def name(self) -> str:
        """The character's name."""
        return self.texts.get("name", "")

    @property
    def npc(self) -> bool:
        """Whether the sheet says `NPC: yes`, which should lift the game's budgets and limits."""
        return self.flags.get("npc", False)

    def number(self, key: str, lowest: int = 0, highest: int | None = None) -> int:
        """A number, or `lowest` if it is left out. One out of range is a problem, and is brought into range
        so that the rest of the sheet can still be checked."""
        title, value = self.form[key].title, self.numbers.get(key, lowest)
        allowed = max(lowest, value if highest is None else min(value, highest))
        if allowed != value:
            span = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
            self.problems.append(f"{title} is {value}, and must be {span}.")
        return allowed

    def compare(self, key: str, ours: int) -> int:
        """The rules' figure for a total, `ours`, with a warning if the sheet states another."""
        title, self._totals[key] = self.form[key].title, ours
        if self.numbers.get(key, ours) != ours:
            self.warnings.append(f"The sheet gives {title} as {self.numbers[key]}, but it comes to {ours}.")
        return ours

    def stated(self, key: str, ours: int, lowest: int = 0) -> int:
        """The sheet's figure for a total, which stands, with a warning if it is not the rules' own, `ours`."""
        title, value = self.form[key].title, self.number(key, lowest) if key in self.numbers else ours
        if value != ours:
            self.warnings.append(f"{title} stands at {value} as stated, though the rules give {ours}.")
        return value

    def printed(self, *, notes: bool = True) -> str:
        """The sheet in a form that reads back as the same sheet."""
        lines = [f"{label.title}: {value}" for label in self.form.labels for value in self._written(label)]
        if notes and self.notes:
            lines += ["", *(f"{NOTE} {note}" for note in self.notes)]
        return "\n".join(lines)

    def _written(self, label: Label) -> list[str]:
        """What follows the label on each of its lines."""
        if label.key in self.condition and label.key in self.numbers:
            return [f"{self.condition[label.key]}/{self.numbers[label.key]}"]
        for values in (self.flags, self.numbers, self.texts):
            if label.key in values:
                return [as_text(values[label.key])]
        from overseer.engine.sheet.pairs import head_at  # Slow to import, and a post prints no sheet.

        entries = self.lists.get(label.key, [])
        # After a comma, an entry such as "Armor 20" would be read as a label.
        heads = (head_at(self.form, entry) for entry in entries[1:])
        apart = any(head and (head.label or head.colon or head.biographical) for head in heads)
        return entries if apart or not entries else [", ".join(entries)]
