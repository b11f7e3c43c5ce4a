"""Rulebooks and campaigns that were stored with any release open whole. Mend the code if this fails."""

import json
import shutil
from pathlib import Path

import pytest

from overseer.service.campaigns import Campaigns
from overseer.service.fights.exchange import import_fight, verify_export
from overseer.service.fights.playing import Fights
from tests.release.recorded import missing
from tests.release.storing_campaigns import CAMPAIGN, shown_in
from tests.release.test_stored_formats import play_out


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*/campaigns")), ids=lambda folder: folder.parent.name)
def kept(request):
    return request.param


@pytest.fixture
def database(kept, tmp_path):
    return str(shutil.copy(kept / "overseer.db", tmp_path / "kept.db"))


def test_a_database_shows_what_it_showed_and_its_links_still_open(kept, database):
    shown = json.loads((kept / "shown.json").read_bytes())
    links = shown.pop("links")
    assert not list(missing(shown, shown_in(database)))
    assert [Campaigns.at(database).opened_by(secret).viewer for secret in links.values()] == ["GM", ""]


@pytest.mark.parametrize("name", ["the cave", "sealed", "revised"])
def test_a_stored_fight_plays_on(database, name):
    play_out(Fights.at(database), name)


def test_a_waiting_request_can_be_approved(database):
    master = Campaigns.at(database).named(CAMPAIGN).as_game_master()
    master.requests.approve(1)
    assert master.characters.show("Ash").data["purse"] == {"gold": 15}


def test_every_export_verifies_and_imports(kept, tmp_path):
    fights = Fights.at(str(tmp_path / "fights.db"))
    for export in (file.read_text("utf-8") for file in (kept / "exports").iterdir()):
        assert verify_export(export).data["rules_replayed"]
        import_fight(fights, export)
    Campaigns.at(elsewhere := str(tmp_path / "campaign.db")).import_file((kept / "campaign.json").read_text("utf-8"))
    characters = json.loads((kept / "shown.json").read_bytes())["characters"]
    assert not list(missing(characters, shown_in(elsewhere)["characters"]))
