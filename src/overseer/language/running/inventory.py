"""The entries that a rulebook's sheet lists, as things that can be found, handed over and used up."""

import re
from collections import Counter
from collections.abc import Iterable

from overseer.engine import Downtime, Refusal, RulesInForce, inventory
from overseer.engine.sheet.form import REMARK
from overseer.language.book import Book, Variable
from overseer.language.running.form import key_on_sheets
from overseer.language.running.state import Fighter, Holding
from overseer.text.words import fold


class Inventory(inventory.Inventory):
    """The sheet is checked again after each change, so the rulebook's budgets decide what may be held."""

    def __init__(self, book: Book, variables: Iterable[Variable]) -> None:
        self.book = book
        self.stats = [each for each in variables if each.kind and each.role in ("stat", "list")]
        kinds = {stat.kind for stat in self.stats}
        self.entries = {fold(name): entry for name, entry in book.entries.items() if entry.kind in kinds}

    def names(self, rules: RulesInForce) -> list[str]:
        return [entry.name for entry in self.entries.values()]

    def gain(self, downtime: Downtime[Fighter], typed: str) -> str | None:
        """A stat that holds just one entry must be free, so that nothing is lost."""
        if not (entry := self.entries.get(fold(typed))):
            return None
        sheet, has = downtime.sheet, downtime.character.fighter.has
        if entry.name in has and not self.book.kinds[entry.kind].counted:
            raise Refusal(f"{sheet.name} has {entry.name} already, and the rules allow only one.")
        stats = [stat for stat in self.stats if stat.kind == entry.kind]
        free = (stat for stat in stats if stat.role == "list" or not _listed(downtime, stat))
        if not (stat := self._holding(downtime, entry.name) or next(free, None)):
            taken = stats[0]
            raise Refusal(f"{sheet.name}'s {taken.title} is {_listed(downtime, taken)[0]}. Drop that first.")
        has.setdefault(entry.name, Holding(entry.kind, 0)).count += 1
        _write(downtime, stat, entry.name)
        return entry.name

    def lose(self, downtime: Downtime[Fighter], typed: str) -> str | None:
        entry, has = self.entries.get(fold(typed)), downtime.character.fighter.has
        if not (entry and entry.name in has and (stat := self._holding(downtime, entry.name))):
            return None
        has[entry.name].count -= 1
        if has[entry.name].count < 1:
            del has[entry.name]
        _write(downtime, stat, entry.name)
        return entry.name

    def consumables(self, rules: RulesInForce) -> dict[str, bool]:
        return {entry.name: True for entry in self.entries.values() if self.book.kinds[entry.kind].counted}

    def supplies(self, fighter: Fighter) -> Counter[str]:
        return Counter({name: held.count for name, held in fighter.has.items() if fold(name) in self.entries})

    def _holding(self, downtime: Downtime[Fighter], name: str) -> Variable | None:
        return next((stat for stat in self.stats if any(_is(each, name) for each in _listed(downtime, stat))), None)


def _listed(downtime: Downtime[Fighter], stat: Variable) -> list[str]:
    sheet, key = downtime.sheet, key_on_sheets(stat)
    return [each for each in sheet.lists.get(key, [sheet.texts.get(key, "")]) if fold(each) not in ("", "none")]


def _is(written: str, name: str) -> bool:
    """With any count or remark."""
    pattern = rf"(\d+ ?[x×]? )?\W*{re.escape(fold(name))}s?\W*([x×]? ?\d+(d6?)?\W*)?"
    return fold(written) == fold(name) or bool(re.fullmatch(pattern, fold(REMARK.sub("", written))))


def _write(downtime: Downtime[Fighter], stat: Variable, name: str) -> None:
    """Bring the sheet up to the fighter."""
    held = downtime.character.fighter.has.get(name)
    entries = [each for each in _listed(downtime, stat) if not _is(each, name)]
    if held:
        entries.append(f"{name} x{held.count}" if held.count > 1 else name)
    sheet, key = downtime.sheet, key_on_sheets(stat)
    if stat.role == "list":
        sheet.lists[key] = entries
    elif entries:
        sheet.texts[key] = entries[0]
    else:
        sheet.texts.pop(key, None)
