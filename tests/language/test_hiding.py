"""Numbers are planted on a hidden fighter's sheet. However a rulebook tells of them, players must not see them."""

import re

import msgspec
import pytest

from tests.playing import Bout, text_of

OGRE = "Name: Ogre\nHidden: yes\nNPC: yes\nWit 7919\nHP 5003\nRank: grandee\nBody: d997\nPack: Charm x4001"
HERO = "Name: Hero\nWit 2\nHP 50\nRank: novice\nBody: d6"
RULES = """game Secrets
stat Wit
stat HP
stat Rank, "novice" or "grandee"
stat Body, dice
stat Pack, a list of items
pool Mana, up to Wit - 1912
note Seen
number Guile = Wit
kind item, counted
    Worth: Wit
item Charm
status Dazed
table Same
    0 to 100: 1
    101 or more: 7919
rule Echo(number) = number
action "look" at a foe
"""
# Each is written about the hidden fighter, `them`, who is first the target and then the one who acts.
TELLINGS = [
    "say \"{them's Wit} {them's Mana} {them's Health} {them's Max Health} {them's Max Mana} {them's Guile}\"",
    "say \"{them's Rank} {them's Body} {sides(them's Body)} {them's Charm + 0} {them's Charm's Worth}\"",
    "say \"{them's Wit * 1} {2 * them's Wit / 2} {max(them's Wit, 3)} {abs(-them's Wit)} {100% of them's Wit}\"",
    "say \"{Same(them's Wit)} {Echo(them's Wit)} {highest(fighter's Wit for each fighter)}\"",
    "say \"{them's Wit if yes otherwise 1} {total(fighter's Wit for each fighter where fighter is them)}\"",
    "let rank = them's Rank\nsay \"{rank} {first(each fighter where fighter is them)'s Body}\"",
    "let blow = them's Body\nif 1d4 > them's Wit\n    stop",
    'let copy = 0\nadd them\'s Wit to copy\nsay "{copy}"',
    "for each fighter\n    set fighter's Seen to them's Wit\n    say \"{fighter's Seen}\"",
    "let roll = 1d6 + them's Wit\nif roll > them's Wit\n    stop",
    "if 1d20 > them's Wit\n    stop",
    "take 1 from them's Mana\nadd 1 to them's Mana\ntake 1 from them's Charm\nadd 1 to them's Charm",
    "set them's Wit to 3\nset them's Wit to them's Seen + 7900 + 19",
    "change them's Wit by them's Mana for them's Wit rounds\ngive them Dazed for them's Mana turns",
    "damage them by 1\nheal them by them's Wit\nadd them's Wit to them's Dazed",
    'ask the game master "Is {them\'s Wit} enough?"\n    "enough"\n    "too little"',
]


def seen_by_players(bout):
    documents = [bout.result.document, bout.fights.show(bout.name, log=True).document]
    data = [bout.result.data, bout.seen_by(log=True), bout.seen_by("Hero", log=True)]
    return "\n".join([*map(text_of, documents), *(msgspec.json.encode(each).decode() for each in data)])


def planted_in(text):
    without_ids = re.sub(r"[0-9a-f]{8}(?:-[0-9a-f]+){4}|\d\d:\d\d:[\d.]+", "", text)
    return re.findall(r"\b(?:7919|6007|5003|4001|1?d?997|grandee)\b", without_ids)


@pytest.mark.parametrize("telling", TELLINGS, ids=range(len(TELLINGS)))
@pytest.mark.parametrize("them", ["target", "me"])
def test_no_telling_gives_a_hidden_number_away(telling, them):
    lines = "".join(f"    {line}\n" for line in f"let them = {them}\n{telling}".splitlines())
    sides = (HERO, OGRE) if them == "target" else (OGRE, HERO)
    bout = Bout(RULES + lines, *sides, dice="own").post(f"{'Hero' if them == 'target' else 'Ogre'}: look")
    assert not planted_in(seen_by_players(bout))
    assert planted_in(str(bout.seen_by("GM", log=True)["log"][1:])), "The game master is told what players are not."


def test_a_reason_does_not_give_the_targets_number_away():
    rules = RULES + "    require Wit > target's Wit, or \"You have {Wit}, and need over {target's Wit}.\"\n"
    bout = Bout(rules + 'action "wait"', HERO, OGRE)
    assert "You have 2, and need over ?." in bout.refusal("Hero: look at Ogre")


def test_a_visible_fighters_working_is_shown_beside_a_hidden_one():
    bout = Bout(RULES + "    damage target by 1d6 + Wit\n", HERO, OGRE).post("Hero: look at Ogre, rolled 4")
    assert "Hero hits Ogre for 4 reported on 1d6 + 2 Wit = 6 damage. Ogre: scratched." in bout.reply


def test_a_cost_does_not_give_the_targets_number_away():
    bout = Bout(RULES.replace("at a foe", "at a foe, costs target's Wit HP") + 'action "wait"', HERO, OGRE)
    assert "It costs more HP, and Hero has 50." in bout.refusal("Hero: look at Ogre")


def test_stakes_that_rest_on_a_hidden_bystanders_number_are_withheld():
    rules = RULES + "    damage target by highest(foe's Wit for each foe) / 1000\n"
    rules += 'action "jab" a foe\n    damage target by 1\n'
    stakes = Bout(rules, HERO, [OGRE, HERO.replace("Hero", "Imp")]).seen_by()["waiting"][0]["stakes"]
    assert list(stakes) == ["jab Imp"]


@pytest.mark.parametrize(
    "fall", ["count(each ally) < Wit", "Losing", "first(each foe)'s Seen + Wit > 2", "Ward is beaten and Wit > 1"]
)
def test_whether_an_option_has_figures_does_not_tell_that_a_hidden_bystander_would_fall(fall):
    rules = RULES + f'beaten when Rank is "grandee" and {fall}\n'
    rules += "note Ward, from nobody\nwhen the fight starts\n    set Ward to first(each other ally)\n"
    rules += 'rule Losing = count(each ally) < Wit\naction "jab" a foe\n    add 1 to Seen\n    damage target by 99\n'

    def stakes(wit):
        ogre = OGRE.replace("7919", str(wit))
        return Bout(rules, HERO, [ogre, HERO.replace("Hero", "Imp")]).seen_by()["waiting"][0].get("stakes")

    assert stakes(2) == stakes(1)


def test_a_hidden_bystander_who_falls_by_their_own_numbers_leaves_the_figures_alone():
    rules = RULES + 'beaten when Seen > Guile\naction "jab" a foe\n    damage target by 1\n'
    assert "jab Imp" in Bout(rules, HERO, [OGRE, HERO.replace("Hero", "Imp")]).seen_by()["waiting"][0]["stakes"]
