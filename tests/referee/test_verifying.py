"""What `verify` takes for a fact, and what for mere wording."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import tug

from overseer.engine import Event, Passed
from overseer.referee.record.log import line_of
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from tests.fighters import ASH, BIRCH, CEDAR, brawler, duel
from tests.playing import Bout, text_of

OGRE = "Name: Ogre\nHidden: yes\nSTR 4, CON 6"
RELEASED = Path(__file__).parents[1] / "release" / "format-1" / "one-blow.json"
BLANKS = {"attacker": 1, "target": 2, "blow": 3, "roll": 2, "needed": 3, "health": 4}
"""Where each of the release's blanks comes in its line. A rulebook's are only numbered."""


def exported(bout, viewer=""):
    return json.loads(export_fight(bout.fights, bout.name, viewer))


def verified(export):
    return verify_export(json.dumps(export))


def lines(export, kind):
    return [line for entry in export["entries"] for line in entry.get("log", ()) if line["kind"] == kind]


def numbered(blank):
    return f"blank{BLANKS[blank[0]]}"


def changed(export, kind, path, old, new):
    """The export, with text replaced in the first line of that kind: in its `wording`, say, or `blow.text`."""
    line = lines(export, kind)[0]
    if "blank1" in line["terms"]:
        path, old, new = (re.sub(r"^\w+(?=\.)|(?<={)\w+", numbered, text) for text in (path, old, new))
    term, _, part = path.rpartition(".")
    holder = line["terms"][term] if term else line
    assert old in holder[part]
    holder[part] = holder[part].replace(old, new)
    return export


@cache
def fought():
    bout = duel().post("GM: ruling armor=threshold", "GM: heal Ash 2 because of 1 potion")
    bout.post("Ash: attack, rolled 20", "Birch: dodge, rolled 1").post("GM: set Birch hp 0")
    return export_fight(bout.fights, bout.name, "GM")


@pytest.fixture
def export():
    return json.loads(fought())


@pytest.fixture(params=["today's", "the release's"])
def either_export(request):
    """The release told the same blow with other blanks."""
    return json.loads(fought() if request.param == "today's" else RELEASED.read_text("utf-8"))


@pytest.mark.parametrize(
    "change",
    [
        ("StatusChanged", "status.text", "is down", "falls"),
        ("Attacked", "blow.working", " + ", " plus "),
        ("Attacked", "blow.working", "STR", "strength"),
        ("FailedToDodge", "wording", "outside", "beyond"),
        ("Hit", "health.text", " HP", " hit points"),
    ],
)
def test_other_words_verify_and_import_and_are_pointed_out(either_export, fights, change):
    export = either_export
    assert verified(export).data["reworded"] == []
    found = verified(changed(export, *change))
    (example,) = found.data["reworded"]
    assert found.data["rules_replayed"]
    assert example in text_of(found.document)
    import_fight(fights, json.dumps(export))


def test_other_words_may_have_the_blanks_in_another_order(export):
    changed(export, "Attacked", "wording", "{attacker} attacks {target}", "{target} is set upon by {attacker}")
    assert len(verified(export).data["reworded"]) == 1


@pytest.mark.parametrize(
    "change",
    [
        ("Attacked", "attacker.text", "Ash", "Birch"),
        ("Attacked", "attacker.text", "Ash", "Zed"),
        ("Attacked", "blow.text", "29", "28"),
        ("Attacked", "blow.text", "29", "-29"),
        ("Attacked", "blow.working", "+ 5", "+ 6"),
        ("Attacked", "blow.working", "+ 5", "− 5"),
        ("Attacked", "blow.working", "+ 5", "minus 5"),
        ("Attacked", "blow.working", "1d20", "1d30"),
        ("Attacked", "wording", "{blow}", "99"),
        ("Attacked", "wording", "{blow}", "{blow}, doubled to 58"),
        ("Attacked", "wording", "attacks {target}", "strikes Ash"),
        ("Attacked", "wording", "{attacker} attacks {target}", "{target} attacks {attacker}"),
        ("RoundOpened", "wording", "{number}", "{number}{number}"),
        ("Hit", "health.text", "/", "/1"),
        ("FailedToDodge", "kind", "FailedToDodge", "Dodged"),
        ("FailedToDodge", "wording", "fails to dodge: {roll}, outside", "dodges: {roll}, inside"),
        ("StatusChanged", "status.text", "is down", "is dead"),
        ("StatusChanged", "status.text", "is down", "drops dead"),
        ("StatusChanged", "status.text", "is down", "gets away"),
        ("StatusChanged", "wording", "{status}", "is dead"),
        ("Edited", "what.text", "threshold", "wears"),
    ],
)
def test_another_fact_fails(either_export, change):
    with pytest.raises(Refusal, match="fails: its log is not what the rules make"):
        verified(changed(either_export, *change))


def test_another_choice_fails(export):
    lines(export, "Edited")[1]["terms"]["what"]["text"] = "damages Ash"
    bout = Bout("kowsauni", brawler("Ox", speed=2, dice=4), brawler("Yak")).post("Ox: rolled 7, offence")
    for tampered in (export, changed(exported(bout), "Declared", "wording", "offence", "defence")):
        with pytest.raises(Refusal, match="its log"):
            verified(tampered)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda board: board["scores"][1].update(status="dead"),
        lambda board: board["scores"][0]["numbers"].update(armor=9),
        lambda board: board["scores"][0]["numbers"].pop("armor"),
        lambda board: board["scores"][0].update(marks=["luck used"]),
        lambda board: board["scores"].pop(),
        lambda board: board["rulings"].update(lethal="no"),
        lambda board: board.update(turn_so_far=[{"kind": "Passed", "wording": "Ash passes.", "terms": {}}]),
    ],
)
def test_another_fact_on_the_score_sheet_fails(export, tamper):
    tamper(export["entries"][-1]["board"])
    with pytest.raises(Refusal, match="its score sheet"):
        verified(export)


def test_a_number_that_a_game_has_gained_is_not_missed(export):
    for entry in export["entries"]:
        entry["board"]["columns"].pop("armor")
        for score in entry["board"]["scores"]:
            score["numbers"].pop("armor")
    assert verified(export).data["rules_replayed"]


@pytest.mark.parametrize("kept_as_read", [True, False], ids=["format 2", "format 1"])
@pytest.mark.parametrize(
    ("text", "difference"),
    [(ASH.replace("Sword 4", "Sword 2"), "weapon 4 where the sheet gives 2"), ("Name: Ash\nSTR 50", "be refused")],
)
def test_a_sheet_that_is_read_otherwise_heads_the_report_and_does_not_fail(
    export, fights, kept_as_read, text, difference
):
    join = export["entries"][0]["inputs"][0]
    join["sheet"] = text
    if not kept_as_read:
        del join["as_read"]
    found = verified(export)
    (warning,) = found.data["warnings"]
    heading, _, rest = text_of(found.document).partition("Warning:")
    assert found.data["rules_replayed"]
    assert "except for 1 sheet" in heading
    assert difference in warning
    assert "tampered with" in rest.partition("Anchor:")[0]
    assert import_fight(fights, json.dumps(export)).warnings == [warning]


def test_a_fighter_who_was_given_better_numbers_never_passes_in_silence():
    export = exported(duel())
    join = export["entries"][0]["inputs"][0]
    join["state"]["weapon"] = 9
    for entry in export["entries"]:
        entry["board"]["scores"][0]["numbers"]["weapon"] = 9
    with pytest.raises(Refusal, match="Ash's numbers do not follow from the sheet"):
        verified(export)
    del join["as_read"]
    assert "weapon 9 where the sheet gives 4" in verified(export).data["warnings"][0]


@cache
def against_a_hidden_fighter():
    bout = Bout("kowsauni", brawler("Ox", speed=2, dice=4), brawler("Ogre", power=1, more="Hidden: yes\nTactic: plain"))
    bout.post("Ox: rolled 7, defence, pass").post("Ox: rolled 12, defence, pass, rolled 3")
    return export_fight(bout.fights, bout.name)


def roll_shown(line, face, total):
    line["terms"]["blank2"].update(text=str(total), working=f"{face} reported on 1d12")


@pytest.mark.parametrize(
    ("place", "face", "total"),
    [(0, 12, 7), (0, 7, 12), (0, 12, 12), (1, 7, 7), (1, 3, 3), (2, 12, 12), (2, 7, 7)],
)
def test_logged_dice_must_be_those_thrown_though_a_fighter_is_hidden(place, face, total):
    export = json.loads(against_a_hidden_fighter())
    assert not verified(export).data["rules_replayed"]
    roll_shown(lines(export, "RolledCombatDice")[place], face, total)
    with pytest.raises(Refusal, match="fails: its log"):
        verified(export)


def test_a_false_roll_cannot_be_passed_off_as_words_a_remark_or_a_reminder():
    def as_words(export):
        lines(export, "RolledCombatDice")[0]["terms"]["blank2"] = {"text": "12 on 1d12"}

    def as_a_remark(export):
        roll_shown(line := lines(export, "RolledCombatDice")[0], 12, 12)
        line["remark"] = True

    def as_a_reminder(export):
        roll_shown(export["entries"][-1]["board"]["turn_so_far"][-1], 9, 9)

    for tamper in (as_words, as_a_remark, as_a_reminder):
        tamper(export := json.loads(against_a_hidden_fighter()))
        with pytest.raises(Refusal, match="fails"):
            verified(export)


def test_one_roll_may_be_told_against_each_of_several_targets():
    catalogue = '[powers."Quake + 1"]\nkind = "physical"\ncost = 1\nprice = 1\ndamage = "1d6 + 2"\ntarget = "foes"'
    foes = [brawler("Yak"), brawler("Ogre", more="Hidden: yes"), brawler("Elk")]
    bout = Bout("kowsauni", brawler("Ox", speed=9, more="Powers: Quake + 1"), foes, catalogue=catalogue)
    export = exported(bout.post("Yak: rolled 3", "Ogre: rolled 2", "Elk: rolled 1", "Ox: use Quake + 1, rolled 4"))
    assert json.dumps(lines(export, "Attacked")).count("4 reported on 1d6") == 2
    assert verified(export).data["verified"]


@pytest.mark.parametrize(
    "excuse",
    [
        lambda export: export.update(withheld=["Birch"]),
        lambda export: export.update(withheld=["Nobody"]),
        lambda export: export["entries"][0].update(rules_version=0),
        lambda export: export["setup"].update(game="unheard-of"),
    ],
)
def test_no_excuse_for_leaving_out_the_rules_covers_a_changed_die(export, excuse):
    excuse(changed(changed(export, "Attacked", "blow.working", "20 r", "19 r"), "Attacked", "blow.text", "29", "28"))
    with pytest.raises(Refusal, match="fails: its log"):
        verified(export)


def test_only_a_fighter_who_joined_as_hidden_can_be_withheld():
    export = exported(duel(dice="own").post("Ash: attack")) | {"withheld": ["Ash"]}
    with pytest.raises(Refusal, match="withholds Ash, who never joined as hidden"):
        verified(export)
    roll = export["entries"][2]["inputs"][-1]
    export["entries"][2]["inputs"][-1] = {key: roll[key] for key in ("fighter", "number", "link")} | {
        "input": "withheld"
    }
    with pytest.raises(Refusal, match="of Ash, who is not hidden"):
        verified(export)


@pytest.mark.parametrize("newcomer", [CEDAR, CEDAR.replace("Cedar", "Ogre")])
def test_the_rules_are_replayed_once_a_hidden_fighters_joining_is_undone(newcomer):
    bout = duel(dice="own").join(OGRE, 2).post("Ash: attack Ogre").undo().undo()
    bout.post("GM: heal Ash 1 because Ogre had 60").join(newcomer, 2).post("Ash: attack Birch")
    export = exported(bout)
    found = verified(export)
    assert (found.data["rules_replayed"], found.data["warnings"]) == (True, [])
    assert "except in 3 of the undone entries" in text_of(found.document)
    assert "CON 6" not in json.dumps(export["entries"][:6])
    export["entries"][-1]["board"]["scores"][1]["hp"] -= 1
    with pytest.raises(Refusal, match="its score sheet"):
        verified(export)


def test_a_sheet_that_needs_the_withheld_catalogue_is_listed_and_not_suspected():
    catalogue = '[powers."Quake"]\nkind = "physical"\ncost = 1\nprice = 1\ndamage = "1d6"'
    bout = Bout("kowsauni", brawler("Ox", more="Powers: Quake"), brawler("Yak"), catalogue=catalogue)
    bout.join(brawler("Ogre", more="Hidden: yes"), 2).undo()
    found = verified(exported(bout))
    (unchecked,) = found.data["sheets_unchecked"]
    assert unchecked.startswith("Entry 0, Ox: ")
    assert "“Quake” is not in the catalogue" in unchecked
    report = text_of(found.document)
    assert "taken on trust" in report
    assert "replayed from the fighters as they were stored" in report
    assert found.data["warnings"] == verified(exported(bout, "GM")).data["sheets_unchecked"] == []


def test_what_came_before_a_hidden_fighter_is_replayed():
    export = exported(Bout("isadoln", ASH, BIRCH).post("GM: damage Ash 3").join(OGRE, 2))
    assert not verified(export).data["rules_replayed"]
    with pytest.raises(Refusal, match="Entry 1 fails: its log"):
        verified(changed(export, "Edited", "figure.text", "3", "4"))


def test_an_events_kind_is_its_name_unless_it_gives_its_own():
    class Sidestepped(Passed):
        pass

    class Renamed(Event):
        __kind__ = "Burnt"
        wording = "{kind} damage."
        kind: str

    assert Sidestepped.__kind__ == "Sidestepped"
    assert (line_of(Renamed("Fire")).kind, line_of(Renamed("Fire")).terms["kind"].text) == ("Burnt", "Fire")


@pytest.mark.parametrize("kind", ["Story", "Understood", "Revealed"])
def test_a_games_event_is_not_taken_for_the_remark_of_that_name(monkeypatch, kind):
    monkeypatch.setattr(tug.Heaved, "__kind__", kind)
    bout = Bout("tug", "Name: Ox\nHeft 3", "Name: Yak\nHeft 4").post("Ox: heave, rolled 5")
    assert "\nOx heaves: 5 " in bout.reply
    assert verified(exported(bout)).data["edits"] == []
