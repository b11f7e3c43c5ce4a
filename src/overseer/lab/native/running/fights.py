"""Playing a step, or a whole fight, and what holds between one step and the next."""

from collections import deque
from collections.abc import Collection
from functools import partial

from overseer.engine import Outcome, Status, Withdrawn
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.interruptions import TurnAbandoned
from overseer.lab.interpreter import TURNS_IN_A_ROUND
from overseer.lab.native.running import cells, rolls, rounds, script, sides_in_turn, turn_order, upkeep
from overseer.lab.native.running.cells import ACTIONS, ENDING, HAVE_FOES, IN_TURN, STATUS, VERDICT
from overseer.lab.native.running.events import FALLING, is_changing, settle, status_of
from overseer.lab.native.running.outcome import count_sides, is_over
from overseer.lab.native.running.places import NOWHERE, Onward, step_after_step
from overseer.lab.native.running.scene import SEVERAL, WINNER, CutShort, Scene
from overseer.lab.native.running.setting import TRIAL
from overseer.lab.native.writing.arithmetic import differs
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import POSTS, ROUNDS, Cell, Cells, Column
from overseer.lab.native.writing.values import EITHER, Number, narrowed
from overseer.language.book import FIGHT_ENDS

_RESTLESS = "the cells that are not always at rest between steps"


def prepare(scene: Scene) -> None:
    """Find what rests on what, and what is out of date as play starts."""
    _allow_for_any_fight(scene)
    scene.state.listeners.append(partial(count_sides, scene))
    turn_order.watch(scene)
    sides_in_turn.watch(scene)
    for seat in scene.seats:
        scene.unsettled.watch(seat, partial(status_of, scene, seat))
        if upkeep.follows_health(scene):
            scene.uncounted.watch(seat, partial(upkeep.health_by_formula, scene, seat))
    for start in (each for number, each in enumerate(scene.setting.starts) if number not in scene.setting.scripts):
        with scene.state.supposing(start):
            _note_out_of_date(scene)
            _note_restless(scene)


def _allow_for_any_fight(scene: Scene) -> None:
    """What is sure to change is allowed for at once, which saves passes."""
    state = scene.state
    for seat in scene.seats:
        state.allow((ACTIONS, seat), range(2))
        if (STATUS, seat) in state.start:
            state.allow((cells.BEGUN, seat), (True,))
            state.allow((STATUS, seat), (Status.STANDING, Status.DOWN))
            state.allow((cells.HP, seat), range(1))
    for column in (cells.IN_ROUND, IN_TURN, HAVE_FOES):
        state.allow((column, None), EITHER)
    state.allow((cells.ACTING, None), (None, *scene.seats))
    state.allow((cells.HAS_OPENED, None), (True,))
    state.allow((cells.HAS_NEWCOMERS, None), (False,))
    scene.to_act.allow((None, *scene.seats))


def _note_out_of_date(scene: Scene) -> None:
    for seat in scene.seats:
        if is_changing(scene, seat):
            scene.unsettled.note_between_steps(seat)
        if upkeep.is_uncounted(scene, seat):
            scene.uncounted.note_between_steps(seat)


def play_open_step(scene: Scene) -> None:
    """From the end of the trial's script to the end of its step."""

    def play(number: Number) -> None:
        if its := scripts.get(number):
            scene.state.rehearse(its.before)
            scene.opening, scene.script = its.opening, deque(its.inputs)
            try:
                rolls.note_roll(scene, its.opening.trial.last_roll)
                _play(scene)
            finally:
                scene.opening, scene.script, scene.code.is_rehearsing = None, deque(), False

    if scripts := scene.setting.scripts:
        scene.code.cases(scene.read(TRIAL), play)


def play_on(scene: Scene, results: Collection[Column] = (*ENDING, ROUNDS, POSTS)) -> None:
    """To the end of the fight, or to the trial's cap. Only the `results` can be read from the state afterwards."""
    code, cap = scene.code, scene.setting.trial.rounds

    def one_step(onward: Onward) -> None:
        with code.block() as is_done:
            code.leave_if((scene.read(ROUNDS) > cap) | is_over(scene), is_done)
            play_step(scene, onward)

    step_after_step(scene, one_step, TURNS_IN_A_ROUND * cap)
    code.keep_in_registers({at for (column, _), at in scene.state.addresses.items() if column in results})
    if len(scene.seats) == 2:
        code.flatten()


def play_step(scene: Scene, onward: Onward = NOWHERE) -> None:
    """Of a fight that is not over. Play goes `onward` unless the step is sure to have ended it."""
    known: dict[Cell, object] = {(WINNER, None): 0, (VERDICT, None): None, (HAVE_FOES, None): True}
    known |= {(FALLING, seat): False for seat in scene.seats}
    known |= {(STATUS, seat): Status.STANDING for seat in scene.seats if len(scene.seats) == 2}
    for cell, value in {**known, **_at_rest(scene)}.items():
        scene.state.assume(*cell, value)
    rolls.note_roll(scene, None)
    _play(scene, onward)


def _play(scene: Scene, onward: Onward = NOWHERE) -> None:
    """A turn that is cut short is not at rest, which matters only if the fight is then found not to be over."""
    code = scene.code
    code.open_account()
    with scene.dice.apart(), code.block() as end:
        scene.unsettled.begin_step()
        scene.uncounted.begin_step()
        with scene.suppress(CutShort):
            with scene.suppress(Withdrawn, TurnAbandoned) as done:
                rounds.step(scene, done)
                code.jump(done)
            with onward.from_(done):
                _finish(scene)
                _note_for_next_step(scene)
            code.jump(end)
        had_foes = scene.read(HAVE_FOES)
        _finish(scene)
        if code.decided(had_foes) is not scene.read(HAVE_FOES):
            with onward.from_(None):
                _note_for_next_step(scene)


def _finish(scene: Scene) -> None:
    settle(scene, scene.seats)
    winner = narrowed(scene.read(WINNER), range(SEVERAL, MAX_FIGHTERS + 1))
    scene.code.when(differs(winner, 0), partial(_give_verdict, scene, winner))
    if scene.book.handles(FIGHT_ENDS):
        with scene.suppress(TurnAbandoned):
            scene.code.when(is_over(scene), partial(rounds.for_the_table, scene, FIGHT_ENDS))
    scene.write(WINNER, None, 0)
    script.go_live(scene)


def _give_verdict(scene: Scene, winner: Number) -> None:
    scene.write(VERDICT, None, tabulated(lambda it: Outcome("win", it) if it > 0 else Outcome("draw"), winner))


def _note_for_next_step(scene: Scene) -> None:
    scene.unsettled.end_step()
    scene.uncounted.end_step()
    _note_restless(scene)


def _at_rest(scene: Scene) -> Cells:
    """In most games a turn is one step, so these are the same between any two."""
    usual = {(IN_TURN, None): False} | {(ACTIONS, seat): 1 for seat in scene.seats}
    restless = scene.findings.noted(_RESTLESS)
    return {cell: value for cell, value in usual.items() if cell not in restless}


def _note_restless(scene: Scene) -> None:
    for cell, value in _at_rest(scene).items():
        if scene.state.known(*cell) != value:
            scene.findings.note(_RESTLESS, cell)
