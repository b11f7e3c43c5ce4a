"""Simulating a trial's fights with compiled code. One that the code gives up on is left to the interpreter."""

from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import reduce
from time import thread_time

from overseer.lab import APART, interpreter
from overseer.lab.interpreter import SPLITMIX
from overseer.lab.native import Uncompiled
from overseer.lab.native.compiling import Layout, Program, compiled
from overseer.lab.native.running import fights
from overseer.lab.native.running.cells import ENDING
from overseer.lab.native.running.dice import GENERATOR
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import Plan
from overseer.lab.native.writing.functions import PAST_A_LIMIT
from overseer.lab.native.writing.module import Allowance
from overseer.lab.native.writing.state import POSTS, ROUNDS
from overseer.lab.native.writing.values import ANY_NUMBER
from overseer.lab.trial import Ending, Tally, Trial

_PILOT = 2_000
"""How many fights are tried, to see how much room they need for the summoned and for timed effects."""
_PATIENCE = 0.25
"""In seconds. Nothing can stop machine code, so it is given no more fights at a time than take about so long."""
_ROWS = 2048
"""In the table of endings, which is emptied when it is half full."""


class _Head(IntEnum):
    """The first words of what `fights` is given. The start and the table of endings follow."""

    SEED, NEXT, STOP, ROWS_TAKEN = range(4)


class Native:
    """`most_at_once` is how many of its fights should be asked for at a time."""

    def __init__(self, trial: Trial, program: Program, start: "array[int]") -> None:
        self.trial, self.program, self._start = trial, program, start
        self._endings: dict[tuple[int, ...], Ending] = {}
        self._ending = _places_of_ending(self.program.layout)
        self.most_at_once = 1

    @staticmethod
    def of(trial: Trial) -> "Native":
        return Native.sharing([trial])[0]

    @staticmethod
    def sharing(trials: Sequence[Trial]) -> list["Native"]:
        """One program for trials of one rulebook, with as much room as their fights are seen to need.

        It is quicker to compile than one for each, and slower to run, the more that they differ.
        """
        plan, pilot = Plan(trials[0], others=trials[1:]), max(_PILOT // len(trials), 100)
        allowance = Allowance()
        while True:
            program = compiled(plan, _write, linked=_fights, allowance=allowance)
            starts = zip(trials, [program.start, *program.starts], strict=True)
            natives = [Native(trial, program, start) for trial, start in starts]
            reasons = {native._try_out(pilot) for native in natives} - {0}
            if PAST_A_LIMIT in reasons:
                raise Uncompiled("their fights go past a limit of the compiled code")
            if not reasons:
                return natives
            plan = reduce(Plan.roomier, reasons, plan)

    def simulate(self, seed: int, numbers: range) -> Tally:
        tally, interpreted = Tally(), []
        while numbers:
            numbers, _ = self._play(seed, numbers, tally)
            if numbers:
                interpreted.append(interpreter.simulate(self.trial, seed, numbers[:1]))
                numbers = numbers[1:]
        return Tally.of([tally, *interpreted]) if interpreted else tally

    def _try_out(self, fights: int) -> int:
        """Time so many fights, or as many as there is patience for. If one is given up, the reason is returned."""
        self.program.address("fights")
        began, played, seconds, why = thread_time(), 0, 0.0, 0
        while played < fights and seconds < _PATIENCE and not why:
            numbers = range(played, min(8 * played + 1, fights))
            _, why = self._play(0, numbers, Tally())
            played, seconds = numbers.stop, thread_time() - began
        self.most_at_once = max(int(played * _PATIENCE / max(seconds, 1e-6)), 1)
        return why

    def _play(self, seed: int, numbers: range, tally: Tally) -> tuple[range, int]:
        """Add to the tally until a fight is given up. That one and the rest are returned, with the reason."""
        program, width, why = self.program, 3 + len(self._ending), 0
        play, state = program.function("fights"), array("q", bytes(8 * (len(self._start) + 2 * APART)))
        while numbers and not why:
            head = array("q", [_signed(seed), numbers.start, numbers.stop, 0]) + self._start
            words = head + array("q", bytes(8 * width * _ROWS))
            why = play(state.buffer_info()[0] + 8 * APART, words.buffer_info()[0])
            numbers = range(words[_Head.NEXT], numbers.stop)
            for row in range(len(head), len(words), width):
                if words[row]:
                    self._count(tally, *words[row : row + width])
        return numbers, why

    def _count(self, tally: Tally, fights: int, rounds: int, posts: int, *words: int) -> None:
        if words not in self._endings:
            self._endings[words] = self.program.ending(dict(zip(self._ending, words, strict=True)))
        ending = self._endings[words]
        tally.fights += fights
        tally.endings[ending] += fights
        if ending.outcome:
            tally.rounds += rounds
            tally.posts += posts


def _write(scene: Scene) -> None:
    for column in (GENERATOR, ROUNDS, POSTS):
        scene.state.allow((column, None), ANY_NUMBER)
    with scene.code.function("opening"):
        fights.play_open_step(scene)
    with scene.code.function("fight"):
        fights.play_on(scene)


def _places_of_ending(layout: Layout) -> list[int]:
    return [place for place, (column, _) in enumerate(layout.cells) if column in ENDING]


def _signed(word: int) -> int:
    return (word + 2**63) % 2**64 - 2**63


def _fights(layout: Layout) -> str:
    """Play each fight from the start, and add it to the row for its ending: fights, rounds, posts, and that ending."""
    ending, size, (step, first, second) = _places_of_ending(layout), len(layout.cells), map(_signed, SPLITMIX)
    dice, rounds, posts = (layout.cells.index((column, None)) for column in (GENERATOR, ROUNDS, POSTS))

    def for_each_word(text: str) -> str:
        return "\n".join(text.format(n=n, after=n + 1, place=at, column=3 + n) for n, at in enumerate(ending))

    hashing = for_each_word("""
        %at{n} = getelementptr i64, ptr %state, i64 {place}
        %word{n} = load i64, ptr %at{n}
        %sum{n} = add i64 %hash{n}, %word{n}
        %hash{after} = mul i64 %sum{n}, %odd""")
    comparing = for_each_word("""
        %cell{n} = getelementptr i64, ptr %row, i64 {column}
        %kept{n} = load i64, ptr %cell{n}
        %is{n} = icmp eq i64 %kept{n}, %word{n}
        %alike{after} = and i1 %alike{n}, %is{n}""")
    return f"""
    define i64 @fights(ptr noalias %state, ptr noalias %head) nounwind {{
        %next = getelementptr i64, ptr %head, i64 {_Head.NEXT}
        %stop = getelementptr i64, ptr %head, i64 {_Head.STOP}
        %taken = getelementptr i64, ptr %head, i64 {_Head.ROWS_TAKEN}
        %start = getelementptr i64, ptr %head, i64 {len(_Head)}
        %table = getelementptr i64, ptr %start, i64 {size}
        %odd = add i64 0, {step}
        %hash0 = add i64 0, 0
        %alike0 = and i1 true, true
        br label %more
    more:
        %number = load i64, ptr %next
        %last = load i64, ptr %stop
        %rows = load i64, ptr %taken
        %is_due = icmp slt i64 %number, %last
        %has_room = icmp slt i64 %rows, {_ROWS // 2}
        %goes_on = and i1 %is_due, %has_room
        br i1 %goes_on, label %begin, label %done
    begin:
        call void @llvm.memcpy.inline.p0.p0.i64(ptr align 8 %state, ptr align 8 %start, i64 {8 * size}, i1 false)
        %seed = load i64, ptr %head
        %following = add i64 %number, 1
        %stride = mul i64 %following, {step}
        %a = add i64 %seed, %stride
        %a1 = lshr i64 %a, 30
        %a2 = xor i64 %a, %a1
        %b = mul i64 %a2, {first}
        %b1 = lshr i64 %b, 27
        %b2 = xor i64 %b, %b1
        %c = mul i64 %b2, {second}
        %c1 = lshr i64 %c, 31
        %generator = xor i64 %c, %c1
        %dice = getelementptr i64, ptr %state, i64 {dice}
        store i64 %generator, ptr %dice
        %early = call i64 @opening(ptr %state, ptr null)
        %has_opened = icmp eq i64 %early, 0
        br i1 %has_opened, label %play, label %done
    play:
        %late = call i64 @fight(ptr %state, ptr null)
        %has_ended = icmp eq i64 %late, 0
        br i1 %has_ended, label %ended, label %done
    ended:
        {hashing}
        %home = lshr i64 %hash{len(ending)}, 40
        br label %look
    look:
        %guess = phi i64 [%home, %ended], [%further, %occupied]
        %further = add i64 %guess, 1
        %index = and i64 %guess, {_ROWS - 1}
        %row = getelementptr [{3 + len(ending)} x i64], ptr %table, i64 %index
        %fights = load i64, ptr %row
        {comparing}
        %is_free = icmp eq i64 %fights, 0
        br i1 %is_free, label %free, label %occupied
    occupied:
        br i1 %alike{len(ending)}, label %found, label %look
    free:
        {for_each_word("store i64 %word{n}, ptr %cell{n}")}
        %more_rows = add i64 %rows, 1
        store i64 %more_rows, ptr %taken
        br label %found
    found:
        %more_fights = add i64 %fights, 1
        store i64 %more_fights, ptr %row
        {_adding("rounds", rounds, 1)}
        {_adding("posts", posts, 2)}
        store i64 %following, ptr %next
        br label %more
    done:
        %why = phi i64 [0, %more], [%early, %begin], [%late, %play]
        ret i64 %why
    }}"""


def _adding(name: str, place: int, column: int) -> str:
    return f"""
        %{name}.own = getelementptr i64, ptr %state, i64 {place}
        %{name}.all = getelementptr i64, ptr %row, i64 {column}
        %{name}.new = load i64, ptr %{name}.own
        %{name}.old = load i64, ptr %{name}.all
        %{name}.sum = add i64 %{name}.new, %{name}.old
        store i64 %{name}.sum, ptr %{name}.all"""
