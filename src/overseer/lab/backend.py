"""How the rules are played: as machine code where they can be, and otherwise by the interpreter.

Both give the same figures for the same seed. What either needs is imported only when it is asked to work.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from overseer.engine.game import AnyGame
from overseer.lab import COMPILING, ROUNDS, interpreter
from overseer.lab.native import Uncompiled
from overseer.lab.trial import Tally, Trial
from overseer.lab.workers import Workers

if TYPE_CHECKING:
    from overseer.lab.arenas import Arena
    from overseer.lab.native.running.tactics import Searched
    from overseer.lab.ranking.roster import Duels, Roster

T = TypeVar("T")


class Simulator(NamedTuple):
    """`play` takes a seed and the numbers of a trial's fights, no more than a `chunk` of them. It can be pickled."""

    play: Callable[[int, range], Tally]
    chunk: int


class Pace(NamedTuple):
    """How much work is done when the asker leaves it to us.

    chunk: the fights that are handed out at a time.
    final: the fights for each pairing in the last heat of a ranking.
    sample: the builds that meet as many others, to count stalemates.
    """

    fights: int
    chunk: int
    final: int
    sample: int


@dataclass(frozen=True)
class Backend(ABC):
    workers: Workers

    pace: ClassVar[Pace]
    is_native: ClassVar[bool]

    def chunk_size(self, rounds: int) -> int:
        """Few enough fights that a chunk of stalemates is soon over, since work can stop only between chunks."""
        return max(self.pace.chunk * ROUNDS // max(rounds, ROUNDS), 1)

    @abstractmethod
    def simulators(self, trials: Sequence[Trial], fights: int) -> list[Simulator]:
        """Each will be asked for so many fights."""

    @abstractmethod
    def solve(self, trial: Trial) -> Tally: ...

    @abstractmethod
    def duels(self, roster: "Roster") -> "Duels": ...

    @abstractmethod
    def arenas(self, trials: Sequence[Trial], searched: "Searched") -> "Sequence[Arena]": ...


class Interpreted(Backend):
    pace = Pace(fights=2_000, chunk=50, final=10, sample=30)
    is_native = False

    def simulators(self, trials: Sequence[Trial], fights: int) -> list[Simulator]:
        return [Simulator(partial(interpreter.simulate, trial), self.chunk_size(trial.rounds)) for trial in trials]

    def solve(self, trial: Trial) -> Tally:
        with self.workers.starting_up("Preparing the solver"):
            from overseer.lab.exact import by_rules, chain

            chain.prepare()
        return by_rules.solve(trial, self.workers.progress)

    def duels(self, roster: "Roster") -> "Duels":
        return roster

    def arenas(self, trials: Sequence[Trial], searched: "Searched") -> "Sequence[Arena]":
        from overseer.lab.arenas import InterpretedArena

        return [InterpretedArena(trial, searched.names) for trial in trials]


class Compiled(Backend):
    """Each method raises `Uncompiled` if it must leave the work to the interpreter."""

    pace = Pace(fights=200_000, chunk=50_000, final=500, sample=500)
    is_native = True

    def simulators(self, trials: Sequence[Trial], fights: int) -> list[Simulator]:
        with self.workers.starting_up(COMPILING):
            from overseer.lab.sharing import compiled_for

            natives = compiled_for(trials, fights, self.workers)
        return [Simulator(it.simulate, min(it.most_at_once, self.chunk_size(it.trial.rounds))) for it in natives]

    def solve(self, trial: Trial) -> Tally:
        from overseer.lab.exact import by_code

        return by_code.solve(trial, self.workers)

    def duels(self, roster: "Roster") -> "Duels":
        with self.workers.starting_up(COMPILING):
            from overseer.lab.ranking.compiled import CompiledRoster

            return CompiledRoster(roster)

    def arenas(self, trials: Sequence[Trial], searched: "Searched") -> "Sequence[Arena]":
        with self.workers.starting_up(COMPILING):
            from overseer.lab.arenas.compiled import CompiledArena
            from overseer.lab.arenas.written import Writer

            writer = Writer(trials[0].game, searched)
            return [CompiledArena(trial, searched, writer) for trial in trials]


def on_the_quickest(
    game: AnyGame, workers: Workers, work: Callable[[Backend], T], *, interpreted: bool = False
) -> tuple[T, str]:
    """What the work comes to, and why the rules were interpreted if they were."""
    if game._rules is None:
        why = f"{game.title} is written in Python, and only rulebooks are compiled"
    elif interpreted:
        why = "that was asked for"
    else:
        try:
            return work(Compiled(workers)), ""
        except Uncompiled as uncompiled:
            why = str(uncompiled)
    return work(Interpreted(workers)), why
