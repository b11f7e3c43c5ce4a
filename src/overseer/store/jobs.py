"""Long work that is under way or lately done. It is kept here so that any worker can report on it."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from overseer.store.tables import jobs


@dataclass(frozen=True)
class JobTable:
    """Times are in seconds since 1970."""

    connection: Connection

    def create(self, job: str, owner: str, started: int, report: str) -> None:
        self.connection.execute(insert(jobs).values(id=job, owner=owner, started=started, report=report))

    def report(self, job: str, owner: str) -> tuple[str, int] | None:
        """The latest report, and when the job started."""
        query = select(jobs.c.report, jobs.c.started).where(jobs.c.id == job, jobs.c.owner == owner)
        found = self.connection.execute(query).first()
        return (found.report, found.started) if found else None

    def keep(self, job: str, report: str, ended: int | None) -> bool:
        """Store a report, and say whether the job is still wanted."""
        return bool(
            self.connection.execute(update(jobs).where(jobs.c.id == job).values(report=report, ended=ended)).rowcount
        )

    def at_work(self, since: int) -> dict[str, str]:
        """Each unfinished job, by its owner."""
        query = select(jobs.c.owner, jobs.c.id).where(jobs.c.ended.is_(None), jobs.c.started >= since)
        return {row.owner: row.id for row in self.connection.execute(query)}

    def delete(self, job: str, owner: str) -> None:
        self.connection.execute(delete(jobs).where(jobs.c.id == job, jobs.c.owner == owner))

    def forget(self, before: int) -> None:
        self.connection.execute(delete(jobs).where(jobs.c.started < before))
