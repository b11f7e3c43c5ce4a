"""Opening the database, bringing its schema up to date, and running transactions on it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from overseer.refusal import Refusal
from overseer.store.tables import REVISION

SECONDS_TO_WAIT = 30


class Database:
    """`location` is a SQLite file's path, a PostgreSQL URL, or None for a file in the user's data folder."""

    def __init__(self, location: str | None = None) -> None:
        self._engine = _engine(location or _default_location())
        with self.transaction() as connection:
            current = _revision(connection) == REVISION
        if not current:
            with self.transaction(writing=True) as connection:
                _migrate(connection)

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        """Everything in it is stored, or nothing is."""
        try:
            with self._engine.begin() as connection:
                if connection.dialect.name == "sqlite":
                    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                    # A writer takes the lock before it reads, so that it never acts on a stale fight.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
        except IntegrityError:
            raise Refusal("Someone else changed this at the same moment, so nothing was stored. Try again.") from None
        except DBAPIError as error:
            place = self._engine.url.database
            raise Refusal(f"The database “{place}” cannot be used: {error.orig}. Nothing was changed.") from None


def _default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("overseer", appauthor=False) / "overseer.db")


def _engine(location: str) -> Engine:
    try:
        if re.match(r"postgres(ql)?(\+\w+)?://", location):
            return create_engine(make_url(location).set(drivername="postgresql+psycopg"))
        if "://" in location:
            raise Refusal("The database must be a SQLite file's path, or a URL that starts with postgresql://.")
        path = Path(location).expanduser().absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
    except ImportError:
        raise Refusal('PostgreSQL needs its driver. Install it with: pip install "psycopg[binary]"') from None
    except (ArgumentError, OSError, ValueError) as error:
        raise Refusal(f"The database cannot be opened there: {error}.") from None
    settings = {"timeout": SECONDS_TO_WAIT, "isolation_level": None}
    return create_engine(URL.create("sqlite", database=str(path)), connect_args=settings, poolclass=NullPool)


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
