"""Long work that is under way or lately done. It is kept here so that any worker can report on it."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, insert, select, update

from overseer.store.tables import jobs


class StoredJob(NamedTuple):
    id: str
    owner: str
    report: str


@dataclass(frozen=True)
class JobTable:
    """Times are in seconds since 1970."""

    connection: Connection

    def create(self, job: str, owner: str, started: int, report: str) -> None:
        self.connection.execute(insert(jobs).values(id=job, owner=owner, started=started, report=report))

    def report(self, job: str, owner: str) -> str | None:
        query: Select[str] = select(jobs.c.report).where(jobs.c.id == job, jobs.c.owner == owner)
        return self.connection.scalar(query)

    def keep(self, job: str, report: str, ended: int | None) -> bool:
        """Store a report, and say whether the job is still wanted."""
        return bool(
            self.connection.execute(update(jobs).where(jobs.c.id == job).values(report=report, ended=ended)).rowcount
        )

    def unended(self) -> list[StoredJob]:
        """The oldest first."""
        query = select(*jobs.c[StoredJob._fields]).where(jobs.c.ended.is_(None)).order_by(jobs.c.started)
        return [StoredJob(*row) for row in self.connection.execute(query)]

    def delete(self, job: str, owner: str) -> None:
        self.connection.execute(delete(jobs).where(jobs.c.id == job, jobs.c.owner == owner))

    def forget(self, before: int) -> None:
        self.connection.execute(delete(jobs).where(jobs.c.started < before))
