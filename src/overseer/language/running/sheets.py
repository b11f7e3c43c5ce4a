"""The fighter that a sheet makes, and what is wrong with the sheet."""

from collections.abc import Iterator
from typing import Any

from overseer.engine import Character, Refusal, Sheet
from overseer.engine.sheet.form import REMARK
from overseer.language.book import Variable
from overseer.language.faults import mend
from overseer.language.running.changes import as_kept, within_bounds
from overseer.language.running.form import key_on_sheets
from overseer.language.running.handful import Handful
from overseer.language.running.numbers import total
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Held, Holding
from overseer.language.running.wording import as_sentence
from overseer.language.tree import DICE, FLAG, NUMBER, WORD, Constant, Value
from overseer.text.patterns import regex
from overseer.text.phrasing import counted, listed, shortened
from overseer.text.unmarking import unadorned
from overseer.text.words import MAX_NUMBER, fold, key_of

_COUNT_FIRST = regex(r"(?P<count>\d{1,5}) ?[x×]? (?P<name>.+)")
_COUNT_LAST = regex(r"(?P<name>.+?)[-–(\[ :=]+[x×]? ?(?P<count>\d{1,5})(?:d6?)?[)\]]?")
_NONE = ("none", "nothing", "-")
_INVENTED = regex(r"[^\W\d_][\w' -]{0,39}")


def _highest_of(handful: Handful) -> int:
    return (handful.dice.highest if handful.dice else 0) + total(handful.plus)


class SheetReader:
    """`NPC: yes` lifts the stats' ranges, the budgets, the lengths of lists and the requirements."""

    def __init__(self, scene: Scene, kind: type[Fighter], sheet: Sheet) -> None:
        self.scene, self.book, self.sheet = scene, scene.book, sheet
        unhurt = MAX_NUMBER if self.book.health else 1  # Until the hit points are worked out.
        self.fighter = kind(name=sheet.name, hp=unhurt, max_hp=unhurt)
        self.listed: dict[str, dict[str, int]] = {}

    def read(self) -> Character[Fighter]:
        variables, fighter, health = self.book.variables.values(), self.fighter, self.book.health
        stats = [each for each in variables if each.role in ("stat", "list")]
        for variable in map(self.book.variables.__getitem__, self.book.sheet_order):
            if health and variable.key == "hp":
                self._health(health)
            else:
                self.fill_in(variable)
        self.check()
        shown = {health.title: fighter.max_hp} if health else {}
        for title, node in self.book.numbers.items():
            shown[title] = self.sheet.compare(key_of(title), self._number_of(node))
        shown |= {each.title: getattr(fighter, each.key) for each in variables if each.role == "pool"}
        values: dict[str, Any] = {each.key: getattr(fighter, each.key) for each in stats if each.type == NUMBER}
        values |= {key_of(title): number for title, number in shown.items()}
        left = [counted(points - spent, "point") for points, spent, _ in self._budgets() if spent < points]
        sums = {title: str(number) for title, number in shown.items()}
        return Character(fighter, values, sums, f"{listed(left)} left" if left else "")

    def fill_in(self, variable: Variable, *, is_on_sheets: bool = True) -> None:
        """A game that reads its own sheets has seen to whatever is not on these."""
        if variable.role not in ("stat", "list"):
            self._start(variable, is_on_sheets=is_on_sheets)
        elif is_on_sheets:
            self._stat(variable)

    def check(self) -> None:
        if not self.sheet.npc:
            self.sheet.problems += self._breaches()

    def _number_of(self, node: Value) -> int:
        return max(-MAX_NUMBER, min(total(self.scene.formula(node, self.fighter)), MAX_NUMBER))

    def _stat(self, stat: Variable) -> None:
        sheet, key = self.sheet, key_on_sheets(stat)
        typed = sheet.texts.get(key, "")
        if stat.kind:
            self._entries(stat, sheet.lists.get(key, []) or ([typed] if typed else []))
        elif stat.type == NUMBER:
            setattr(self.fighter, stat.key, self._number(stat))
        elif key in sheet.flags:
            setattr(self.fighter, stat.key, sheet.flags[key])
        elif typed and not (stat.type == DICE and fold(typed) in _NONE):
            setattr(self.fighter, stat.key, self._word(stat, typed) if stat.type == WORD else self._dice(stat, typed))
        elif stat.start:
            setattr(self.fighter, stat.key, as_kept(stat, self.scene.formula(stat.start, self.fighter)))
        elif stat.type != FLAG:
            sheet.problems.append(f"It does not give {stat.title}. {sheet.form[key].hint}")

    def _number(self, stat: Variable) -> int:
        sheet, key = self.sheet, key_on_sheets(stat)
        if key in sheet.numbers:
            return sheet.number(key, -MAX_NUMBER) if sheet.npc else sheet.number(key, stat.lowest, self._highest(stat))
        if isinstance(stat.start, Constant):  # So that the sheet, when it is printed, shows it.
            return sheet.numbers.setdefault(key, self._number_of(stat.start))
        if stat.start:
            return self._number_of(stat.start)
        if stat.key == "hp" or (stat.lowest > 0 and not sheet.npc):
            sheet.problems.append(f"It does not give {stat.title}. {sheet.form[key].hint}")
        elif not stat.awarded and not sheet.npc:
            sheet.warnings.append(f"The sheet does not give {stat.title}, so it is 0.")
        return 0

    def _highest(self, stat: Variable) -> int | None:
        return stat.highest if stat.highest < MAX_NUMBER else None

    def _word(self, stat: Variable, typed: str) -> str:
        if word := next((each for each in stat.choices if fold(each) == fold(unadorned(typed))), None):
            return word
        self.sheet.problems.append(f"{stat.title} cannot be “{shortened(typed)}”. {mend(typed, stat.choices)}")
        return stat.choices[0]

    def _dice(self, stat: Variable, typed: str) -> str:
        try:
            return str(Handful.read(typed))
        except Refusal as refusal:
            self.sheet.problems.append(f"{stat.title}: {refusal}")
            return ""

    def _entries(self, stat: Variable, typed: list[str]) -> None:
        typed = [each for each in typed if fold(each) not in _NONE]
        usual = self.scene.formula(stat.start, self.fighter) if stat.start and not typed else None
        found = self.listed[stat.key] = {usual.name: 1} if usual else {}
        for name, count in filter(None, (self._entry(stat, each) for each in typed)):
            found[name] = found.get(name, 0) + count if self.book.kinds[stat.kind].counted else 1
        for name, count in found.items():
            self.fighter.has[name] = Holding(stat.kind, count)
            if stat.role == "stat":
                setattr(self.fighter, stat.key, name)

    def _entry(self, stat: Variable, typed: str) -> tuple[str, int] | None:
        """`Potion`, `Potion x3`, `3 Potions`, `Viking (4)` or `Sword (my father's)`."""
        kind, text = self.book.kinds[stat.kind], typed.strip()
        names = {fold(name): name for name, entry in self.book.entries.items() if entry.kind == stat.kind}
        if fold(text) in names:
            return names[fold(text)], 1
        parted = kind.counted and (_COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text))
        name, count = (parted["name"], int(parted["count"])) if parted else (text, 1)
        name = unadorned(REMARK.sub("", name)).rstrip("!?.")
        if known := names.get(fold(name)) or names.get(fold(name).removesuffix("s")):
            return known, count
        if kind.invented and _INVENTED.fullmatch(name) and name not in (*self.book.entries, *self.book.kinds):
            return name, count
        advice = "Use up to 40 letters and spaces." if kind.invented else mend(name, names.values())
        self.sheet.problems.append(f"{stat.title} cannot have “{shortened(typed)}”. {advice}")
        return None

    def _health(self, health: Variable) -> None:
        sheet, key, more = self.sheet, key_on_sheets(health), self._number_of(self.book.more_health)
        if health.most is None:
            hp = self._number(health) + more
        elif sheet.npc and key in sheet.numbers:
            hp = sheet.numbers[key]
        else:
            hp = sheet.compare(key, self._number_of(health.most) + more)
        if hp < 1 and not sheet.problems:
            sheet.problems.append(f"{health.title} comes to {hp}, and must be 1 or more.")
        self.give_health(hp)

    def give_health(self, hp: int) -> None:
        health = self.book.health
        self.fighter.hp = self.fighter.max_hp = max(1, min(hp, MAX_NUMBER))
        if health and health.follows and health.most:
            self.fighter.counted_hp = total(self.scene.formula(health.most, self.fighter))

    def _start(self, variable: Variable, *, is_on_sheets: bool) -> None:
        """A pool with a limit starts full, unless the rulebook says otherwise."""
        node = variable.start or variable.most
        if variable.type != NUMBER and node:
            setattr(self.fighter, variable.key, as_kept(variable, self.scene.formula(node, self.fighter)))
        elif variable.type == NUMBER:
            start = within_bounds(self.scene, self.fighter, variable, self._number_of(node) if node else 0)
            setattr(self.fighter, variable.key, start)
            if is_on_sheets and variable.role == "pool" and key_on_sheets(variable) not in self.sheet.condition:
                self.sheet.compare(key_on_sheets(variable), start)

    def _budgets(self) -> Iterator[tuple[int, int, list[Variable]]]:
        """The points that each allows, those spent, and what they are spent on."""
        for budget in self.book.budgets:
            among = [self.book.variables[key] for key in budget.among]
            yield self._number_of(budget.points), sum(map(self._price, among)), among

    def _price(self, stat: Variable) -> int:
        if stat.kind:
            prices = {name: entry.price for name, entry in self.book.entries.items() if entry.price is not None}
            return sum(prices.get(name, 1) * count for name, count in self.listed.get(stat.key, {}).items())
        kept = getattr(self.fighter, stat.key)
        return int(kept) if stat.type == NUMBER else _highest_of(Handful.read(kept)) if kept else 0

    def _breaches(self) -> Iterator[str]:
        scene, fighter, entries = self.scene, self.fighter, self.book.entries
        for points, spent, among in self._budgets():
            if spent > points:
                yield f"It spends {spent} on {listed(stat.title for stat in among)}, and may spend only {points}."
        for key, found in self.listed.items():
            stat = self.book.variables[key]
            if stat.most and len(found) > (most := self._number_of(stat.most)):
                yield f"{stat.title} lists {len(found)}, and may list only {most}."
        needs = [(name, need) for name in fighter.has if name in entries for need in entries[name].needs]
        for name, need in [*needs, *(("", need) for need in self.book.requirements)]:
            frame = scene.frame(fighter, Held(fighter, name))
            if not scene.value(need.test, frame):
                yield (name and f"{name}: ") + as_sentence(scene, need.reason, frame, [fighter.name])
