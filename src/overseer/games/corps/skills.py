"""Skills: the catalogue's list of them, and the ranks that a sheet has in each."""

from collections.abc import Iterator
from dataclasses import dataclass

from overseer.engine import Catalogue, Dice, Entry, Sheet, look_up
from overseer.engine.sheet.form import REMARK
from overseer.games.corps.attributes import Attribute, titled
from overseer.games.corps.form import FORM
from overseer.text.patterns import regex
from overseer.text.words import fold

STANDARD_ROLL = Dice(2, 12)
MOST_RANKS = 100

_RANKS = regex(r"[ :=]*(?:- )?\(?([+-]?\d{1,9})\)?")


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    section = "skills"

    attribute: Attribute

    @property
    def key(self) -> str:
        """Its name in a roll, such as `2d12 + sleight_of_hand`."""
        return fold(self.name).replace(" ", "_")

    def summary(self) -> str:
        return titled(self.attribute)

    def faults(self) -> Iterator[tuple[str, str]]:
        if not self.key.replace("_", "").isalpha():
            yield "name", "It is written in rolls, so can have only letters and spaces."
        for field, name in [("name", self.name), *(("also", other) for other in self.also)]:
            if labels := FORM.find(name):
                yield field, f"A sheet would read “{name}” as {labels[0].title}. Choose another name."


def read_ranks(sheet: Sheet, catalogue: Catalogue) -> dict[Skill, int]:
    """A skill listed with no number has one rank, as the text's knight has 1 for being skilled."""
    ranks: dict[Skill, int] = {}
    for typed in sheet.lists.get("skills", ()):
        stated = _RANKS.search(typed)
        number = int(stated[1]) if stated else 1
        skill = look_up(sheet, catalogue, Skill, REMARK.sub("", _RANKS.sub("", typed, count=1)).strip() or typed)
        if skill is None:
            continue
        if not 0 <= number <= MOST_RANKS:
            sheet.problems.append(f"{skill.name} has {number} ranks, and must have from 0 to {MOST_RANKS}.")
        elif ranks.setdefault(skill, number) != number:
            sheet.problems.append(f"{skill.name} is given twice, as {ranks[skill]} and as {number}. Keep one.")
    return ranks
