"""Long work, each piece in a process of its own, where it slows no request and can always be stopped."""

import multiprocessing
import os
import secrets
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec

from overseer.lab.charts import Bars, Squares
from overseer.lab.lifeline import follow_parent
from overseer.markup.html import write_html
from overseer.refusal import Refusal
from overseer.service.lab import Progress, Study
from overseer.service.refusals import Busy, Gone, Unavailable
from overseer.service.result import Result
from overseer.store import Database
from overseer.store.jobs import JobTable

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

MAX_SECONDS = 180
FOR_DESIGNERS = 5
"""How many times longer a question of balance may take."""
MAX_AT_ONCE = 3
SECONDS_KEPT = 3_600
SECONDS_OF_SILENCE = 10
"""A job's report is stored afresh twice a second. If that stops for so long, the server that ran it has died."""

ANYONE = "anyone"
"""The owner of work for visitors with no link, who share one place and cannot push each other out of it."""
HOST = "host"

_SECONDS_BETWEEN_REPORTS = 0.5

Work = Callable[[Progress], Result]
"""It is sent to another process, so must be a module's function, or a `partial` of one."""


class Report(msgspec.Struct, frozen=True):
    """`message` is what is being done, or why it was not. `at` is when it was stored."""

    state: Literal["running", "done", "refused"] = "running"
    message: str = "Starting"
    done: int = 0
    total: int = 0
    warnings: Sequence[str] = ()
    html: str = ""
    data: Any = None
    charts: Sequence[Bars | Squares] = ()
    at: float = 0


_BROKEN = Report("refused", "The work broke off before it was done. Try again, and tell the host if it happens again.")


class Jobs:
    """Only a job's `owner` can read it or stop it."""

    def __init__(self, database: Database, seconds: float = MAX_SECONDS) -> None:
        self.database, self.seconds = database, seconds

    def start(self, owner: str, work: Work, *, for_a_designer: bool = False, replacing: str = "") -> str:
        """Start the work, in place of any that the owner has under way. A designer may ask in several tabs, so theirs
        is stopped only if this is `replacing` it, or there is no other room."""
        job, now = secrets.token_hex(16), int(time.time())
        with self.database.transaction(writing=True) as connection:
            self.database.exclude_others(connection)
            table = JobTable(connection)
            table.forget(now - SECONDS_KEPT)
            table.delete(replacing, owner)
            at_work = [each for each in table.unended() if _decoded(each.report).state == "running"]
            own = [each for each in at_work if each.owner == owner]
            if own and owner == ANYONE:
                raise Busy("Another file is being checked. Try again in a moment.")
            if own and (len(at_work) >= MAX_AT_ONCE or not for_a_designer):
                table.delete(own[0].id, owner)
            elif len(at_work) >= MAX_AT_ONCE:
                raise Busy(f"The lab is at its limit of {MAX_AT_ONCE} questions at once. Ask again in a minute.")
            table.create(job, owner, now, _encoded(Report()))
        seconds = self.seconds * FOR_DESIGNERS if for_a_designer else self.seconds
        threading.Thread(target=self._watch, args=(job, work, seconds), daemon=True).start()
        return job

    def report(self, job: str, owner: str) -> Report:
        with self.database.transaction() as connection:
            found = JobTable(connection).report(job, owner)
        if found is None:
            raise Gone("That answer is not kept any more. Ask again.")
        return _decoded(found)

    def stop(self, job: str, owner: str) -> None:
        with self.database.transaction(writing=True) as connection:
            JobTable(connection).delete(job, owner)

    def _watch(self, job: str, work: Work, seconds: float) -> None:
        context, report = multiprocessing.get_context("spawn"), Report()
        reports, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_run, args=(work, theirs), daemon=True)
        deadline = time.monotonic() + seconds
        too_long = Report("refused", f"That passed the limit of {seconds:g} seconds. The command line has none.")
        with reports:
            with theirs:
                process.start()
            try:
                while self._keep(job, report) and report.state == "running":
                    report = too_long if time.monotonic() > deadline else self._next(reports, report)
            finally:
                process.kill()
                process.join()

    def _next(self, reports: Connection, last: Report) -> Report:
        try:
            arrived = reports.poll(_SECONDS_BETWEEN_REPORTS)
            return msgspec.json.decode(reports.recv_bytes(), type=Report) if arrived else last
        except (EOFError, BrokenPipeError):  # Windows raises the second.
            return _BROKEN

    def _keep(self, job: str, report: Report) -> bool:
        ended = None if report.state == "running" else int(time.time())
        with self.database.transaction(writing=True) as connection:
            return JobTable(connection).keep(job, _encoded(report), ended)


def _run(work: Work, reports: Connection) -> None:
    follow_parent()
    if sys.platform != "win32":
        os.nice(10)
    told, last_doing = 0.0, ""

    def progress(done: int, total: int, doing: str) -> None:
        nonlocal told, last_doing
        if doing != last_doing or time.monotonic() > told + _SECONDS_BETWEEN_REPORTS:
            told, last_doing = time.monotonic(), doing
            reports.send_bytes(msgspec.json.encode(Report("running", doing, done, total)))

    try:
        result = work(progress)
        html = write_html(result.for_viewer)
        if isinstance(result, Study):  # Its data can be tens of thousands of rows, and no page shows them.
            report = Report("done", warnings=result.warnings, html=html, charts=result.charts)
        else:
            report = Report("done", warnings=result.warnings, html=html, data=result.data)
    except Unavailable:
        raise  # It is for the server's log, not for whoever asked.
    except Refusal as refusal:
        report = Report("refused", str(refusal))
    reports.send_bytes(msgspec.json.encode(report))


def _encoded(report: Report) -> str:
    return msgspec.json.encode(msgspec.structs.replace(report, at=time.time())).decode()


def _decoded(stored: str) -> Report:
    report = msgspec.json.decode(stored, type=Report)
    abandoned = report.state == "running" and time.time() > report.at + SECONDS_OF_SILENCE
    return _BROKEN if abandoned else report
