"""Between fights: what lasts and how it recovers, and spending what is awarded."""

from collections.abc import Callable, Sequence
from typing import Any

from overseer import engine
from overseer.engine import Condition, Downtime, Refusal, Takes
from overseer.language.book import Book, Variable
from overseer.language.faults import mend
from overseer.language.running.form import key_on_sheets
from overseer.language.running.state import Fighter
from overseer.language.tree import Value
from overseer.text.phrasing import counted, listed, shortened
from overseer.text.words import fold

_HOURS = "hours rested"


class BetweenFights(engine.BetweenFights[Fighter]):
    """A condition holds each lasting number that is not what a fresh fighter has, and the hours rested since the fight.

    Spending and buying only edit the sheet. It is then checked again, so the rulebook's budgets decide what is allowed.
    """

    def __init__(self, book: Book, work_out: Callable[[Downtime[Fighter], Value], int]) -> None:
        self.book, self.work_out = book, work_out
        kept = [*filter(None, [book.health]), *(each for each in book.variables.values() if each.role != "own")]
        self.variables = {key_on_sheets(each): each for each in kept}
        self.lasting = {key: each for key, each in self.variables.items() if each.lasts}
        self.awards = {each.title: key for key, each in self.variables.items() if each.awarded}  # type: ignore[misc]

    def spend(self, downtime: Downtime[Fighter], changes: Sequence[tuple[str, int]]) -> str:
        sheet, told = downtime.sheet, []
        priced = {"hp" if key == "max_hp" else key for budget in self.book.budgets for key in budget.among}
        stats = {key: s for key, s in self.variables.items() if s.key in priced and sheet.form[key].takes is Takes.STAT}
        if not stats:
            return super().spend(downtime, changes)
        for typed, points in changes:
            found = [label.key for label in sheet.form.find(typed) if label.key in stats]
            if len(found) != 1:
                choice = listed((stat.title for stat in stats.values()), "or")
                raise Refusal(f"“{shortened(typed)}” does not name one stat that points go into. Choose {choice}.")
            if points < 1:
                raise Refusal("Points that have been spent cannot be moved. Give each stat 1 or more.")
            (key,) = found
            sheet.numbers[key] = sheet.numbers.get(key, _fresh(downtime, stats[key])) + points
            told.append(f"{stats[key].title} to {sheet.numbers[key]}")
        _forget_totals(downtime)
        return f"Raised {listed(told)}."

    def buy(self, downtime: Downtime[Fighter], things: Sequence[str]) -> str:
        """Where a stat holds just one entry, the new takes the place of the old."""
        stats = [(key, each) for key, each in self.variables.items() if each.kind and each.role != "note"]
        places = {stat.kind: (key, stat) for key, stat in reversed(stats)}
        for_sale = {fold(name): entry for name, entry in self.book.entries.items() if entry.kind in places}
        if not for_sale:
            return super().buy(downtime, things)
        for typed in things:
            entry = for_sale.get(fold(typed))
            if entry is None:
                raise Refusal(f"There is no “{shortened(typed)}”. {mend(typed, (e.name for e in for_sale.values()))}")
            if entry.name in downtime.character.fighter.has and not self.book.kinds[entry.kind].counted:
                raise Refusal(f"{downtime.sheet.name} has {entry.name} already.")
            key, stat = places[entry.kind]
            if stat.role == "list":
                downtime.sheet.lists.setdefault(key, []).append(entry.name)
            else:
                downtime.sheet.texts[key] = entry.name
        _forget_totals(downtime)
        return f"Gained {listed(for_sale[fold(typed)].name for typed in things)}."

    def heal(self, downtime: Downtime[Fighter], amount: int) -> str:
        if not (self.book.health and self.book.health.lasts):
            return super().heal(downtime, amount)
        self._recover(downtime, key_on_sheets(self.book.health), amount)
        return f"Healed for {amount}: {self.state(downtime)}."

    def rest(self, downtime: Downtime[Fighter], hours: int) -> str:
        if not self.lasting:
            return super().rest(downtime, hours)
        before = downtime.condition.pop(_HOURS, 0)
        for key, each in self.lasting.items():
            periods = (before + hours) // each.recovery_hours - before // each.recovery_hours
            self._recover(downtime, key, periods * self.work_out(downtime, each.recovery) if each.recovery else 0)
        if downtime.condition:
            downtime.condition[_HOURS] = before + hours
        return f"Rested for {counted(hours, 'hour')}: {self.state(downtime)}."

    def _recover(self, downtime: Downtime[Fighter], key: str, amount: int) -> None:
        """Toward what a fresh fighter has, be that up or down."""
        fresh = _fresh(downtime, self.lasting[key])
        now, amount = downtime.condition.pop(key, fresh), max(amount, 0)
        if abs(fresh - now) > amount:
            downtime.condition[key] = now + amount if now < fresh else now - amount
        if downtime.condition.keys() == {_HOURS}:
            downtime.condition.clear()

    def settle(self, downtime: Downtime[Fighter], fighter: Fighter) -> str:
        downtime.condition.clear()
        for key, each in self.lasting.items():
            if getattr(fighter, each.key, None) not in (None, _fresh(downtime, each)):
                downtime.condition[key] = getattr(fighter, each.key)
        return f"After the fight: {self.state(downtime)}." if self.lasting else super().settle(downtime, fighter)

    def enter(self, fighter: Fighter, condition: Condition) -> None:
        for key in condition.keys() & self.variables.keys():
            setattr(fighter, self.variables[key].key, condition[key])
        fighter.hp = min(fighter.hp, fighter.max_hp)
        if self.book.health and fighter.hp <= 0 and not self.book.fights_on:
            raise Refusal(f"{fighter.name} has {fighter.hp} {self.book.health.title}, and must heal or rest to fight.")

    @property
    def _wounds_last(self) -> bool:
        return bool(self.lasting)

    def state(self, downtime: Downtime[Fighter]) -> str:
        worn = [(each, downtime.condition[key]) for key, each in self.variables.items() if key in downtime.condition]
        return ", ".join(f"{each.title} {now} ({_fresh(downtime, each)} when fresh)" for each, now in worn) or "fit"


def _fresh(downtime: Downtime[Fighter], variable: Variable) -> Any:
    return getattr(downtime.character.fighter, variable.key)


def _forget_totals(downtime: Downtime[Fighter]) -> None:
    for label in downtime.sheet.form.labels:
        if label.takes is Takes.TOTAL and not downtime.sheet.npc:
            downtime.sheet.numbers.pop(label.key, None)
