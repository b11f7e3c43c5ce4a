"""Setting up a trial, from sheets or from a stored fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import msgspec

from overseer.engine import Fight, Fighter
from overseer.engine.fight import Phase
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import OutOfStep
from overseer.engine.orders import BEST
from overseer.engine.question import Question
from overseer.lab import ROUNDS
from overseer.lab.tactics import SENSIBLE, Tactics
from overseer.lab.trial import Bout, Trial
from overseer.referee.play.admission import Checked, assemble
from overseer.referee.play.sides import FEWEST_SIDES, check_sides
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.entries import Row, Seat
from overseer.referee.record.inputs import Surprise
from overseer.refusal import Refusal
from overseer.text.phrasing import counted

MAX_ROUNDS = 10_000


@dataclass(frozen=True)
class Assumptions:
    """`tactics` has one for everyone, or one for each side. With none, or if a file leaves them out, a fighter follows
    their sheet's `Tactic` or else `best`. `rounds` is the cap on a simulated fight. A file of tactics may also name
    those in the `cast`, who fight in a study's other trials. In a fight from sheets, the side with the `surprise`
    has the first round to itself."""

    tactics: Sequence[Tactics] = ()
    rounds: int = ROUNDS
    cast: Sequence[Fighter] = ()
    surprise: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise Refusal(f"The cap on a fight must be from 1 to the limit of {counted(MAX_ROUNDS, 'round')}.")

    def tactics_of(self, game: AnyGame, fight: Fight[Any], fighter: Fighter, own: str) -> Tactics:
        """One whom their side's file leaves out may be named in another side's."""
        for_the_side = self.tactics[fighter.side - 1 : fighter.side] if self.tactics[1:] else self.tactics
        naming = (each for each in self.tactics if each.names(game, fighter))
        return next(
            (each for each in chain(for_the_side, naming) if each.is_for(game, fight, fighter)), Tactics(own or BEST)
        )

    def check(self, game: AnyGame, fighters: Sequence[Fighter]) -> None:
        for tactics in self.tactics:
            tactics.check(game, fighters)


@dataclass(frozen=True)
class Stage:
    """A trial, with the fight as it now stands, the name of each fighter's tactic, and who is hidden.

    searching: the same, for those whose orders are yet to be found.
    """

    trial: Trial
    fight: Fight[Any]
    tactics: dict[str, str]
    hidden: Sequence[str]
    searching: Mapping[str, str]
    questions: Sequence[Question]

    @property
    def bout(self) -> Bout:
        return Bout([self.trial], self.searching)


def sides_in(fight: Fight[Any]) -> range:
    """Every side up to the highest. A move may have left one of them empty."""
    return range(1, max(fighter.side for fighter in fight.fighters) + 1)


def from_sheets(
    game: AnyGame, rulings: Mapping[str, str], sides: Sequence[Sequence[Checked]], assumed: Assumptions
) -> Stage:
    check_sides(game, sides)
    state, joins = assemble(game, rulings, sides)
    play = TurnLoop(game, state.position)
    play.advance(*joins, *([Surprise(assumed.surprise)] if assumed.surprise else []))
    return _staged(play, state.seats, state.hidden, assumed)


def from_row(game: AnyGame, last: Row, assumed: Assumptions) -> Stage:
    """The fight from its open question on. Its dice, and the players' private orders, are left behind."""
    if last.entry.board.outcome:
        raise Refusal("The fight is over, so nothing is left to chance.")
    changed = Refusal(f"The {game.title} rules have changed since the last post. Post once more, and ask again.")
    if last.entry.rules_version != game.version:
        raise changed
    state = last.state
    play = TurnLoop(game, state.position)
    try:
        play.advance()
    except OutOfStep:
        raise changed from None
    if len({fighter.side for fighter in play.fight.standing()}) < FEWEST_SIDES:
        raise Refusal("There are no odds until there is someone on each side.")
    stage = _staged(play, state.seats, [name for name in state.hidden if name in state.seats], assumed)
    return replace(stage, trial=replace(stage.trial, last_roll=state.last_roll))


def _staged(play: TurnLoop, seats: Mapping[str, Seat], hidden: Sequence[str], assumed: Assumptions) -> Stage:
    game, fight = play.game, play.fight
    sides = sides_in(fight)
    if len(assumed.tactics) not in (0, 1, len(sides)):
        raise Refusal(
            f"Give one tactic for everyone, or one for each side from 1 to {len(sides)}, not {len(assumed.tactics)}."
        )
    assumed.check(game, [*fight.fighters, *assumed.cast])
    opening = game.load(play.position.state)
    opening.phase = fight.phase = Phase.PLAYING
    tactics = {each: assumed.tactics_of(game, fight, each, seats[each.name].tactic) for each in fight.fighters}
    orders = {fighter.name: each.orders(game, fight, fighter) for fighter, each in tactics.items()}
    titles = {fighter.name: each.title for fighter, each in tactics.items()}
    searching = {fighter.name: each.title for fighter, each in tactics.items() if each.is_searched(game)}
    sensible = frozenset(name for name, title in titles.items() if title == SENSIBLE and name not in searching)
    state, script = msgspec.json.encode(opening), play.position.inputs
    trial = Trial(game.id, game._source, state, orders, script, rounds=assumed.rounds, sensible=sensible)
    return Stage(trial, fight, titles, hidden, searching, play.questions)
