"""An open question as a player reads it: each move with its cost and effect, and then the ways to aim it."""

from collections.abc import Iterator
from typing import NamedTuple

from overseer.engine import Catalogue
from overseer.engine.explanations import explain_move
from overseer.engine.game import AnyGame
from overseer.referee.record.board import Awaited, Leeway, Move, Stakes
from overseer.referee.show.changes import LOSES, MARKS
from overseer.referee.show.rolls import ROLLS
from overseer.text.phrasing import percent

COSTS = "costs "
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
    ways = list(_ways(awaited, move, has_a_cost=bool(explained.cost)))
    shared = [fact for way in ways[:1] for fact in way.facts if all(fact in other.facts for other in ways)]
    is_priced = move.barred or any(fact.startswith(COSTS) for way in ways for fact in way.facts)
    return Offered(
        name=move.name,
        facts=[COSTS + explained.cost, *shared] if explained.cost and not is_priced else shared,
        about=explained.does,
        ways=[way._replace(facts=[fact for fact in way.facts if fact not in shared]) for way in ways],
        barred=move.barred,
        is_a_power=bool(move.thing),
        is_weighed=not move.leads_on
        and any(not it.startswith((COSTS, MARKS, ROLLS)) for way in ways for it in way.facts),
    )


def _ways(awaited: Awaited, move: Move, *, has_a_cost: bool) -> Iterator[Way]:
    """What the chooser loses is called a cost only if the rules name one."""
    for way, changes in move.ways.items():
        option = f"{move.name} {way}".strip()
        paid = [change for change in changes if has_a_cost and change.startswith(LOSES)]
        costs = [COSTS + change.removeprefix(LOSES) for change in paid]
        effects, leeway = [change for change in changes if change not in paid], awaited.leeway.get(option)
        stakes = {} if move.leads_on else awaited.stakes.get(option, {})
        facts = [*costs, *at_stake(stakes, of_a_blow=not (move.thing and effects)), *effects]
        if leeway and facts:
            facts = [", ".join([f"for “{option}”", *facts])]
        yield Way(option, awaited.shown(option).removeprefix(move.name).strip(), facts, leeway)


def at_stake(stakes: Stakes, *, of_a_blow: bool = False) -> list[str]:
    """Each chance and then each amount, in a few words. `of_a_blow` is whether damage of 0 is worth telling."""
    aims = {"succeed" if name == "success" else name: chance for name, chance in stakes.items() if name not in _AMOUNTS}
    return [f"{percent(chance, 0)} to {aim}" for aim, chance in aims.items()] + [
        f"{verb} {amount}" if isinstance(amount, int) else f"{verb} {amount:.1f} on average"
        for name, verb in _AMOUNTS.items()
        if (amount := stakes.get(name)) or (amount == 0 and of_a_blow)
    ]
