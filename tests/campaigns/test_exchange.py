import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from overseer.refusal import Refusal
from overseer.service.campaigns import Campaigns, Deed
from overseer.service.fights.exchange import export_fight, import_fight
from overseer.service.fights.playing import Fights
from overseer.store import Database, tables
from tests.campaigns.forum import OGRE, POTIONS, Forum
from tests.fighters import ASH, BIRCH, CEDAR


def played(database):
    """Something of everything."""
    forum = Forum(database, "isadoln", currencies=["gold"], deadline="48h")
    forum.add(f"{ASH}\nPlayer: Ann", f"{BIRCH}\nPlayer: Bo", CEDAR, OGRE).add("Name: Rat\nSTR 1", monster=True)
    forum.gm.encounters.save("Cellar", "2 Rat", surprise=True)
    forum.settled("first", "party / Cellar", "GM: damage Ash 30")
    forum.gm.characters.delete("Cedar")
    forum.change(house_rules=[("ours.rules", POTIONS)])
    forum.gm.calendar.advance("2d")
    forum.fight("second", "Birch / Rat", "GM: damage Birch 9, end draw")
    forum.fight("third", "Ash / Ogre")
    forum.do("loot", "Ash", "Salve, 30 gold, Rope")
    forum.fights.retime("third", "pause")
    forum.player("Ann").as_player().ask(Deed("give", "Ash", "5 gold", to="Birch"))
    forum.secret = forum.gm.players.invite("Ann").data["secret"]
    return forum


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return played(Database(str(tmp_path_factory.mktemp("original") / "overseer.db")))


def test_a_campaign_moves_whole_and_is_played_on(original, empty_database):
    database, text = Database(empty_database()), original.gm.export()
    campaigns, fights = Campaigns(database, lambda: original.now), Fights(database)
    campaigns.import_file(text)
    moved = campaigns.named("marches").as_game_master()
    assert json.loads(moved.export()) == json.loads(text)
    assert moved.day().data == original.gm.day().data
    assert campaigns.opened_by(original.secret).home().data == original.player("Ann").home().data
    with pytest.raises(Refusal, match="already here"):
        campaigns.import_file(text, "Again")
    with pytest.raises(Refusal, match="Ash has gone on to third"):
        fights.undo("first", "a slip")
    moved.requests.approve(1)
    (birch,) = moved.characters.settle("second").data["characters"]
    assert (birch["hp"], birch["purse"]) == (91, {"gold": 5})
    moved.delete()
    with database.transaction() as connection:
        assert [
            name for name, table in tables.metadata.tables.items() if connection.execute(table.select()).all()
        ] == []


def test_of_many_who_reach_for_one_character_at_once_only_one_gets_them(empty_database):
    forum = Forum(Database(empty_database(), serving=True), "isadoln").add(ASH)
    forum.fight("mill", "ilse / torvald")

    def reach(number):
        try:
            if number % 2:
                return forum.fights.join("mill", forum.member.sheet_of("Ash"), 1)
            return forum.fight(f"ford {number}", "Ash / torvald")
        except Refusal as refusal:
            return "Ash is fighting" in str(refusal) or "twice" in str(refusal)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(reach, range(6))).count(True) == 5
    assert len(forum["Ash"]["fights"]) == 1


def test_a_fight_whose_name_is_taken_gets_another(original, found):
    coast = found("isadoln", "Coast")
    coast.fight("third", "ilse / torvald")
    assert "is now third 2" in coast.campaigns.import_file(original.gm.export()).warnings[0]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 3, "Upgrade"),
        (["uuid"], "", "damaged"),
        (["editions", 0, "number"], 5, "a part of its rules is missing"),
        (["editions", 1, "given", "house_rules", "ours.rules"], "nonsense", "mistake"),
        (["calendar", 0, "hours"], -1, "runs backward"),
        (["settings", "currencies"], ["1,2"], "cannot be a currency"),
        (["characters", 0, "history", 1, "voids"], 7, "history of Ash is out of order"),
        (["characters", 1, "name"], "Ash", "already a character called Ash"),
        (["fights", 0, "entries", 0, "board", "round"], 9, "In the fight third: Entry 0 fails"),
    ],
)
def test_a_damaged_file_is_refused_and_nothing_of_it_is_kept(original, fights, path, value, cause):
    file = part = json.loads(original.gm.export())
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    campaigns = Campaigns(fights.database)
    with pytest.raises(Refusal, match=cause):
        campaigns.import_file(json.dumps(file))
    assert (campaigns.overview().data, fights.overview().data) == ({"campaigns": []}, {"fights": []})


def test_each_kind_of_export_is_known_for_what_it_is(original, fights):
    with pytest.raises(Refusal, match="Import it as a campaign"):
        import_fight(fights, original.gm.export())
    with pytest.raises(Refusal, match="not the export of a campaign"):
        Campaigns(fights.database).import_file(export_fight(original.fights, "third", "GM"))
