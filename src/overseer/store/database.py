"""Opening the database, bringing its schema up to date, and running transactions on it."""

import re
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, exc, inspect, make_url, text

from overseer.refusal import Refusal
from overseer.store.tables import REVISION

SECONDS_TO_WAIT = 30
CONNECTIONS = 10

_LOCK_KEY = int.from_bytes(b"overseer")


class Unavailable(Refusal):
    """The database is at fault, and not what was asked of it. The message is for whoever runs it."""


class Database:
    """`location` is a SQLite file's path, a PostgreSQL URL, or None for a file in the user's data folder.

    `serving` is for a process with many users at once. It keeps SQLite's connections open, and turns on
    its write-ahead log, so that readers and the writer do not wait for each other.
    """

    def __init__(self, location: str | None = None, *, serving: bool = False) -> None:
        self._location = location or _default_location()
        self._engine = _engine(self._location, serving=serving)
        self._sqlite = self._engine.dialect.name == "sqlite"
        # SQLite's own lock is polled for, ever more slowly, so under load an unlucky thread would starve.
        self._one_writer = threading.Lock() if self._sqlite else nullcontext()
        weakref.finalize(self, self._engine.dispose)
        with self.transaction() as connection:
            current = _revision(connection) == REVISION
        if not current:
            with self.transaction(writing=True) as connection:
                self.exclude_others(connection)
                _migrate(connection)

    def __reduce__(self) -> tuple[type["Database"], tuple[str]]:
        """Another process opens connections of its own."""
        return Database, (self._location,)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """Everything in it is stored, or nothing is. A reader sees the database as it was at one moment."""
        try:
            with self._one_writer if writing else nullcontext(), self._engine.connect() as connection:
                if self._sqlite:
                    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                    # A writer takes the lock before it reads, so that it never acts on a stale fight.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                else:
                    # A writer locks its fight's row, and must then see what the last holder wrote.
                    connection.execution_options(isolation_level="READ COMMITTED" if writing else "REPEATABLE READ")
                yield connection
                connection.commit()
        except exc.IntegrityError:
            raise Refusal("Someone else changed this at the same moment, so nothing was stored. Try again.") from None
        except (exc.DBAPIError, exc.TimeoutError) as error:
            place, cause = self._engine.url.database, getattr(error, "orig", "every connection is busy")
            raise Unavailable(f"The database “{place}” cannot be used: {cause}. Nothing was changed.") from None

    def exclude_others(self, connection: Connection) -> None:
        """Make a writer with no row to lock wait for any other that asks this. SQLite has one writer anyway."""
        if not self._sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _LOCK_KEY})


def _default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("overseer", appauthor=False) / "overseer.db")


def _engine(location: str, *, serving: bool) -> Engine:
    pool: dict[str, Any] = {"pool_size": CONNECTIONS, "max_overflow": 0, "pool_timeout": SECONDS_TO_WAIT}
    try:
        if re.match(r"postgres(ql)?(\+\w+)?://", location):
            return create_engine(make_url(location).set(drivername="postgresql+psycopg"), pool_pre_ping=True, **pool)
        if "://" in location:
            raise Refusal("The database must be a SQLite file's path, or a URL that starts with postgresql://.")
        path = Path(location).expanduser().absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
    except ImportError:
        raise Refusal('PostgreSQL needs its driver. Install it with: pip install "psycopg[binary]"') from None
    except (exc.ArgumentError, OSError, ValueError) as error:
        raise Refusal(f"The database cannot be opened there: {error}.") from None
    url, settings = URL.create("sqlite", database=str(path)), {"timeout": SECONDS_TO_WAIT, "isolation_level": None}
    if not serving:
        return create_engine(url, connect_args=settings, poolclass=NullPool)
    engine = create_engine(url, connect_args=settings, **pool)
    event.listen(engine, "first_connect", lambda connection, _: connection.execute("PRAGMA journal_mode = WAL"))
    return engine


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _migrate(connection: Connection) -> None:
    from alembic import command, config, util  # Slow to import, and rarely needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "overseer.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise Refusal(
            f"The database is in the format “{_revision(connection)}”, and this Overseer knows formats up to "
            f"“{REVISION}”. Upgrade Overseer, or choose another database."
        ) from None
