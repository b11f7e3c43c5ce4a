"""An open question as a player reads it: each move with its cost and effect, and then the ways to aim it."""

from typing import NamedTuple

from overseer.engine import Catalogue
from overseer.engine.explanations import explain_move
from overseer.engine.game import AnyGame
from overseer.referee.record.board import Awaited, Fact, Leeway, Move
from overseer.referee.show.harm import at_stake, own_chance


class Way(NamedTuple):
    """`option` is what a post says, and `label` the part of it that follows the move's name, as in "on Bo".

    `facts` are those that the move's other ways do not all share. One that `repeats` another need not be listed.
    """

    option: str
    label: str
    facts: list[str]
    leeway: Leeway | None
    repeats: bool


class Offered(NamedTuple):
    """A move with no `ways` is `barred`, which says why. `facts` are figures for the fight as it stands, and `about`
    is what the rules say in general. A power, a spell or an item `is_a_power`. It `is_weighed` if the facts tell
    what it comes to, and `does_harm` if they may tell of damage."""

    name: str
    facts: list[str]
    about: str
    ways: list[Way]
    barred: str = ""
    is_a_power: bool = False
    is_weighed: bool = False
    does_harm: bool = False

    @property
    def distinct_ways(self) -> list[Way]:
        return [way for way in self.ways if not way.repeats]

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
    has_a_cost = bool(explained.cost or move.thing or (move.verb in game.verb and game.verb[move.verb].amount))
    found = {way: _facts(awaited, move, way, has_a_cost=has_a_cost) for way in move.ways}
    kinds = {fact.kind for facts in found.values() for fact in facts}
    ways = [_way(awaited, move, way, [fact.words for fact in facts]) for way, facts in found.items()]
    shared = [fact for way in ways[:1] for fact in way.facts if all(fact in other.facts for other in ways)]
    is_priced = "cost" in move.barred or "loss" in kinds
    return Offered(
        name=move.name,
        facts=[f"costs {explained.cost}", *shared] if explained.cost and not is_priced else shared,
        about=explained.does,
        ways=[way._replace(facts=[fact for fact in way.facts if fact not in shared]) for way in ways],
        barred=move.barred,
        is_a_power=bool(move.thing),
        is_weighed=not move.leads_on and not kinds.isdisjoint({"harm", "change"}),
        does_harm="harm" in kinds,
    )


def _facts(awaited: Awaited, move: Move, way: str, *, has_a_cost: bool) -> list[Fact]:
    """Costs, stakes, and then other effects. What the chooser loses is no cost of a move that has none."""
    costs, effects = [], []
    for fact in move.ways[way]:
        if fact.kind != "loss":
            effects.append(fact)
        elif has_a_cost:
            costs.append(Fact("loss", f"costs {fact.words}"))
        else:
            effects.append(Fact("change", f"loses {fact.words}"))
    stakes = {} if move.leads_on else awaited.stakes.get(move.option(way), {})
    if any(fact.kind == "reach" for fact in effects):
        return [*costs, *own_chance(stakes, of_a_power=bool(move.thing)), *effects]
    return [*costs, *at_stake(stakes, of_a_blow=not move.thing), *effects]


def _way(awaited: Awaited, move: Move, way: str, facts: list[str]) -> Way:
    option = move.option(way)
    if (leeway := awaited.leeway.get(option)) and facts:
        facts = [", ".join([f"for “{option}”", *facts])]
    label = awaited.shown(option).removeprefix(move.name).strip()
    return Way(option, label, facts, leeway, repeats=not leeway and way in move.repeats)
