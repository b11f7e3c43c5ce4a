import base64
import json

import pytest

from overseer.dice import chain
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from tests.fighters import ASH, BIRCH, duel
from tests.playing import Bout, text_of


@pytest.fixture(scope="module")
def played():
    bout = duel(dice="own").post("Ash: cut walnut", "Birch: always dodge, escape when hp below 3")
    bout.post("Ash lunjes.\nAsh: attack").post("Birch: attack").undo("a misclick", fresh_dice=True)
    return bout.post("GM: heal Birch 5 because of a potion").post("Birch: attack", "Ash: take it")


def exported(bout, viewer=""):
    return json.loads(export_fight(bout.fights, bout.name, viewer))


def first_roll(export, entry=3):
    return next(made for made in export["entries"][entry]["inputs"] if made["input"] == "thrown")


def test_verify_checks_every_die_and_lists_what_was_done_by_hand(played):
    export = exported(played)
    found = verify_export(json.dumps(export), export["entries"][0]["anchors"][0].upper())
    assert (found.data["dice_checked"], found.data["rules_replayed"]) == (4, True)
    report = text_of(found.document)
    for fact in ("Entry 5 undoes 4, with fresh dice: “a misclick”", "because of a potion", "Ash cut with “walnut”"):
        assert fact in report


def test_verify_lists_reported_rolls():
    bout = duel().post("Ash: attack, rolled 7")
    assert verify_export(export_fight(bout.fights, bout.name)).data["reported_rolls"] == [
        "Entry 2: Ash reported 7 on 1d20."
    ]


def test_the_public_export_holds_no_secret(played):
    public, secret = export_fight(played.fights, played.name), exported(played, "GM")["setup"]["secret"]
    root = base64.b64decode(secret)
    for private in (secret, root.hex(), chain.link(root, 5).hex(), "below 3"):
        assert private not in public
    assert chain.link(root, 4).hex() in public


def change_a_die(export):
    first_roll(export)["faces"][0] = first_roll(export)["faces"][0] % 20 + 1


def change_a_sum(export):
    terms = next(line for line in export["entries"][3]["log"] if line["kind"] == "Attacked")["terms"]
    next(term for term in terms.values() if term.get("working"))["text"] = "99"


@pytest.mark.parametrize(
    ("tamper", "alarm"),
    [
        (change_a_die, "Entry 3 fails: roll 1, Ash's 1d20, shows"),
        (change_a_sum, "Entry 3 fails: its log"),
        (lambda export: first_roll(export).update(link="00" * 32), "Entry 3 fails: link 1 is not on the chain"),
        (lambda export: first_roll(export).update(link=""), "Entry 3 fails: Ash's 1d20 has no link"),
        (lambda export: first_roll(export).update(number=2), "Entry 3 fails: it uses link 2"),
        (lambda export: export["entries"][5].pop("fresh_dice"), "Entry 7 fails: it uses link 4"),
        (lambda export: export["entries"].pop(4), "Entry 4 fails: it is numbered 5"),
        (lambda export: export["entries"][6]["board"]["scores"][0].update(hp=1), "Entry 6 fails: its score sheet"),
        (lambda export: export["entries"][6]["inputs"][0].update(fighter="Zed"), "Entry 6 fails: its log"),
        (lambda export: export["entries"][0]["inputs"][0]["state"].update(weapon=9), "Entry 0 fails: Ash's numbers"),
        (
            lambda export: export["entries"][6].update(cuts=[{"player": "Birch", "word": "x", "first": 1}]),
            "Entry 6 fails",
        ),
        (lambda export: export.update(version=3), "format 3"),
        (lambda export: export.pop("setup"), "damaged"),
        (lambda export: export["setup"].update(deadline=10**15), "damaged"),
        (lambda export: export.update(entries=[]), "no entries"),
    ],
)
def test_tampering_is_named(played, tamper, alarm):
    export = exported(played)
    tamper(export)
    with pytest.raises(Refusal, match=alarm):
        verify_export(json.dumps(export))


@pytest.mark.parametrize(
    "copied",
    [
        "{0}{1}.",
        "{0}{1}[/i]",
        "[b]{0}[/b]\n[b]{1}[/b]",
        "Keep this anchor, to check the dice from roll 1 on: {0}{1}",
        "Anchor 1 {0}{1} a",
        "{0}\r\n{1}\r\n",
        "> _{0}\n> {1}_",
        "“{0}\u200b{1}”",
    ],
)
def test_an_anchor_may_come_with_what_stood_round_it(played, copied):
    export = exported(played)
    anchor = export["entries"][0]["anchors"][0]
    assert verify_export(json.dumps(export), copied.format(anchor[:41], anchor[41:])).data["anchor_checked"]
    with pytest.raises(Refusal, match="not the same dice"):
        verify_export(json.dumps(export), copied.format(anchor[:41], "0" * 23))


def test_what_is_no_anchor_is_called_so_and_casts_no_doubt_on_the_dice(played):
    export = exported(played)
    anchor = export["entries"][0]["anchors"][0]
    for kept in (anchor[:-1], f"{anchor}0", f"0{anchor}", f"{anchor[:-1]}g", "the anchor", " "):
        with pytest.raises(Refusal, match="not an anchor"):
            verify_export(json.dumps(export), kept)
    with pytest.raises(Refusal, match="a link or a later anchor, from entry 3"):
        verify_export(json.dumps(export), first_roll(export)["link"])


def test_with_a_hidden_fighter_only_the_dice_are_checked():
    bout = Bout("isadoln", ASH, f"{BIRCH}\nHidden: yes\nTactic: plain", dice="own").post("Ash: attack")
    found = verify_export(export_fight(bout.fights, bout.name))
    assert (found.data["dice_checked"], found.data["dice_withheld"]) == (2, 1)
    assert "not replayed, because the numbers of Birch are hidden" in text_of(found.document)
    assert verify_export(export_fight(bout.fights, bout.name, "GM")).data["rules_replayed"]


def test_a_spent_chain_gets_a_new_anchor_that_verifies(monkeypatch):
    monkeypatch.setattr(chain, "LENGTH", 2)
    bout = duel(dice="own")
    assert "check the dice from roll 3 on" in bout.post("Ash: attack with luck").reply
    bout.post("Birch: dodge with luck, attack")
    assert verify_export(export_fight(bout.fights, bout.name)).data["dice_checked"] == 5


def test_the_game_masters_export_moves_a_live_fight(fights):
    bout = duel(dice="own").post("Birch: always dodge, cut pear").post("Ash: attack", key="p1")
    import_fight(fights, export_fight(bout.fights, bout.name, "GM"))
    assert text_of(fights.post(bout.name, "Birch: attack").document) == bout.post("Birch: attack").reply
    assert text_of(fights.undo(bout.name, "a slip").document) == bout.undo().reply
    with pytest.raises(Refusal, match="already here"):
        import_fight(fights, export_fight(bout.fights, bout.name, "GM"), "another name")


def test_a_public_or_damaged_export_cannot_be_imported(played, fights):
    with pytest.raises(Refusal, match="verified but not played on"):
        import_fight(fights, export_fight(played.fights, played.name))
    for damage in (lambda state: state["seats"].pop("Ash"), lambda state: state["position"].update(state={})):
        export = exported(played, "GM")
        damage(export["states"][-1])
        with pytest.raises(Refusal, match="damaged"):
            import_fight(fights, json.dumps(export))
