"""Finding games. The three that ship are found in the same way as anyone else's."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from threading import RLock

from overseer.engine.game import AnyGame
from overseer.engine.words import fold, listed, shortened
from overseer.refusal import Refusal

_LOADING = RLock()


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="overseer.games")}


def game_ids() -> list[str]:
    return sorted(_installed())


def find_game(name: str) -> AnyGame:
    point = _installed().get(fold(name))
    if point is None:
        raise Refusal(f"No game called “{shortened(name)}” is installed. Choose {listed(game_ids(), 'or')}.")
    with _LOADING:  # Two threads that import a game at once can each be handed half of it.
        game: AnyGame = point.load()
    return game
