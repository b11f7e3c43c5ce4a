"""Opening the database, bringing its schema up to date, and running transactions on it."""

import re
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import URL, Engine, NullPool, create_engine, exc, inspect, make_url, text
from sqlalchemy import Connection as Connection

from overseer.refusal import Refusal
from overseer.store import sqlite
from overseer.store.tables import FORMAT

SECONDS_TO_WAIT = 30
CONNECTIONS = 10

_LOCK_KEY = int.from_bytes(b"overseer")
_REVISION = text("SELECT version_num FROM alembic_version")
_UNCHANGED = "Nothing was changed."
_UNCONFIRMED = "The change was sent, so it may have been stored; look first, before you try again."


class Unavailable(Refusal):
    """The database is at fault, and not what was asked of it. The `cause` is for whoever runs it.

    `outcome` says what became of a change, and is for anyone. A failure to read says nothing of that, since
    whoever was reading may just have written.
    """

    def __init__(self, cause: str, outcome: str = "") -> None:
        super().__init__(f"{cause} {outcome}".strip())
        self.cause, self.outcome = cause, outcome


class Database:
    """`location` is a SQLite file's path, a PostgreSQL URL, or None for a file in the user's data folder.

    `serving` is for a process with many users at once. It keeps SQLite's connections open, and turns on
    its write-ahead log, so that readers and the writer do not wait for each other.
    """

    def __init__(self, location: str | None = None, *, serving: bool = False) -> None:
        self._location = location or _default_location()
        self._engine = _engine(self._location, serving=serving)
        self._sqlite = self._engine.dialect.name == "sqlite"
        self._writers = sqlite.Writers()
        weakref.finalize(self, self._engine.dispose)
        with self._transaction() as connection:
            behind = self._format(connection) < FORMAT
        if behind:
            # SQLite alters a table by dropping it, which with foreign keys on would delete every fight's entries.
            with self._transaction(writing=True, foreign_keys=False) as connection:
                self.exclude_others(connection)
                if self._format(connection) < FORMAT:
                    _migrate(connection)
        if serving and self._sqlite:  # This changes the file, so it waits until the file is known to be ours.
            with self._connection(_UNCHANGED) as connection:
                sqlite.turn_on_wal(connection, SECONDS_TO_WAIT)

    def __reduce__(self) -> tuple[type["Database"], tuple[str]]:
        """Another process opens connections of its own."""
        return Database, (self._location,)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """Everything in it is stored, or nothing is. A reader sees the database as it was at one moment."""
        with self._transaction(writing=writing) as connection:
            if writing:  # A newer Overseer may have migrated the database since this process opened it.
                self._known(connection.scalar(_REVISION))
            yield connection

    def exclude_others(self, connection: Connection) -> None:
        """Make a writer with no row to lock wait for any other that asks this. SQLite has one writer anyway."""
        if not self._sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _LOCK_KEY})

    def _transaction(self, *, writing: bool = False, foreign_keys: bool = True) -> AbstractContextManager[Connection]:
        if self._sqlite:
            return self._on_sqlite(writing=writing, foreign_keys=foreign_keys)
        return self._on_postgresql(writing=writing)

    @contextmanager
    def _on_sqlite(self, *, writing: bool, foreign_keys: bool) -> Iterator[Connection]:
        turn = self._writers.turn(SECONDS_TO_WAIT) if writing else nullcontext(SECONDS_TO_WAIT)
        with turn as seconds_left, self._connection(_UNCHANGED if writing else "") as connection:
            sqlite.begin(connection, seconds_left, writing=writing, foreign_keys=foreign_keys)
            yield connection
            connection.commit()

    @contextmanager
    def _on_postgresql(self, *, writing: bool) -> Iterator[Connection]:
        with self._connection(_UNCHANGED if writing else "") as connection:
            # A writer locks its fight's row, and must then see what the last holder wrote.
            connection.execution_options(isolation_level="READ COMMITTED" if writing else "REPEATABLE READ")
            yield connection
            try:
                connection.commit()
            except exc.OperationalError as error:  # The server may have committed, and only its answer been lost.
                raise self._unavailable(f"did not answer: {error.orig}", _UNCONFIRMED if writing else "") from None

    @contextmanager
    def _connection(self, outcome: str) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.IntegrityError:
            raise Refusal("Someone else changed this at the same moment, so nothing was stored. Try again.") from None
        except exc.DBAPIError as error:
            raise self._unavailable(f"cannot be used: {error.orig}", outcome) from None
        except exc.TimeoutError:
            raise self._unavailable("cannot be used: every connection is busy", outcome) from None
        except msgspec.DecodeError as error:
            raise self._unavailable(f"holds a record that cannot be read: {error}", outcome) from None

    def _format(self, connection: Connection) -> int:
        """0 for an empty database."""
        tables = inspect(connection).get_table_names()
        return self._known(connection.scalar(_REVISION) if "alembic_version" in tables else None) if tables else 0

    def _known(self, revision: object) -> int:
        """The format that a migration leads to, unless it is another program's or a newer Overseer's."""
        ours = re.fullmatch(r"overseer_(\d{1,9})", str(revision))
        if not ours:
            raise self._unavailable("holds another program's tables. Give Overseer a database of its own")
        if int(ours[1]) > FORMAT:
            raise self._unavailable(
                f"is in format {ours[1]}, from a newer Overseer. This one knows formats up to {FORMAT}, so upgrade it"
            )
        return int(ours[1])

    def _unavailable(self, cause: str, outcome: str = _UNCHANGED) -> Unavailable:
        return Unavailable(f"The database “{self._engine.url.database}” {cause.rstrip().rstrip('.')}.", outcome)


def _default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("overseer", appauthor=False) / "overseer.db")


def _engine(location: str, *, serving: bool) -> Engine:
    pool: dict[str, Any] = {"pool_size": CONNECTIONS, "max_overflow": 0, "pool_timeout": SECONDS_TO_WAIT}
    try:
        if re.match(r"postgres(ql)?(\+\w+)?://", location):
            return create_engine(make_url(location).set(drivername="postgresql+psycopg"), pool_pre_ping=True, **pool)
        if re.search(r"\w\w://", location):  # One letter is a drive.
            raise Refusal("The database must be a SQLite file's path, or a URL that starts with postgresql://.")
        path = Path(location).expanduser().absolute()
        if path.is_dir():
            raise Refusal(f"“{path}” is a folder. Name a file for the database, such as “{path / 'overseer.db'}”.")
        sqlite.create_privately(path)
    except ImportError:
        raise Refusal(
            'PostgreSQL needs its driver. Install it with: pipx inject overseer-rpg "psycopg[binary]"\n'
            'Or, if you installed Overseer with pip: pip install "psycopg[binary]"'
        ) from None
    except (exc.ArgumentError, OSError, RuntimeError, ValueError) as error:
        raise Refusal(f"The database cannot be opened there: {str(error).rstrip('.')}.") from None
    url, settings = URL.create("sqlite", database=str(path)), {"timeout": SECONDS_TO_WAIT, "isolation_level": None}
    return create_engine(url, connect_args=settings, **(pool if serving else {"poolclass": NullPool}))


def _migrate(connection: Connection) -> None:
    from alembic import command, config  # Slow to import, and rarely needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "overseer.store:migrations")
    command.upgrade(settings, "head")
