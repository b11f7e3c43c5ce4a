"""The hit points that an option takes, and whom it fells: in all, or fighter by fighter where it reaches several."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from overseer.engine import Action, Fight, Status
from overseer.engine.game import AnyGame
from overseer.engine.table import Deed
from overseer.referee.record.board import Fact, Stakes
from overseer.text.phrasing import listed, percent

_AMOUNTS = {"damage": "deals", "damage_taken": "takes"}
_OVERLAPS = {"knock out": "kill", "be knocked out": "die"}

Results = dict[str, int]
"""How one branch ends, under the names of `Stakes`."""


class Wound(NamedTuple):
    lost: int
    status: Status

    @property
    def fells(self) -> bool:
        return self.status in (Status.DOWN, Status.DEAD)


class Blows(NamedTuple):
    """Everyone's wound on one branch, and whom the rules tried to damage or heal."""

    wounds: Mapping[str, Wound]
    deeds: frozenset[tuple[Deed, str]]

    @classmethod
    def between(cls, before: Fight[Any], after: Fight[Any], deeds: Iterable[tuple[Deed, str]]) -> "Blows":
        pairs = zip(before.fighters, after.fighters, strict=False)
        return cls({was.name: Wound(was.hp - now.hp, now.status) for was, now in pairs}, frozenset(deeds))


class Harm:
    """To the fight as it stands when the `chooser` is asked."""

    def __init__(self, game: AnyGame, before: Fight[Any], chooser: str) -> None:
        self.chooser, self.has_health = chooser, bool(game.health)
        self._names = [fighter.name for fighter in before.fighters]
        self._foes = {foe.name for foe in before.foes(before[chooser])}

    def in_all(self, blows: Blows) -> Results:
        foes = [blows.wounds[name] for name in self._foes]
        dealt: Results = {
            "knock out": any(wound.fells for wound in foes),
            "kill": any(wound.status is Status.DEAD for wound in foes),
        }
        if self.has_health:
            dealt["damage"] = sum(wound.lost for wound in foes)
        return dealt | self._suffered(blows.wounds[self.chooser])

    def unsaid(
        self, option: Action, branches: Sequence[tuple[float, Blows]], changed: set[str], *, has_stakes: bool
    ) -> Iterator[Fact]:
        """By the stakes, which tell of all foes together and of the chooser. `changed` are those whose numbers or
        marks it may change."""
        hurt = {name for _, blows in branches for name, wound in blows.wounds.items() if wound.lost > 0}
        struck = hurt | _tried("damage", branches)
        others = (struck | changed if option.thing else struck) - {self.chooser}
        reached = self._in_order(others | _tried("heal", branches) if others.isdisjoint(self._foes) else others)
        may_backfire = option.thing and others and self.chooser in struck
        is_a_try_at_something_else = not (option.target or option.thing or option.verb.stake in ("", "hit"))
        if (len(reached) > 1 or may_backfire) and not is_a_try_at_something_else:
            yield Fact("reach", f"reaches {listed(self._in_order({*reached, *struck}))}")
        elif has_stakes:
            if option.thing and struck & self._foes and not hurt & self._foes:
                yield Fact("harm", "deals 0")
            struck -= {*self._foes, self.chooser}
        yield from (self._to(name, branches) for name in self._in_order(struck))

    def _to(self, name: str, branches: Sequence[tuple[float, Blows]]) -> Fact:
        wounds = [(chance, blows.wounds[name]) for chance, blows in branches]
        stakes = means([(chance, {"be hurt": wound.lost > 0, **self._suffered(wound)}) for chance, wound in wounds])
        if stakes["be hurt"] == 1 or not self.has_health:
            del stakes["be hurt"]
        told = at_stake({aim: mean for aim, mean in stakes.items() if mean})
        return Fact("harm", f"{name} ({', '.join(fact.words for fact in told) or 'unharmed'})")

    def _suffered(self, wound: Wound) -> Results:
        falls: Results = {"be knocked out": wound.fells, "die": wound.status is Status.DEAD}
        return falls | {"damage_taken": max(wound.lost, 0)} if self.has_health else falls

    def _in_order(self, names: Collection[str]) -> list[str]:
        return [name for name in self._names if name in names]


def _tried(deed: Deed, branches: Sequence[tuple[float, Blows]]) -> set[str]:
    return {name for _, blows in branches for done, name in blows.deeds if done == deed}


def means(branches: Sequence[tuple[float, Results]]) -> Stakes:
    def mean(name: str) -> int | float:
        values = {int(results[name]) for _, results in branches}
        if len(values) == 1:
            return values.pop()
        return round(sum(chance * results[name] for chance, results in branches), 12)

    return {name: mean(name) for name in branches[0][1]}


def at_stake(stakes: Stakes, *, of_a_blow: bool = False) -> list[Fact]:
    """Each chance and then each amount, in a few words. `of_a_blow` is whether damage of 0 is worth telling."""
    return [Fact("change", chance) for chance in _chances(stakes)] + [
        Fact("harm", f"{verb} {amount}" if isinstance(amount, int) else f"{verb} {amount:.1f} on average")
        for name, verb in _AMOUNTS.items()
        if (amount := stakes.get(name)) or (amount == 0 and of_a_blow)
    ]


def _chances(stakes: Stakes) -> Iterator[str]:
    """The chance of a knock-out counts deaths too."""
    for name, chance in stakes.items():
        worse = stakes.get(_OVERLAPS.get(name, ""))
        if name not in _AMOUNTS and not (worse and worse == chance):
            aim = "succeed" if name == "success" else f"{name} or {_OVERLAPS[name]}" if worse else name
            yield f"{percent(chance, 0)} to {aim}"
