"""What the lab's commands share: their options, and showing progress."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from overseer.cli.files import is_file, read_text

if TYPE_CHECKING:
    from overseer.service.lab import Progress, Tactics

MAX_TACTICS = 40_000
INTERRUPTED = 130
SECONDS_BETWEEN_LINES = 3

Seed = Annotated[int | None, Option(help="The same seed gives the same figures.", show_default="a random one")]
Rounds = Annotated[int, Option(help="The rounds after which a simulated fight counts as undecided.")]


def read_tactics(source: str) -> "Tactics":
    """A file or, if there is none of that name, a tactic's name."""
    from overseer.service.lab import Tactics

    return Tactics(source, read_text(source, MAX_TACTICS) if source == "-" or is_file(source) else None)


@contextmanager
def watched() -> Iterator["Progress"]:
    """Show progress on standard error, and take Ctrl-C as a wish to stop."""
    try:
        with _bar() if sys.stderr.isatty() else _lines() as progress:
            yield progress
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def _bar() -> Iterator["Progress"]:
    from rich import progress as bars
    from rich.console import Console

    columns = bars.SpinnerColumn(), "{task.description}", bars.BarColumn(), bars.TimeRemainingColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:

        def show(done: int, total: int, what: str) -> None:
            if not bar.tasks or bar.tasks[0].description != what:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(what, total=total or None)
            bar.update(bar.task_ids[0], completed=done)

        yield show


@contextmanager
def _lines() -> Iterator["Progress"]:
    """For a log. Quick work says nothing; a thread does the telling, since compiling reports no steps."""
    latest, finished = "", Event()

    def note(done: int, total: int, what: str) -> None:
        nonlocal latest
        latest = f"{what}: {10 * (10 * done // total)}%" if total else f"{what}."

    def tell() -> None:
        told = ""
        while not finished.wait(SECONDS_BETWEEN_LINES):
            if latest != told:
                print(told := latest, file=sys.stderr, flush=True)

    teller = Thread(target=tell)
    teller.start()
    try:
        yield note
    finally:
        finished.set()
        teller.join()
