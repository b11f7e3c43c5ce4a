"""Fights that the release stopped in mid-turn show the same today, and go on to the same numbers.

Mend the code if this fails, never the fixtures.
"""

import re
from datetime import datetime
from functools import cache

import msgspec
import pytest

from overseer.referee.play.admission import SheetText
from overseer.service.characters.keeping import Characters
from overseer.service.discord.channels import Account
from overseer.service.discord.members import Member
from overseer.service.discord.outbox import Outbox, channels_owed
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.fights.playing import Fights
from overseer.store import Database
from tests.release.random_fights import recorded, stored_in_postgresql, stored_in_sqlite
from tests.release.recorded import missing
from tests.sparing import sampled
from tests.web.serving import new_database, serving

pytestmark = pytest.mark.stakes

SHOWN = recorded("shown")
NAMES = list(SHOWN["fights"])
SAMPLE = NAMES[2::7]
WITHOUT_THEIR_CATALOGUE = ["kowsauni 5", "corps 5"]


def new_copy(kind, request, tmp_path_factory):
    file = stored_in_sqlite(tmp_path_factory.mktemp("released") / "overseer.db")
    return file if kind == "sqlite" else stored_in_postgresql(new_database(request.getfixturevalue("postgres")), file)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def location(request, tmp_path_factory):
    """For tests that change nothing."""
    return new_copy(request.param, request, tmp_path_factory)


@pytest.fixture(scope="module")
def kept(location):
    return at(SHOWN["at"], Database(location))


@pytest.fixture(scope="module")
def in_play(request, tmp_path_factory):
    """One database of each kind, for tests that each change one fight."""
    return cache(lambda kind: Database(new_copy(kind, request, tmp_path_factory), serving=True))


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    return Fights.at(str(tmp_path_factory.mktemp("imported") / "overseer.db"), serving=True)


def at(moment, database):
    return Fights(database, lambda: datetime.fromisoformat(moment))


def lost(was, today):
    return list(missing(was, msgspec.json.decode(msgspec.json.encode(today))))


def figures(entry):
    return re.findall(r"\d+", " ".join(entry["lines"]))


def check_facts(was, today):
    """What is played today may be worded otherwise and have further remarks, but has each figure in its order."""
    assert not lost({key: value for key, value in was.items() if key != "lines"}, today)
    told = iter(figures(today))
    assert all(figure in told for figure in figures(was)), (was["lines"], today["lines"])


def take(step, database, name):
    fights, arguments = at(step["at"], database), step["with"]
    if step["do"] == "join":
        fights.join(name, SheetText(arguments["sheet"]), arguments["side"])
    elif step["do"] == "nudge":
        fights.nudge(name)
    else:
        return getattr(fights, step["do"])(name, viewer="GM", **arguments).data
    return fights.show(name, "GM").data


def play_on(database, name, steps):
    for step in steps:
        assert not lost(step["then"], take(step, database, name)), step["with"]


def test_each_fight_shows_each_viewer_what_it_showed(kept):
    for name, was in SHOWN["fights"].items():
        assert not lost(was["views"], {viewer: kept.show(name, viewer, log=True).data for viewer in was["views"]}), name


def test_story_is_still_told_from_a_post_with_orders(kept):
    posts = []
    for name in NAMES:
        with kept.opened(name) as fight:
            posts += [row.entry for row in fight.rows() if row.entry.kind == "post"]
    found = {(post.has_orders, any(line.kind == "NothingChanged" for line in post.log)) for post in posts}
    assert found == {(True, False), (False, True)}


def test_the_same_fights_are_listed_and_overdue(kept):
    assert not lost(SHOWN["list"], kept.overview().data)


def test_characters_keep_their_sheets_wounds_and_history(kept):
    characters = Characters(kept.database, "GM")
    names = [each["name"] for each in characters.overview().data["characters"]]
    today = {name: characters.show(name).data | characters.history(name).data for name in names}
    assert not lost(SHOWN["characters"], today)


@pytest.mark.slow
def test_each_link_opens_the_view_that_it_opened(location):
    with serving(location) as server:
        for secret, was in SHOWN["links"].items():
            assert not lost(was, server.api("GET", f"/fights/{was['uuid']}", secret).json())


def test_each_channel_keeps_its_fight_its_players_and_what_it_is_owed(kept):
    assert sorted(channels_owed(kept)) == SHOWN["owed"]
    for channel, was in SHOWN["channels"].items():
        outbox = Outbox(kept, int(channel))
        speakers = {user: Member(kept, int(channel), Account(int(user), "")).speakers for user in was["speakers"]}
        assert not lost(was, {"fight": outbox.fight, "progress": outbox.progress, "speakers": speakers})


@pytest.mark.parametrize(
    "place",
    sampled([*(("sqlite", name) for name in NAMES), *(("postgresql", name) for name in SAMPLE)], 7),
    ids=" ".join,
)
def test_a_fight_goes_on_as_it_did(in_play, place):
    kind, name = place
    fights, was, sequel = Fights(in_play(kind)), SHOWN["fights"][name], recorded("sequels")[name]
    for post in was["keyed"][-2:]:
        assert fights.post(name, **post).data["entry"] == was["views"]["GM"]["entry"], "It was played again."
    play_on(fights.database, name, sequel["steps"])
    log = fights.show(name, "GM", log=True).data["log"]
    for then, today in zip(sequel["log"], log, strict=True):
        assert today["kind"] != "restart"
        check_facts(then, today)
    if name in SAMPLE:
        audit = verify_export(export_fight(fights, name, "GM")).data
        assert (audit["rules_replayed"], audit["warnings"]) == (True, [])


@pytest.mark.parametrize("name", sampled(NAMES, 7))
def test_a_backup_verifies_imports_and_goes_on(imported, name):
    backup = recorded("exports")[name]["GM"]
    assert not lost(backup["audit"] | {"rules_replayed": True, "warnings": []}, verify_export(backup["text"]).data)
    import_fight(imported, backup["text"])
    assert not lost(SHOWN["fights"][name]["views"]["GM"], imported.show(name, "GM", log=True).data)
    play_on(imported.database, name, recorded("sequels")[name]["steps"][:3])


@pytest.mark.parametrize("name", sampled(NAMES, 7))
def test_a_public_export_verifies(name):
    export = recorded("exports")[name][""]
    audit = verify_export(export["text"]).data
    # The release left the rules unreplayed even if the hidden fighter's joining had been undone.
    replayed = export["audit"]["rules_replayed"] or audit["rules_replayed"]
    assert not lost(export["audit"] | {"rules_replayed": replayed}, audit)
    assert not audit["warnings"]
    assert bool(audit["sheets_unchecked"]) == (name in WITHOUT_THEIR_CATALOGUE)
