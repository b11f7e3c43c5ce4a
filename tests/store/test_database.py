import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from overseer.referee.admission import SheetText
from overseer.refusal import Refusal
from overseer.store import Database, FightTable, tables
from tests.fighters import ASH, BIRCH
from tests.playing import rules


def start(fights, name="Bridge"):
    return fights.new(name, rules("isadoln"), [[SheetText(ASH)], [SheetText(BIRCH)]])


def test_the_migrations_lead_to_the_schema(fights):
    settings = Config()
    settings.set_main_option("script_location", "overseer.store:migrations")
    assert ScriptDirectory.from_config(settings).get_heads() == [tables.REVISION]
    with fights.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_newer_format_is_refused_by_name(fights, tmp_path):
    with closing(sqlite3.connect(tmp_path / "overseer.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'overseer_99'")
    with pytest.raises(Refusal, match="overseer_99"):
        Database(str(tmp_path / "overseer.db"))


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Name: Ash\n" * 100)
    with pytest.raises(Refusal, match="not a database"):
        Database(str(notes))
    assert notes.read_text() == "Name: Ash\n" * 100


def test_two_writers_cannot_both_take_one_position(fights):
    start(fights)
    with pytest.raises(Refusal, match="Someone else"), fights.database.transaction(writing=True) as connection:  # noqa: PT012
        fight = FightTable(connection).open("Bridge")
        fight.append(fight.last())


def test_a_name_is_only_a_handle(fights):
    first = start(fights, "Pont-l'Évêque'; DROP TABLE fights; --").data
    assert fights.show("pont-l’eveque'; drop table fights; --").data["uuid"] == first["uuid"]
    with pytest.raises(Refusal, match="already a fight called"):
        start(fights, first["name"].upper())
    fights.delete(first["name"])
    with fights.database.transaction() as connection:
        assert not connection.execute(tables.entries.select()).all()
    assert start(fights, first["name"]).data["uuid"] != first["uuid"]
