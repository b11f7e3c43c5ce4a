"""The store keeps little and reads little, and still gives back just what it was given."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import defstruct
from msgspec.json import encode
from msgspec.structs import asdict
from sqlalchemy import func, select, update

from overseer.referee.play.admission import MAX_FIGHTERS
from overseer.referee.record import archive
from overseer.referee.record.differences import applied, difference, plain
from overseer.referee.record.entries import Setup
from overseer.referee.referee import Posted, Referee
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, import_fight
from overseer.service.fights.opening import new_setup
from overseer.service.fights.playing import Fights
from overseer.store import Database, FightTable, setups, states, tables
from tests.conformance.randomly import NOW, random_answer, random_sides, seeded_setup, sheets_of
from tests.playing import rules
from tests.store.test_database import start

pytestmark = pytest.mark.stakes

GAMES = ["kowsauni", "isadoln", "corps"]
JSON = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "", "a long text, which is cheaper to keep than to repeat"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc0"), inner),
)


def characters_in(fights, *columns):
    with fights.database.transaction() as connection:
        return sum(connection.scalar(select(func.sum(func.length(column)))) or 0 for column in columns)


def random_rows(rng, game):
    """A set-up, and a fight with story, edits and undos among its moves."""
    setup = seeded_setup(rng, rules(game))
    referee = Referee(setup, NOW)
    rows = [referee.open([list(map(rules(game).check, side)) for side in random_sides(rng, rules(game).game)])]
    while len(rows) < 40:
        last, board = rows[-1], rows[-1].entry.board
        if last.state.last_standing and (board.outcome or rng.random() < 0.15):
            rows.append(referee.undo(last, rows[last.state.last_standing - 1], "a slip", fresh_dice=True))
        else:
            others = ["It rains.", f"GM: set {board.scores[0].name} hp {len(rows)}"]
            text = rng.choice(others) if rng.random() < 0.3 else random_answer(rng, board)
            rows.append(referee.post(last, Posted(text)))
    return setup, rows


@given(JSON, JSON)
def test_a_difference_leads_to_the_very_same_json(old, new):
    assert encode(applied(plain(old), plain(difference(old, new)))) == encode(new)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_each_row_comes_back_from_the_store_and_from_a_backup(empty_database, fights, monkeypatch, game):
    monkeypatch.setattr(states, "STEPS_BETWEEN_WHOLES", 5)
    monkeypatch.setattr(archive, "LARGEST_REPEATED_BOARD", 0)
    setup, rows = random_rows(random.Random(game), game)
    first = Fights(Database(empty_database()))
    with first.database.transaction(writing=True) as connection:
        fight = FightTable(connection).create("Bridge", setup, rows[:1])
        for row in rows[1:]:
            fight.append(row)
    import_fight(fights, export_fight(first, "Bridge", "GM"))
    for each in (first, fights):
        with each.opened("Bridge") as fight:
            assert encode(fight.setup) == encode(setup)
            assert encode(fight.rows()) == encode([fight.row(number) for number in range(len(rows))]) == encode(rows)
            assert encode(fight.page(30, 15)) == encode(rows[30:15:-1])


@pytest.mark.parametrize("game", GAMES)
def test_a_story_post_adds_little_to_the_largest_fight(fights, game):
    sheets = sheets_of(rules(game).game)
    fights.new("Melee", rules(game), [[sheets[n % len(sheets)] for n in range(MAX_FIGHTERS // 2)]] * 2)
    sizes = []
    for _ in range(3):
        stored = characters_in(fights, tables.entries.c.entry, tables.states.c.difference)
        sizes.append((stored, len(export_fight(fights, "Melee", "GM"))))
        fights.post("Melee", "The rain comes down harder, and the torches gutter.")
    (stored, backup), *_, (stored_later, backup_later) = sizes
    assert 0 < (stored_later - stored) / 2 < 1_000
    assert 0 < (backup_later - backup) / 2 < 5_000


@pytest.mark.parametrize(
    "posts", [["GM: set Ash hp 5", "GM: set Ash hp 6"], ["Ash: always dodge", "Ash: clear orders"]]
)
def test_a_post_reads_only_the_latest_rows(fights, monkeypatch, posts):
    monkeypatch.setattr(states, "STEPS_BETWEEN_WHOLES", 4)
    start(fights)
    for text in posts * 6:
        fights.post("Bridge", text)
    with fights.database.transaction(writing=True) as connection:
        connection.execute(update(tables.entries).where(tables.entries.c.number < 12).values(entry="unread"))
        connection.execute(update(tables.states).where(tables.states.c.number < 12 - 4).values(difference="unread"))
    assert fights.post("Bridge", "Birch: fight").data["entry"] == 13


def test_a_state_is_kept_whole_once_its_differences_outweigh_it(fights):
    start(fights)
    for hp in range(1, states.STEPS_BETWEEN_WHOLES - 1):
        fights.post("Bridge", f"GM: set Ash hp {hp}")
    with fights.database.transaction() as connection:
        columns = tables.states.c
        kept = connection.execute(select(columns.whole, func.length(columns.difference)).order_by(columns.number)).all()
    second = [whole for whole, _ in kept].index(True, 1)
    whole, *differences = (length for _, length in kept[:second])
    assert sum(differences[:-1]) <= whole < sum(differences)


def test_a_row_is_appended_to_the_last_whichever_was_read(fights):
    setup, rows = random_rows(random.Random(1), "isadoln")
    with fights.database.transaction(writing=True) as connection:
        fight = FightTable(connection).create("Bridge", setup, rows[:1])
        for row in rows[1:]:
            fight.row(row.entry.number // 2)
            fight.append(row)
        assert encode(fight.rows()) == encode(rows)


@pytest.mark.parametrize("limit", ["MAX_LENGTH", "MAX_UNFOLDED"])
def test_a_backup_is_written_only_if_it_can_be_imported(fights, monkeypatch, limit):
    start(fights)
    fights.post("Bridge", "Birch: fight")
    backup = export_fight(fights, "Bridge", "GM")
    unfolded = sum(len(encode(state)) for state in archive.read_archive(backup, with_states=True).states)
    least = len(backup.encode()) + 1 if limit == "MAX_LENGTH" else unfolded
    monkeypatch.setattr(archive, limit, least - 1)
    with pytest.raises(Refusal, match="Back up the whole database"):
        export_fight(fights, "Bridge", "GM")
    monkeypatch.setattr(archive, limit, least)
    backup = export_fight(fights, "Bridge", "GM")
    fights.delete("Bridge")
    assert import_fight(fights, backup).data["entry"] == 1


def test_a_small_fights_backup_has_a_board_in_every_entry(fights):
    start(fights)
    fights.post("Bridge", "It rains.")
    assert all("board" in entry for entry in json.loads(export_fight(fights, "Bridge", "GM"))["entries"])


def test_a_catalogue_is_kept_once_and_as_long_as_a_fight_uses_it(empty_database):
    fights, ready = Fights(Database(empty_database())), [sheets_of(rules("kowsauni").game)[:1]] * 2
    sizes = []
    for name in ("Bridge", "Ford"):
        fights.new(name, rules("kowsauni"), ready)
        sizes.append(characters_in(fights, tables.shared_setups.c.setup))
    assert characters_in(fights, tables.fights.c.setup) < sizes[0] / 3
    for name in ("Bridge", "Ford"):
        fights.delete(name)
        sizes.append(characters_in(fights, tables.shared_setups.c.setup))
    assert sizes == [sizes[0]] * 3 + [0]


def test_a_new_field_of_the_set_up_is_shared_too(fights, monkeypatch):
    wider = defstruct("Wider", [("preface", str, "")], bases=(Setup,))
    monkeypatch.setattr(setups, "Setup", wider)
    preface = "Long ago. " * 5_000
    with fights.database.transaction(writing=True) as connection:
        for name in ("Bridge", "Ford"):
            setup = wider(**asdict(new_setup(rules("isadoln"))), preface=preface)
            FightTable(connection).create(name, setup, [Referee(setup, NOW).open([])])
            assert FightTable(connection).open(name).setup.preface == preface
    assert characters_in(fights, tables.shared_setups.c.setup, tables.fights.c.setup) < 1.1 * len(preface)


def test_list_opens_no_fight_and_nudge_only_those_that_are_due(empty_database):
    now = datetime(2027, 1, 1, 0, 0, 0, 500_000, UTC)
    fights, ready = Fights(Database(empty_database()), lambda: now), [sheets_of(rules("isadoln").game)[:1]] * 2
    due = fights.new("Due", rules("isadoln"), ready, deadline="1h").data["uuid"]
    for name, deadline in (("Later", "2h"), ("Never", "")):
        fights.new(name, rules("isadoln"), ready, deadline=deadline)
    with fights.database.transaction(writing=True) as connection:
        connection.execute(update(tables.fights).where(tables.fights.c.uuid != due).values(setup="unread"))
        connection.execute(update(tables.entries).where(tables.entries.c.fight != due).values(entry="unread"))
    now += timedelta(hours=1)
    assert [fight["overdue"] for fight in fights.overview().data["fights"]] == [True, False, False]
    nudged = fights.nudge()
    assert ([fight["name"] for fight in nudged.data["nudged"]], nudged.warnings) == (["Due"], [])
    assert fights.nudge().data == {"nudged": []}
