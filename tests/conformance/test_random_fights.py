"""Random legal fights with random edits, joins and undos, in every game."""

import random
from contextlib import suppress

import msgspec
import pytest

from overseer.referee.audit.verify import verify
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.archive import read_archive
from overseer.referee.record.entries import DiceSource
from overseer.referee.record.position import Position
from overseer.referee.referee import Posted, Referee
from overseer.referee.show.export import export
from overseer.referee.show.score_sheet import scores_of
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.store import FightTable
from overseer.testing.random_edits import random_edit
from tests.conformance import randomly
from tests.sparing import sampled

STEPS = 40


def next_row(rng, referee, rules, fight):
    """What happens next. An option that the fight offers is never refused."""
    last, luck = fight.last(), rng.random()
    board = last.entry.board
    if last.state.last_standing and luck < (0.5 if board.outcome else 0.08):
        before = fight.row(last.state.last_standing - 1)
        return referee.undo(last, before, "a slip", fresh_dice=rng.random() < 0.5)
    if board.outcome or luck > 0.75:
        with suppress(Refusal):
            if luck > 0.98:
                sheet = referee.check(last, rng.choice(randomly.sheets_of(rules.game)))
                return referee.join(last, rng.randint(1, 2), [sheet])
            name = rng.choice(board.scores).name
            aside = rng.choice(["GM: end draw", "GM: continue", f"{name}: concede", f"{name}: cut pear"])
            return referee.post(last, Posted(aside if luck > 0.95 else random_edit(rng, rules.game, board)))
        return None
    return referee.post(last, Posted(randomly.random_answer(rng, board)))


@pytest.mark.parametrize("seed", sampled(range(4), 4))
@pytest.mark.parametrize("game_id", randomly.GAMES)
def test_a_fight_reloaded_after_each_post_equals_one_played_straight_through(game_id, seed, fights):
    rng = random.Random(f"{game_id} {seed}")
    rules = randomly.random_rules(rng, game_id)
    game, setup = rules.game, randomly.seeded_setup(rng, rules, list(DiceSource)[seed % 2])
    referee = Referee(setup, randomly.NOW)
    opening = referee.open([[rules.check(sheet) for sheet in side] for side in randomly.random_sides(rng, game)])
    with fights.database.transaction(writing=True) as connection:
        fight = FightTable(connection).create("random", setup, [opening])
        for _ in range(STEPS):
            if row := next_row(rng, referee, rules, fight):
                fight.append(row)
        rows = fight.rows()

    undone = {row.entry.voids for row in rows if row.entry.voids}
    standing = [row.entry for row in rows if row.entry.number not in undone and not row.entry.voids]
    straight = TurnLoop(game, Position.of(game.fight(rulings=dict(setup.rulings))))
    straight.advance(*(made for entry in standing for made in entry.inputs))

    assert len(rows) > STEPS / 2
    assert scores_of(game, straight.fight) == rows[-1].entry.board.scores
    assert msgspec.json.encode(straight.position) == msgspec.json.encode(rows[-1].state.position)
    assert straight.lines == [line for entry in standing for line in entry.log if not line.remark]
    assert not verify(read_archive(export("random", setup, View(game, rows[-1].state), rows))).unreplayed
