"""What an option changes beside doing harm: pools, stats, marks and who is in the fight, in a few words each."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from overseer.engine import Field, Fight, Fighter, Kind
from overseer.engine.actions import ACTION
from overseer.engine.explanations import explain_verb
from overseer.engine.game import AnyGame
from overseer.engine.table import Deed
from overseer.engine.walk import Walker
from overseer.referee.record.board import Fact, FactKind
from overseer.text.phrasing import counted, percent
from overseer.text.words import fold


class Change(NamedTuple):
    """Its `words` go before its amount, if it has one, and any `pool` after. It may be a change `of` a fighter."""

    words: str
    pool: str = ""
    kind: FactKind = "change"
    of: str = ""


Changes = dict[Change, int]
"""Each with its amount, or with 0."""


class Turnout(NamedTuple):
    """The changes on one branch, after which the fight `goes_on` or not."""

    chance: float
    changes: Changes
    goes_on: bool


class Comparing:
    """With the fight as it stands when the `chooser` is asked. Nothing is said of those who are `hidden`."""

    def __init__(self, game: AnyGame, before: Fight[Any], chooser: str, hidden: Collection[str]) -> None:
        self.game, self.before, self.chooser, self.hidden = game, before, chooser, hidden
        self._numbers = [field for field in game.fields if field.kind is not Kind.FLAG and field.heading]
        self._spent_by_choice = _paying_for_answers(game, self._numbers)
        self._idle = Counter(before._out_of_use(before[chooser]))
        self._marks = {fighter.name: before._marks(fighter) for fighter in before.fighters}

    def changes(self, after: Fight[Any], target: str, touched: Collection[str]) -> Changes:
        """Only the chooser, the target and those who were `touched` can have changed. What the chooser spends is
        spent, even if they then fall or flee."""
        changes: Changes = {}
        for at, now in enumerate(after.fighters):
            if now.name in self.hidden or not (now.standing or now.name == self.chooser):
                continue
            if at >= len(self.before.fighters):
                changes[Change(f"summons {now.name}")] = 0
            elif now.name in (self.chooser, target) or now.name in touched:
                found = dict(self._switched(after, now)) if now.name == self.chooser else {}
                found.update(self._of(self.before.fighters[at], now))
                found.update((Change(f"marks {now.name} “{it}”", kind="mark"), 0) for it in self._new_marks(after, now))
                changes.update((change._replace(of=now.name), amount) for change, amount in found.items())
        return changes

    def in_vain(self, deeds: Collection[tuple[Deed, str]]) -> Changes:
        """Healing is wasted if none of those who get it has lost any hit points, or loses some now."""
        healed = {name for deed, name in deeds if deed == "heal"}
        if not healed or any(("damage", name) in deeds for name in healed):
            return {}
        unhurt = [each for each in self.before.fighters if each.name in healed and each.hp >= each.max_hp]
        is_wasted = len(unhurt) == len(healed) and self.game.health
        return {Change(f"heals nothing at full {self.game.health}"): 0} if is_wasted else {}

    def causes(self, walker: Walker) -> Changes:
        """What bears on the figures, though it is no part of the move itself."""
        told = [f"sets off {who}'s {entry}" for who, entry in walker.set_off if who not in self.hidden]
        if ("keep from acting", self.chooser) in walker.deeds:
            told.append(f"is not played, since {self.chooser} cannot act this turn")
        return {Change(words, kind="note"): 0 for words in told}

    def _of(self, was: Fighter, now: Fighter) -> Iterator[tuple[Change, int]]:
        who, is_the_chooser = now.name, now.name == self.chooser
        if now.hp > was.hp and self.game.health:
            yield Change(f"heals {who} by "), now.hp - was.hp
        effects = now.effects[len(was.effects) :]
        for effect in effects:
            stat = effect.stat.removesuffix("_bonus").replace("_", " ").title()
            time = counted(max(effect.until - self.before.round, 1), "round")
            yield Change(f"gives {who} {effect.change:+} {stat} for {time}"), 0
        for field in (field for field in self._numbers if field.kind is Kind.POOL or not effects):
            rise = getattr(now, field.name) - getattr(was, field.name)
            if rise and field.kind is not Kind.POOL:
                yield Change(f"{'raises' if rise > 0 else 'lowers'} {who}'s {field.heading} by "), abs(rise)
            elif rise > 0:
                yield Change(f"gives {who} ", f" {field.heading}"), rise
            elif rise and is_the_chooser:
                yield Change("", f" {field.heading}", "loss"), -rise
            elif rise and field not in self._spent_by_choice:
                yield Change(f"{who} loses ", f" {field.heading}"), -rise

    def _switched(self, after: Fight[Any], now: Fighter) -> Iterator[tuple[Change, int]]:
        idle = Counter(after._out_of_use(now))
        yield from ((Change(f"starts using {name}"), 0) for name in self._idle - idle if name in now.things())
        yield from ((Change(f"puts away {name}"), 0) for name in idle - self._idle)

    def _new_marks(self, after: Fight[Any], now: Fighter) -> Iterator[str]:
        """With how long each lasts, where the score sheet will say."""
        for mark in after._marks(now):
            if mark not in self._marks[now.name]:
                yield next((figure for figure in now.figures() if figure.startswith(f"{mark} ")), mark)


def _paying_for_answers(game: AnyGame, fields: Sequence[Field]) -> list[Field]:
    """Whether to spend such a pool, as on a dodge, is up to its owner."""
    costs = fold(" ".join(explain_verb(game, verb.word).cost for verb in game.verbs if verb.answers != ACTION))
    return [field for field in fields if fold(field.name.replace("_", " ")) in costs]


def worded(turnouts: Sequence[Turnout]) -> tuple[Fact, ...]:
    """The end of a fight may clear everyone's pools, which is no cost of the blow that ends it. So a change to a pool
    is told as it is if the fight goes on."""
    going_on = [each for each in turnouts if each.goes_on]
    changes = dict.fromkeys(change for each in turnouts for change in each.changes if each.goes_on or not change.pool)
    return tuple(Fact(change.kind, _told(change, going_on if change.pool else turnouts)) for change in changes)


def _told(change: Change, turnouts: Sequence[Turnout]) -> str:
    """One that is not certain is given with its chance, or as an average."""
    whole = sum(each.chance for each in turnouts)
    found = [(each.chance / whole, each.changes[change]) for each in turnouts if change in each.changes]
    amounts = {amount for _, amount in found}
    if len(amounts) > 1:
        return f"{change.words}{sum(share * amount for share, amount in found):.1f}{change.pool} on average"
    words = f"{change.words}{amounts.pop() or ''}{change.pool}"
    chance = percent(round(sum(share for share, _ in found), 12), 0)
    return words if len(found) == len(turnouts) else f"{words} ({chance} of the time)"
