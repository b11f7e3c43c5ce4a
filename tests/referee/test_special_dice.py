"""Exploding, kept, counted and custom dice in real fights: reported, pasted, drawn from the chain and verified."""

import json
from dataclasses import replace
from random import Random

import pytest
import tug

from overseer.engine import Dice, Roll, Sum
from overseer.referee.reading.rolls import rolls_in
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, verify_export
from tests.playing import Bout

OX, YAK = "Name: Ox\nHeft 2", "Name: Yak\nHeft 9"


@pytest.fixture
def heaving(monkeypatch):
    """A tug of war in which Ox owes a roll of some dice + 2."""

    def heaving(notation, source="reported"):
        dice = replace(Dice.read(notation.removesuffix(" each")), each=notation.endswith(" each"))

        def pull(table, fight, puller):
            table.choose(puller, lambda: [tug.HEAVE(), tug.PASS()])
            table.say(tug.Heaved(puller.name, made := table.roll(puller, Roll("the heave", dice, heft=puller.heft))))
            return made.total

        monkeypatch.setattr(tug, "pull", pull)
        return Bout("tug", OX, YAK, dice=source).post("Ox: heave")

    return heaving


FUDGE = "1 reported on 4dF {1, -1, 0, 1}"
READ = {
    "4dF": {
        **dict.fromkeys(
            [
                *("rolled + - 0 +", "rolled +-0+", "rolled [+][-][ ][+]", "Roll: +, −, 0, +", "rolled + - 0 + + 2 = 3"),
                *("rolled 1 -1 0 1", "rolled +1 -1 0 +1", "rolled 1, -1, 0, +1", "rolled 1 -1 0 1 = 1"),
                *("4dF+2 (+, -, 0, +) = 3", "4df + 2 ⇒ (1, -1, 0, 1) + 2 = 3", "4dF: + - 0 +", "4dF:\n+ - 0 +"),
                *("rolled 4dF [+ - 0 +]", "` 3 ` ⟵ [+, -, 0, +] 4dF + 2", "+ - 0 +", "1 -1 0 1"),
            ],
            FUDGE,
        ),
        **dict.fromkeys(
            [
                "rolled -2",
                "rolled a −2",
                "-2",
                "4dF: -2",
                "4dF+2 = 0",
                "rolled -2 on 4dF",
                "rolled -2+2=0",
                "-2 on 4dF",
            ],
            "−2 reported on 4dF + 2",
        ),
        **dict.fromkeys(["rolled +2", "rolled 2", "+2", "rolled 4dF = 2"], "2 reported on 4dF + 2"),
        **dict.fromkeys(["rolled - - - -", "4dF (----)", "rolled -1 -1 -1 -1"], "−4 reported on 4dF {-1, -1, -1, -1}"),
        **dict.fromkeys(["- - 0 +", "4dF (-1, -1, 0, 1)", "rolled - - 0 +"], "−1 reported on 4dF {-1, -1, 0, 1}"),
        "rolled 1 +1 -1 1": "2 reported on 4dF {1, 1, -1, 1}",
        "rolled 0 0 0 0": "0 reported on 4dF {0, 0, 0, 0}",
        "rolled 1 1 0 -1": "1 reported on 4dF {1, 1, 0, -1}",
    },
    "3d6!": {
        **dict.fromkeys(
            [
                *("rolled 4 5 7", "rolled 4 5 6 1", "rolled 4+5+6+1", "3d6!+2 (4, 5, 6!, 1) = 18", "3d6!! [4, 5, 7]"),
                *("3d6e6 (4, 5, **6!**, **1**) + 2 = `18`", "3d6x: 4, 5, 6, 1 = 16", "rolling 3d6! (4+5+6+1) = 16"),
            ],
            "16 reported on 3d6! {4, 5, 7}",
        ),
        **dict.fromkeys(["rolled 16", "3d6!+2 = 18", "rolled 16 on 3d6!"], "16 reported on 3d6! + 2"),
        "3d6 ⇒ (4, 5, 1) = 10": "10 reported on 3d6! {4, 5, 1}",
        "3d6! 6 1 2 3": "12 reported on 3d6! {7, 2, 3}",
    },
    "1d6!": dict.fromkeys(["rolled 15", "rolled 6 6 3", "rolled 6+6+3", "1d6! (6!, 6!, 3)"], "15 reported on 1d6! + 2"),
    "5d10>=8": {
        **dict.fromkeys(
            [
                *("rolled 9 3 8 1 2", "5d10>=8 (9, 3, 8, 1, 2) = 2", "5d10 ⇒ (9, 3, 8, 1, 2) = 23"),
                *("5d10cs>7: 9, 3, 8, 1, 2 = 2", "rolling 5d10>8 (9+3+8+1+2) = 2 Successes"),
                "rolled 9 3 8 1 2, 2 successes",
            ],
            "2 reported on 5d10>=8 {9, 3, 8, 1, 2}",
        ),
        **dict.fromkeys(["rolled 2", "rolled 2 successes", "5d10>=8 = 2"], "2 reported on 5d10>=8 + 2"),
        "rolled 0": "0 reported on 5d10>=8 + 2",
    },
    "1d6>=5": {"rolled 6": "1 reported on 1d6>=5 {6}", "1d6 ⇒ 1": "0 reported on 1d6>=5 {1}"},
    "2d20kh1 each": {
        "2d20kh1 (~~16~~, 18) + 2 = `20`": "18 reported on 2d20kh1 + 2",
        "2d20 ⇒ (16, 18) = 34": "18 reported on 2d20kh1 {16, 18}",
    },
    "4d6kh3": {"4d6kh3 (3, 5, 2, ~~2~~) = `10`": "10 reported on 4d6kh3 {3, 5, 2}"},
    "2d{-2,0,3}": dict.fromkeys(["rolled 3 -2", "2d{-2,0,3} (3, -2)"], "1 reported on 2d{-2,0,3} {3, -2}"),
    "2d6 each": {"rolled 6+3": "9 reported on 2d6 {6, 3}"},
    "1d20": {"I rolled 15 on my d20!": "15 reported on 1d20", "rolled 17 on 1d20>=15": "17 reported on 1d20"},
}


@pytest.mark.parametrize(("dice", "post"), [(dice, post) for dice in READ for post in READ[dice]])
def test_a_throw_is_read_as_people_and_rollers_write_it(heaving, dice, post):
    assert f"Ox heaves: {READ[dice][post]}" in heaving(dice).post(post, posted_as="Ox").reply


@pytest.mark.parametrize(
    ("dice", "roll", "cause"),
    [
        ("4dF", "rolled 5", "shows -4 to 4"),
        ("4dF", "rolled + - 0", "made on 3dF"),
        ("4dF", "rolled 1 2 3 1", "shows -1, 0 or 1"),
        ("4dF", "4d3 (1, 1, 1, 1)", "made on 4d3"),
        ("4dF each", "rolled 2", "Give the face of each die"),
        ("4d6", "rolled + + + +", "made on 4dF"),
        ("1d20", "rolled +5", "what the dice showed"),
        ("1d20", "1d20! (20, 4)", "made on 1d20!"),
        ("1d6!", "rolled 6", "is thrown again"),
        ("1d6!", "rolled 6+2", "is thrown again"),
        ("3d6!", "3d8!: 4+5+6+1", "made on 3d8!"),
        ("3d6!", "rolled 6 2 3", "is thrown again"),
        ("3d6!", "rolled 5 2 3 4", "is thrown again"),
        ("3d6!", "3d6 = 14", "Give the face of each die"),
        ("3d6!", "3d6! = 14 (4)", "not clear"),
        ("2d6!!kh1", "rolled 6 5 2", "“rolled 8 5” or “rolled 11 2”"),
        ("5d10>=8", "5d10 = 5", "Give the face of each die"),
        ("5d10>=8", "5d10>8 = 2", "Give the face of each die"),
        ("5d10>=8", "5d10>=7 = 2", "made on 5d10>=7"),
        ("5d10>=8", "rolled 23", "0 to 5 successes"),
        ("1d6>=5", "rolled 1 success", "Give the face"),
        ("1d6>=5", "1d6>=5 = 1", "Give the face"),
        ("2d6", "rolled 2 successes", "Give the face"),
        ("4d6kh3", "rolled 3 5 2", "cannot show those faces"),
        ("2d{0,2}", "rolled 3", "cannot come to 3"),
    ],
)
def test_a_throw_that_could_be_misread_is_refused(heaving, dice, roll, cause):
    assert cause in heaving(dice).refusal(f"Ox: {roll}")


@pytest.mark.parametrize("dice", ["4dF", "3d2!", "5d10>=8", "1d6>=5", "3d4!!kh2", "3d4>=5!!", "2d{-2,0,3} each"])
@pytest.mark.parametrize("rules_version", [0, 1])
def test_the_chains_dice_verify_with_or_without_the_rules(heaving, dice, rules_version):
    bout = heaving(dice, "own").post("Yak: heave")
    export = json.loads(export_fight(bout.fights, bout.name))
    export["entries"][0]["rules_version"] = rules_version
    assert verify_export(json.dumps(export)).data["rules_replayed"] == bool(rules_version)
    (pull,) = (line["terms"]["pull"] for line in export["entries"][-2]["log"] if line["kind"] == "Heaved")
    pull.update(text=str(int(pull["text"]) + 1), working=pull["working"].replace("} +", ", 1} +").replace("+ 2", "+ 3"))
    with pytest.raises(Refusal, match="fails: its log"):
        verify_export(json.dumps(export))


def margins_and_memories(table, fight, puller):
    table.choose(puller, lambda: [tug.HEAVE(), tug.PASS()])
    first, second = (table.roll(puller, Roll("the heave", Dice.read("4dF"), heft=puller.heft)) for _ in range(2))
    doubled = Sum.worked_out(2 * first.total, f"for 2 × ({first.working})", first)
    for made in (
        second,
        -first,
        Sum("", **{"": 3}) - first + Sum("", **{"": -1}),
        doubled + Sum("", **{"": 4}),
        second,
    ):
        table.say(tug.Heaved(puller.name, made))
    return 1


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ("− −2 reported", "− 2 reported"), ("{-1, -1, 0, 0}", "{-1, 0, -1, 0}"), (") + 4", ") + 5")],
)
def test_rules_that_are_not_at_hand_may_tell_a_throw_again_and_out_of_order(monkeypatch, old, new):
    monkeypatch.setattr(tug, "pull", margins_and_memories)
    bout = Bout("tug", OX, YAK).post("Ox: heave, rolled - - 0 0").post("Ox: rolled 3")
    assert "3 − −2 reported on 4dF {-1, -1, 0, 0} − 2 heft − 1 = 2" in bout.reply
    export = json.loads(export_fight(bout.fights, bout.name))
    export["setup"]["game"] = "unheard-of"
    text = json.dumps(export, ensure_ascii=False).replace(old, new)
    if old:
        with pytest.raises(Refusal, match="fails: its log"):
            verify_export(text)
    else:
        assert verify_export(text).data["verified"]


WAYS = ["rolled {spaced}", "rolled {commas}", "{dice}+2 ({commas}) = {all}", "{dice}: {commas} = {total}"]
WAYS += ["rolled {total}", "rolled {total} on {dice}", "{dice}+2 = {all}", "rolled {spaced} + 2", "rolled {summed}"]


@pytest.mark.parametrize("notation", ["4dF", "2dF", "1d4!", "3d4!", "3d4!!kh2", "4d6>=5", "3d4>=3!!", "3d{-2,0,1,3}"])
def test_no_throw_is_misread_or_changed_by_being_said_back(notation):
    dice, rng = Dice.read(notation), Random(1)
    roll, taken = Roll("the heave", dice, heft=2), 0
    for way in WAYS * 30:
        faces = [rng.choice(dice.faces) for _ in range(50)]
        left = iter(faces)
        total = dice.total(dice.thrown(left.__next__))
        shown = list(map(str, faces[: len(faces) - len(list(left))]))
        lists = {"spaced": " ".join(shown), "commas": ", ".join(shown), "summed": "+".join(shown).replace("+-", "-")}
        typed = way.format(dice=dice, total=total, all=total + 2, **lists)
        for _ in range(2):
            found = next(rolls_in(typed, lambda _: False), None)
            if not found or found.fault or found.doubtful or found.reports[0].fault(roll, dice):
                break
            assert dice.total(found.reports[0].readings(roll, dice)[0].faces) == total, typed
            typed, taken = str(found.reports[0]), taken + 1
    assert taken > 1.5 * 30 * len(WAYS)


@pytest.mark.parametrize("again_on", [1, 6])
@pytest.mark.stakes
def test_rules_that_roll_again_and_again_hang_nothing(monkeypatch, again_on):
    def pull(table, fight, puller):
        table.choose(puller, lambda: [tug.HEAVE(), tug.PASS()])
        while table.roll(puller, Roll("the heave", Dice(1, 6))).reaches(again_on, again_on):
            pass
        return 1

    monkeypatch.setattr(tug, "pull", pull)
    bout = Bout("tug", OX, YAK).post("I heave.", posted_as="Ox").post(f"Ox: rolled {again_on}").post("Ox: rolled 3")
    assert (bout.waiting.fighter, bout.waiting.kind, vars(bout.waiting).get("stakes")) == ("Yak", "choice", None)
