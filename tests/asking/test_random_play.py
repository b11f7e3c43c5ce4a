"""Random posts, edits, undos and nudges never break a fight, or let one sealed choice be told from another."""

import random
from contextlib import suppress

import msgspec
import pytest

from overseer.engine.registry import find_game
from overseer.referee.record.entries import Row
from overseer.referee.referee import Posted, Referee
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.testing.random_edits import random_edit
from tests.asking.toys import ANN, BOB, CY, hands, melee, move_house, nudged, verdict
from tests.sparing import sampled

pytestmark = pytest.mark.stakes

FIGHTS = {
    "hands": lambda: hands("", "Hidden: yes", deadline="1h"),
    "hands with a toss": lambda: hands("", "", "Tactic: sharp", toss="yes", deadline="1h"),
    "melee": lambda: melee(f"{ANN}\nHidden: yes", [f"{BOB}\nWolves 2", CY], actions="2", deadline="1h"),
    "melee in posting order": lambda: melee(order="posting", dice="own", deadline="1h"),
}


def latest(bout):
    with bout.fights.opened(bout.name) as fight:
        return fight.setup, fight.last()


def random_post(rng, game, board):
    awaited = rng.choice(board.open_questions)
    answers = [rng.choice(awaited.options or ["rolled 1"]), *rng.sample(list(game.verb), rng.choice([0, 0, 0, 1]))]
    return f"{awaited.fighter}: {rng.choice(['', '', '', 'next '])}{', '.join(answers)}"


def check_sealed(referee: Referee, last: Row):
    """While others have yet to choose, each of a fighter's options leaves the public the same entry."""
    first, *others = last.entry.board.waiting
    if first.asked == "sealed" and others:
        rows = [referee.post(last, Posted(option, first.fighter, story=option)) for option in first.options]
        views = [(View(referee.game(row), row.state), row.entry) for row in rows]
        assert len({msgspec.json.encode([view.entry(entry), view.held()]) for view, entry in views}) == 1


@pytest.mark.parametrize("seed", sampled(range(2), 2))
@pytest.mark.parametrize("fight", FIGHTS)
def test_a_random_fight_verifies_and_imports(fight, seed):
    rng, bout = random.Random(seed), FIGHTS[fight]()
    for _ in range(40):
        setup, last = latest(bout)
        board, game, luck = last.entry.board, find_game(setup.game), rng.random()
        if not board.outcome:
            check_sealed(Referee(setup, bout.now), last)
        with suppress(Refusal):
            if board.outcome or luck < 0.15:
                bout.undo()
            elif luck < 0.2:
                nudged(bout)
            else:
                bout.post(random_edit(rng, game, board) if luck < 0.35 else random_post(rng, game, board))
        assert latest(bout)[1].entry.kind != "restart"
    assert verdict(bout)["verified"]
    before = bout.json
    assert move_house(bout).json == before
