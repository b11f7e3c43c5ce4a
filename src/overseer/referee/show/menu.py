"""An open question as a player reads it: each move with its cost and effect, and then the ways to aim it."""

from typing import NamedTuple

from overseer.engine import Catalogue
from overseer.engine.explanations import explain_move
from overseer.engine.game import AnyGame
from overseer.referee.record.board import Awaited, Fact, Leeway, Move, Stakes
from overseer.text.phrasing import percent

_AMOUNTS = {"damage": "deals", "damage_taken": "takes"}


class Way(NamedTuple):
    """`option` is what a post says, and `label` the part of it that follows the move's name, as in "on Bo".

    `facts` are those that the move's other ways do not all share.
    """

    option: str
    label: str
    facts: list[str]
    leeway: Leeway | None


class Offered(NamedTuple):
    """A move with no `ways` is `barred`, which says why. `facts` are figures for the fight as it stands, and `about`
    is what the rules say in general. A power, a spell or an item `is_a_power`. It `is_weighed` if the facts tell
    what it comes to."""

    name: str
    facts: list[str]
    about: str
    ways: list[Way]
    barred: str = ""
    is_a_power: bool = False
    is_weighed: bool = False

    @property
    def title(self) -> str:
        """The whole order, if there is just one way to give it."""
        return f"{self.name} {self.ways[0].label}".strip() if len(self.ways) == 1 else self.name


def menu(game: AnyGame, catalogue: Catalogue, awaited: Awaited) -> list[Offered]:
    """A board of format 1 has no moves, nor has a question to the game master, so each option stands for one."""
    moves = awaited.moves or [Move(option, ways={"": ()}) for option in awaited.options]
    return [_offered(game, catalogue, awaited, move) for move in moves]


def _offered(game: AnyGame, catalogue: Catalogue, awaited: Awaited, move: Move) -> Offered:
    manners = [manner for manner in game.manners if any(way.endswith(f"with {manner}") for way in move.ways)]
    explained = explain_move(game, catalogue, move.verb, move.thing, manners)
    found = {way: _facts(awaited, move, way, has_a_cost=bool(explained.cost)) for way in move.ways}
    kinds = {fact.kind for facts in found.values() for fact in facts}
    ways = [_way(awaited, move, way, [fact.words for fact in facts]) for way, facts in found.items()]
    shared = [fact for way in ways[:1] for fact in way.facts if all(fact in other.facts for other in ways)]
    is_priced = move.barred or "loss" in kinds
    return Offered(
        name=move.name,
        facts=[f"costs {explained.cost}", *shared] if explained.cost and not is_priced else shared,
        about=explained.does,
        ways=[way._replace(facts=[fact for fact in way.facts if fact not in shared]) for way in ways],
        barred=move.barred,
        is_a_power=bool(move.thing),
        is_weighed=not move.leads_on and "change" in kinds,
    )


def _facts(awaited: Awaited, move: Move, way: str, *, has_a_cost: bool) -> list[Fact]:
    """Costs, stakes, and then other effects. What the chooser loses is a cost only if the rules name one."""
    costs, effects = [], []
    for fact in move.ways[way]:
        if fact.kind != "loss":
            effects.append(fact)
        elif has_a_cost:
            costs.append(Fact("loss", f"costs {fact.words}"))
        else:
            effects.append(Fact("change", f"loses {fact.words}"))
    stakes = {} if move.leads_on else awaited.stakes.get(move.option(way), {})
    return [*costs, *(Fact("change", it) for it in at_stake(stakes, of_a_blow=not move.thing)), *effects]


def _way(awaited: Awaited, move: Move, way: str, facts: list[str]) -> Way:
    option = move.option(way)
    if (leeway := awaited.leeway.get(option)) and facts:
        facts = [", ".join([f"for “{option}”", *facts])]
    return Way(option, awaited.shown(option).removeprefix(move.name).strip(), facts, leeway)


def at_stake(stakes: Stakes, *, of_a_blow: bool = False) -> list[str]:
    """Each chance and then each amount, in a few words. `of_a_blow` is whether damage of 0 is worth telling."""
    aims = {"succeed" if name == "success" else name: chance for name, chance in stakes.items() if name not in _AMOUNTS}
    return [f"{percent(chance, 0)} to {aim}" for aim, chance in aims.items()] + [
        f"{verb} {amount}" if isinstance(amount, int) else f"{verb} {amount:.1f} on average"
        for name, verb in _AMOUNTS.items()
        if (amount := stakes.get(name)) or (amount == 0 and of_a_blow)
    ]
