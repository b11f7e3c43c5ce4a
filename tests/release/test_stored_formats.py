"""What users stored with any release opens whole, and plays on. Mend the code if this fails, never the fixtures."""

import json
import random
import shutil
from pathlib import Path

import pytest

from overseer.refusal import Refusal
from overseer.service.characters.keeping import Characters
from overseer.service.discord.channels import Account
from overseer.service.discord.members import Member
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import Rules
from overseer.service.web.links import link_opened_by
from tests.release.recorded import missing
from tests.release.storing import CASTS, CHANNEL, PLAYER, play_until, shown_in

pytestmark = pytest.mark.stakes

GAMES = [cast[0] for cast in CASTS]
UNFINISHED = [f"{game} {state}" for game in GAMES for state in ("in mid-turn", "with our dice")]


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda folder: folder.name)
def kept(request):
    return request.param


@pytest.fixture
def shown(kept):
    return json.loads((kept / "shown.json").read_bytes())


@pytest.fixture
def database(kept, tmp_path):
    return str(shutil.copy(kept / "overseer.db", tmp_path / "kept.db"))


def export_in(kept, name, viewer):
    return (kept / "exports" / f"{name.replace(' ', '-')}.{viewer}.json").read_text("utf-8")


def play_out(fights, name):
    with fights.opened(name) as fight:
        before = fight.last().entry.number
    play_until(fights, name, random.Random(1), lambda row: row.entry.board.outcome or row.entry.number > before + 12)
    audit = verify_export(export_fight(fights, name, "GM")).data
    assert audit["entries"] > before + 1


def test_a_database_shows_what_it_showed(database, shown):
    assert (len(shown["fights"]), len(shown["characters"])) == (10, 6)
    assert not list(missing({key: shown[key] for key in ("fights", "characters")}, shown_in(database)))


@pytest.mark.parametrize("name", UNFINISHED)
def test_a_stored_fight_plays_on(database, name):
    play_out(Fights.at(database), name)


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_fight_is_reopened_by_an_undo(database, game):
    fights = Fights.at(database)
    assert fights.undo(f"{game} finished", "of a late appeal").data["outcome"] is None
    play_out(fights, f"{game} finished")


def test_stored_characters_change_and_fight_again(database):
    fights, characters = Fights.at(database), Characters.at(database)
    assert "Life: 9" in characters.spend("Cinder", "life +1").data["sheet"]
    sides = [[characters.sheet_of(name, Rules("kowsauni"))] for name in ("Cinder", "Sable")]
    assert fights.new("again", Rules("kowsauni"), sides).data["fighters"][0]["hp"] == 90


def test_links_and_channels_still_lead_to_their_fights(database, shown):
    fights, uuid = Fights.at(database), shown["fights"]["isadoln in mid-turn"]["uuid"]
    opened = [link_opened_by(fights.database, secret) for secret in shown["links"]]
    assert [(link.fight, link.role) for link in opened] == [(uuid, role) for role in shown["links"].values()]
    assert Member(fights, CHANNEL, Account(PLAYER, "ann")).speakers == ["Ash"]


@pytest.mark.slow
def test_every_export_verifies_and_imports(kept, shown, fights):
    for name, was in shown["fights"].items():
        public, whole = (verify_export(export_in(kept, name, viewer)).data for viewer in ("public", "gm"))
        assert public["rules_replayed"] == ("mid-turn" not in name)  # Those have a hidden fighter.
        assert whole["rules_replayed"]
        assert public["warnings"] == whole["warnings"] == []
        import_fight(fights, export_in(kept, name, "gm"))
        today = json.loads(json.dumps(fights.show(name, "GM", log=True).data))
        assert not list(missing(was, today))
    for name in UNFINISHED:
        play_out(fights, name)


def test_an_export_in_a_newer_format_is_refused_by_name(kept):
    newer = json.loads(export_in(kept, "corps finished", "gm")) | {"version": 99, "entries": "in another shape"}
    with pytest.raises(Refusal, match="in format 99"):
        verify_export(json.dumps(newer))
