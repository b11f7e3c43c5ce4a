"""Which trials share one compiled program. That saves compiling, and makes each fight a little slower."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress

from overseer.lab import COMPILING
from overseer.lab.native import Uncompiled
from overseer.lab.native.simulation import Native
from overseer.lab.trial import Trial
from overseer.lab.workers import Workers

MOST_SHARING = 50
WORTH_ITS_OWN = 2_000_000
"""A trial with so many fights gains more from its own program than that takes to compile."""


def compiled_for(trials: Sequence[Trial], fights: int, workers: Workers) -> list[Native]:
    groups = _groups(trials, 1 if fights >= WORTH_ITS_OWN else MOST_SHARING)
    made = workers.each(_sharing, [[trials[at] for at in group] for group in groups], COMPILING)
    natives = {
        at: native for group, its in zip(groups, made, strict=True) for at, native in zip(group, its, strict=True)
    }
    return [natives[at] for at in range(len(trials))]


def _groups(trials: Sequence[Trial], size: int) -> list[list[int]]:
    """Numbers, orders, rulings and scripts are cheap to differ in. Entries are not, since each has code of its own."""
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for at, trial in enumerate(trials):
        alike[tuple(tuple(fighter.has) for fighter in trial.fight().fighters)].append(at)
    return [each[first : first + size] for each in alike.values() for first in range(0, len(each), size)]


def _sharing(trials: Sequence[Trial]) -> list[Native]:
    if len(trials) > 1:
        with suppress(Uncompiled):
            return Native.sharing(trials)
    return list(map(Native.of, trials))
