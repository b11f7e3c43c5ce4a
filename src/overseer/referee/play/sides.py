"""Which sides a fight may have: at its start, for a newcomer, and for a fighter whom the game master moves."""

from collections.abc import Sequence

from overseer.engine import Fighter, Status
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.game import AnyGame
from overseer.referee.record.board import Score
from overseer.refusal import Refusal
from overseer.text.phrasing import listed

FEWEST_SIDES = 2

Seated = Sequence[Fighter] | Sequence[Score]


def most_sides(game: AnyGame) -> int:
    return FEWEST_SIDES if game.duels_only else min(game.most_sides or MAX_FIGHTERS, MAX_FIGHTERS)


def check_sides(game: AnyGame, sides: Sequence[Sequence[object]]) -> None:
    """Refuse a line-up that cannot start a fight."""
    needed = f"A fight has at least {FEWEST_SIDES} sides, each with at least one fighter."
    if len(sides) < FEWEST_SIDES:
        raise Refusal(f"{needed} The challengers come first.")
    if empty := [number for number, side in enumerate(sides, 1) if not side]:
        raise Refusal(f"Nobody is on side {empty[0]}. {needed}")
    if len(sides) > most_sides(game) or (game.duels_only and any(len(side) > 1 for side in sides)):
        raise Refusal(_limit(game))


def side_after(game: AnyGame, highest: int) -> int:
    if highest >= most_sides(game):
        raise Refusal(_limit(game))
    return highest + 1


def open_sides(game: AnyGame, fighters: Seated) -> list[int]:
    """The sides that one more fighter may take: any so far, or the next."""
    highest = max((fighter.side for fighter in fighters), default=0)
    sides = range(1, min(max(highest + 1, FEWEST_SIDES), most_sides(game)) + 1)
    taken = {fighter.side for fighter in fighters if fighter.status is not Status.REMOVED}
    return [side for side in sides if not (game.duels_only and side in taken)]


def check_open(game: AnyGame, fighters: Seated, side: int, newcomers: int = 1) -> None:
    sides = open_sides(game, fighters)
    if game.duels_only and newcomers > 1:
        raise Refusal(_limit(game))
    if side in sides:
        return
    reason = _limit(game) if game.duels_only or side > most_sides(game) else f"This fight has no side {side}."
    raise Refusal(f"{reason} Choose side {listed(map(str, sides), 'or')}." if sides else reason)


def _limit(game: AnyGame) -> str:
    if game.duels_only:
        return f"{game.title} is for duels only: one fighter on each of {FEWEST_SIDES} sides."
    return f"A fight in {game.title} has a limit of {most_sides(game)} sides."
