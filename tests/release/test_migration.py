"""The migration from format 1 is all or nothing, on SQLite and on PostgreSQL."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from overseer.refusal import Refusal
from overseer.service.fights.playing import Fights
from overseer.store import tables
from tests.release.random_fights import stored_in_sqlite
from tests.release.test_random_fights import NAMES, SHOWN, lost, new_copy

OPEN_AND_DIE = """
import os, signal, sys
from sqlalchemy import Engine, event
from overseer.store import Database

location, words, left = sys.argv[1], sys.argv[2], int(sys.argv[3])

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    global left
    left -= words in statement
    if not left:
        os.kill(os.getpid(), signal.SIGKILL)

Database(location)
"""
LAST_STATEMENTS = {
    "sqlite": [("UPDATE entries", 300), ("DROP TABLE entries", 1), ("UPDATE alembic_version", 1)],
    "postgresql": [("UPDATE entries", 300), ("UPDATE alembic_version", 1)],
}


def contents(location):
    """Every table's rows, read without Overseer."""
    if location.startswith("postgresql"):
        connection, names = psycopg.connect(location), "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        connection, names = sqlite3.connect(location), "SELECT name FROM sqlite_master WHERE type = 'table'"
    with closing(connection):
        found = connection.execute(names).fetchall()
        return {name: set(connection.execute(f"SELECT * FROM {name}")) for (name,) in found}


@pytest.mark.parametrize("kind", LAST_STATEMENTS)
@pytest.mark.slow
def test_a_killed_migration_leaves_format_1_whole_and_the_next_one_finishes(kind, request, tmp_path_factory):
    location = new_copy(kind, request, tmp_path_factory)
    before = contents(location)
    for words, count in LAST_STATEMENTS[kind]:
        killed = subprocess.run([sys.executable, "-c", OPEN_AND_DIE, location, words, str(count)], check=False)
        assert killed.returncode == -signal.SIGKILL
        assert contents(location) == before, words
    fights = Fights.at(location)
    for name in NAMES[::5]:
        assert not lost(SHOWN["fights"][name]["views"]["GM"], fights.show(name, "GM", log=True).data)
    after = contents(location)
    assert {name: len(after[name]) for name in before} == {name: len(rows) for name, rows in before.items()}
    assert len(after["shared_setups"]) < len(after["fights"]) / 2
    with fights.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


@pytest.mark.parametrize(("table", "column"), [("fights", "setup"), ("entries", "entry"), ("entries", "state")])
def test_a_damaged_fight_keeps_no_other_from_being_migrated(tmp_path, table, column):
    file, (damaged, sound) = stored_in_sqlite(tmp_path / "overseer.db"), NAMES[:2]
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("DELETE FROM fights WHERE name NOT IN (?, ?)", [damaged, sound])
        which = f"{'uuid' if table == 'fights' else 'fight'} = (SELECT uuid FROM fights WHERE name = ?)"
        connection.execute(f"UPDATE {table} SET {column} = '{{' WHERE {which}", [damaged])
    fights = Fights.at(file)
    with pytest.raises(Refusal, match="cannot be read"):
        fights.show(damaged)
    assert not lost(SHOWN["fights"][sound]["views"]["GM"], fights.show(sound, "GM", log=True).data)
