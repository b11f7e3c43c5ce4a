"""The answer to a balance question, and how such a question is put."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO

from overseer.lab import ROUNDS
from overseer.lab.charts import Chart
from overseer.lab.staging import Assumptions
from overseer.lab.tactics import Tactics
from overseer.lab.workers import Progress, Workers
from overseer.service.result import Result


@dataclass(frozen=True)
class Method:
    """`fights` is for each pairing. `processes` and `scheduler` are as for `Workers`.

    against: the tactics of whoever is second in a duel, if not the same as the first's.
    """

    tactics: Tactics | None = None
    fights: int | None = None
    seed: int | None = None
    rounds: int = ROUNDS
    processes: bool = False
    scheduler: str = ""
    against: Tactics | None = None

    @property
    def assumed(self) -> Assumptions:
        return Assumptions([each for each in (self.tactics, self.against) if each], self.rounds)

    def workers(self, progress: Progress | None) -> Workers:
        return Workers(progress, processes=self.processes, scheduler=self.scheduler)


USUAL_METHOD = Method()


@dataclass(frozen=True, kw_only=True)
class Study(Result):
    """`data["rows"]` is the whole table, of which the document may show only the top."""

    charts: Sequence[Chart]

    def png(self) -> bytes:
        from overseer.lab.plots import png

        return png(self.charts)

    def csv(self) -> str:
        rows, text = [list(_cells(row)) for row in self.data["rows"]], StringIO()
        lines: list[list[object]] = [[heading for heading, _ in rows[0]], *([cell for _, cell in row] for row in rows)]
        csv.writer(text, lineterminator="\n").writerows(map(_inert, line) for line in lines)
        return text.getvalue()


def _cells(row: dict[str, object]) -> Iterator[tuple[str, object]]:
    """A build has a column for each stat. Lists of orders fit no cell."""
    for heading, cell in (pair for pair in row.items() if pair[0] != "lists"):
        yield from cell.items() if isinstance(cell, dict) else [(heading, cell)]


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. A negative number is no formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return f"{cell:.6f}" if isinstance(cell, float) else cell
