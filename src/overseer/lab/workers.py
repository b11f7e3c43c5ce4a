"""Who does the work: threads for machine code, processes for Python, or a Dask cluster for both."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from multiprocessing import get_context
from time import perf_counter
from typing import Generic, NamedTuple, Self, TypeVar

from overseer.lab.lifeline import follow_parent
from overseer.refusal import Refusal
from overseer.text.phrasing import shortened

S = TypeVar("S")
T = TypeVar("T")
Progress = Callable[[int, int, str], object]
"""Called with the work done, the work in all (0 if unknown), and what it is. Raising from it stops the work."""

SECONDS_TO_CONNECT = 10
QUEUED_FOR_EACH = 4
WORTH_A_PROCESS = 1_000  # Fewer fights by the rules are over before a process could start.
FIGHTS_IN_A_TASK = 200


class Chunk(NamedTuple, Generic[T]):
    """`play` can be pickled, and gives the same answer wherever it runs."""

    fights: int
    play: Callable[[], T]


class Workers:
    """`processes` is for a program that owns the machine, and whose main module is safe to import.
    Without it the rules are played on the calling thread."""

    def __init__(
        self, progress: Progress | None = None, *, threads: int = 0, processes: bool = False, scheduler: str = ""
    ) -> None:
        self.progress: Progress = progress or (lambda *_: None)
        self.threads = threads or (
            len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )
        self.processes, self.scheduler = processes, scheduler
        self._open = ExitStack()
        self._started = perf_counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @property
    def seconds(self) -> float:
        """The time spent computing, start-up apart."""
        return perf_counter() - self._started

    @contextmanager
    def starting_up(self, what: str) -> Iterator[None]:
        self.progress(0, 0, what)
        before = perf_counter()
        yield
        self._started += perf_counter() - before

    def run(self, chunks: Iterable[Chunk[T]], fights: int, what: str, *, native: bool) -> Iterator[T]:
        """Each chunk's answer, in order. Few are queued at a time, so that stopping is quick."""
        done = 0
        self.progress(done, fights, what)
        for played, answer in self._answers(chunks, *self._executor(fights, native=native)):
            done += played
            self.progress(done, fights, what)
            yield answer

    def each(self, task: Callable[[S], T], items: Sequence[S], what: str) -> Iterator[T]:
        """For tasks in Python that take about as long as a few hundred interpreted fights. Machine code usually comes
        next, so any processes are then ended, to give back their memory."""
        chunks = (Chunk(FIGHTS_IN_A_TASK, partial(task, item)) for item in items)
        yield from self.run(chunks, FIGHTS_IN_A_TASK * len(items), what, native=False)
        if processes := vars(self).pop("_processes", None):
            processes.shutdown()

    def _answers(self, chunks: Iterable[Chunk[T]], executor: Executor | None, width: int) -> Iterator[tuple[int, T]]:
        if executor is None:
            yield from ((chunk.fights, chunk.play()) for chunk in chunks)
            return
        queued: deque[tuple[int, Future[T]]] = deque()
        try:
            for chunk in chunks:
                queued.append((chunk.fights, executor.submit(chunk.play)))
                if len(queued) >= QUEUED_FOR_EACH * width:
                    yield _awaited(queued)
            while queued:
                yield _awaited(queued)
        except BrokenExecutor:
            raise Refusal("One of the lab's processes was ended from outside, perhaps for lack of memory.") from None
        finally:
            for _, future in queued:
                future.cancel()

    def _executor(self, fights: int, *, native: bool) -> tuple[Executor | None, int]:
        if self.scheduler:
            return self._cluster
        if native:
            return self._threads, self.threads
        worthwhile = self.processes and self.threads > 1 and fights >= WORTH_A_PROCESS
        return self._processes if worthwhile else None, self.threads

    @cached_property
    def _threads(self) -> Executor:
        return self._closing(ThreadPoolExecutor(self.threads))

    @cached_property
    def _processes(self) -> Executor:
        most = min(self.threads, 61) if os.name == "nt" else self.threads  # Windows allows a pool no more.
        return self._closing(ProcessPoolExecutor(most, get_context("spawn"), _start_working))

    def _closing(self, executor: Executor) -> Executor:
        self._open.callback(executor.shutdown, cancel_futures=True)
        return executor

    @cached_property
    def _cluster(self) -> tuple[Executor, int]:
        try:
            from distributed import Client
        except ImportError:
            raise Refusal(
                'A scheduler needs Dask. Install it with: pipx inject overseer-rpg "dask[distributed]"\n'
                'Or, if you installed Overseer with pip: pip install "dask[distributed]"'
            ) from None
        try:
            client = self._open.enter_context(Client(self.scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False))  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise Refusal(f"No Dask scheduler answers at “{shortened(self.scheduler)}”: {error}") from None
        threads = sum(client.nthreads().values())
        if not threads:
            raise Refusal(f"The Dask scheduler at “{shortened(self.scheduler)}” has no workers. Start some first.")
        return client.get_executor(pure=False), threads


def _start_working() -> None:
    follow_parent()
    gc.set_threshold(100_000)  # A task makes a great many objects, and next to no garbage that must be looked for.


def _awaited(queued: deque[tuple[int, Future[T]]]) -> tuple[int, T]:
    fights, future = queued.popleft()
    return fights, future.result()
