"""Each recipe is read from the cookbook, and played in a refereed fight."""

import re

import pytest

from overseer import api
from overseer.refusal import Refusal
from overseer.service.fights.exchange import verify_export
from overseer.service.rulebooks import Rules
from tests.language.rulebooks import DOCS

_, *_SECTIONS = (DOCS / "cookbook.md").read_text("utf-8").split("\n## ")
RECIPES = {
    section.partition("\n")[0].lower(): dict(re.findall(r"### (.*?)\n.*?```rules\n(.*?)```", section, re.DOTALL))
    for section in _SECTIONS
}


class Cooked:
    """A fight under some recipes, in which each number that is posted is a reported roll."""

    def __init__(self, game, titles, *sides):
        house_rules = [RECIPES[game][title] for title in titles]
        self.fight = api.new_fight(game, *sides, dice="reported", house_rules=house_rules)
        assert not self.fight.warnings

    def play(self, *posts):
        for post in posts:
            self.reply = self.fight.post(f"{self.up}: rolled {post}" if isinstance(post, int) else post)
        return self

    def __getitem__(self, name):
        return self.fight.standings().fighters[name]

    @property
    def up(self):
        return self.fight.standings().waiting[0].fighter

    @property
    def options(self):
        return self.fight.standings().waiting[0].options


def hero(name, speed, more=""):
    """With no Combat Dice, a basic attack between two of these deals 4."""
    return f"Name: {name}\nPhysical Power 6, Defense 2, Mental Power 4, Life 4, Equip 1, Speed {speed}\n{more}"


def kowsauni(title, bought, *, ally=False, second_foe=False):
    ours, theirs = [hero("Ash", 5, bought), *[hero("Cy", 3)] * ally], [hero("Bo", 4), *[hero("Di", 2)] * second_foe]
    return Cooked("kowsauni", [title], ours, theirs).play("GM: set Ash ap 5; set Ash mp 5")


def warrior(name, more):
    return f"Name: {name}\nSTR 14, CON 14, AGI 14, QUI 14, REA 14, PRE 10, SD 14, INT 10\n{more}"


def corps(title, first, second="Weapon: Longsword"):
    """Ash wins the initiative."""
    return Cooked("corps", [title], [warrior("Ash", first)], [warrior("Bo", second)]).play(24, 2)


def isadoln(title, technique):
    sheet = "Name: {}\nSTR 6, CON 4\nWeapon: Axe 5\n{}"
    sides = [sheet.format("Ash", f"Techniques: {technique}")], [sheet.format("Bo", "Armor: Hides 10")]
    return Cooked("isadoln", ["Techniques", title], *sides).play("Bo: fight")


@pytest.mark.parametrize("game", RECIPES)
def test_all_of_a_games_recipes_go_in_one_file(game):
    assert Rules(game, house_rules=[("", "\n".join(RECIPES[game].values()))]).examined() == []


def test_a_counter_attack():
    fight = kowsauni("A counter-attack", "Abilities: Riposte").play("Ash: pass", "Bo: attack Ash")
    assert (fight["Ash"].hp, fight["Bo"].hp) == (36, 37)


def test_a_summon():
    fight = kowsauni("A summon", "Powers: Call Wolf").play("Ash: use Call Wolf", "Bo: pass")
    fight.play(3, "Wolf: offence, attack Bo")
    assert (fight["Wolf"].side, fight["Wolf"].hp, fight["Bo"].hp) == (1, 20, 33)
    assert fight.options == ("attack Bo", "pass")
    assert verify_export(fight.fight.export()).data["rules_replayed"]


def test_damage_over_time():
    fight = kowsauni("Damage over time", "Powers: Ignite").play("Ash: use Ignite on Bo")
    for burn in (1, 2, 4):
        fight.play(burn, "Bo: pass", "Ash: pass")
    assert (fight["Bo"].hp, fight.options) == (33, ("attack Ash", "pass"))


def test_life_drain():
    fight = kowsauni("Life drain", "Abilities: Vampiric").play("GM: damage Ash 10", "Ash: attack Bo")
    assert (fight["Ash"].hp, fight["Bo"].hp) == (32, 36)


def test_a_shield_for_an_ally():
    fight = kowsauni("A shield for an ally", "Powers: Barrier", ally=True)
    fight.play("Ash: use Barrier on Cy", "GM: set Bo physical_power 0", "Bo: attack Cy", "Cy: pass", "Ash: pass")
    fight.play("GM: set Bo physical_power 13", "Bo: attack Cy")
    assert fight["Cy"].hp == 40 - (11 - 8)


def test_a_revive():
    fight = kowsauni("A revive", "Powers: Revive", ally=True)
    assert "use Revive on Cy" not in fight.options
    fight.play("GM: damage Cy 40", "Ash: use Revive on Cy", 7)
    assert (fight["Cy"].status, fight["Cy"].hp) == ("standing", 11)


def test_a_stun():
    fight = kowsauni("A stun", "Powers: Concuss").play("Ash: use Concuss on Bo")
    assert (fight["Bo"].hp, fight.up) == (36, "Ash")
    assert fight.play("Ash: pass").up == "Bo"


def test_a_grenade():
    fight = kowsauni("A grenade", "Items: Grenade", second_foe=True).play("Ash: activate Grenade", 11)
    assert (fight["Bo"].hp, fight["Di"].hp, fight["Ash"].hp, fight.up) == (29, 29, 40, "Bo")
    assert "activate Grenade" not in fight.play("Bo: pass", "Di: pass").options


def test_a_party_buff():
    fight = kowsauni("A party buff", "Powers: Battle Cry", ally=True).play("Ash: use Battle Cry")
    assert [fight[name].numbers["physical_power"] for name in ("Ash", "Cy", "Bo")] == [8, 8, 6]
    assert fight.play("Bo: pass", "Cy: attack Bo")["Bo"].hp == 34


def test_half_a_stat():
    fight = kowsauni("Half a stat", "Powers: Shield Bash").play("GM: set Ash defense 7", "Ash: use Shield Bash on Bo")
    assert fight["Bo"].hp == 40 - (6 + 3 - 2)


def test_a_form_flies_and_strikes_twice_only_while_it_lasts():
    fight = kowsauni("A form, with flight and a second blow while it lasts", "Abilities: Dragon Form")
    assert fight.play("Ash: attack Bo", "Bo: pass")["Bo"].hp == 36
    assert "attack Bo" not in fight.play("GM: set Bo out_of_reach yes").options
    fight.play("Ash: activate Dragon Form", *["Ash: attack Bo", "Bo: pass"] * 3)
    assert (fight["Bo"].hp, fight.up) == (12, "Bo")
    assert fight.play("GM: set Bo out_of_reach no", "Bo: pass", "Ash: attack Bo")["Bo"].hp == 8


@pytest.mark.parametrize("health", [40, 1])
def test_a_charge_lowers_its_users_defense_even_if_the_target_falls(health):
    fight = kowsauni("A charge that lowers its user's Defense", "Powers: Charge", second_foe=True)
    fight.play(f"GM: set Bo hp {health}; set Ash defense 4", "Ash: use Charge on Bo")
    assert (fight["Bo"].hp, fight["Bo"].numbers["defense"]) == (max(health - 9, 0), 2)
    fight.play(*["Bo: pass"] * (health > 9), "Di: attack Ash")
    assert (fight["Ash"].hp, fight["Ash"].numbers["defense"]) == (35, 4)


def test_a_haste_spell():
    fight = corps("A Haste spell", "Spells: Haste").play("Ash: cast Haste at Ash", "Bo: pass")
    assert fight["Ash"].numbers["power_points"] == 25 - 6
    for _ in range(2):
        assert fight.play("Ash: attack Bo", 2).up == "Ash"
        fight.play("Ash: attack Bo", 2, "Bo: pass")
    assert fight.play("Ash: attack Bo", 2).up == "Bo"


def test_a_weapon_with_one_less_to_hit():
    fight = corps("A weapon with −1 to hit", "Weapon: Maul")
    assert "A miss" in fight.play("Ash: attack Bo", 12).reply
    assert fight.play("Bo: pass", "Ash: attack Bo", 13, 10)["Bo"].hp == 23 - 12


def test_another_formula_for_hit_points():
    assert corps("Another formula for hit points", "")["Ash"].max_hp == 30


def test_a_warrior_is_shot_at_while_closing_on_an_archer():
    fight = corps("Distance to close on an archer", "Weapon: Shortbow", "Weapon: Longsword\nSpells: Jolt, Firebolt")
    assert "Ranged Defense" in fight.play("Ash: attack Bo", 2).reply
    assert set(fight.options) == {"cast Firebolt at Ash", "advance on Ash", "take cover", "flee", "pass"}
    with pytest.raises(Refusal, match="reach"):
        fight.play("Bo: attack Ash")
    fight.play("Bo: advance on Ash", "Ash: attack Bo", 2, "Bo: advance on Ash", "Ash: pass")
    assert fight.play("Bo: attack Ash", 20, 8)["Ash"].hp == 23 - 10


@pytest.mark.parametrize("tactic", ["", "Tactic: plain"])
@pytest.mark.slow
def test_distance_helps_the_archer_in_the_odds_and_the_warrior_still_closes(tactic):
    sides = [warrior("Ash", "Weapon: Longbow")], [warrior("Bo", f"Weapon: Longsword\n{tactic}")]
    distance = [RECIPES["corps"]["Distance to close on an archer"]]
    near, far = (api.odds("corps", *sides, fights=150, seed=1, house_rules=house).win for house in ([], distance))
    assert 0.03 < far[1] < near[1] - 0.1


def test_only_those_in_melee_strike_a_runner():
    fight = corps("Distance to close on an archer", "Weapon: Shortbow").play("Ash: flee")
    assert fight["Ash"].status == "fled"


def test_a_spell_raises_the_fallen():
    house_rules = ["spell Raise Up, on a fallen ally, Cost: 8, Healing: 2d6"]
    sides = [warrior("Ash", "Spells: Raise Up"), warrior("Cy", "")], [warrior("Bo", "")]
    fight = api.new_fight("corps", *sides, dice="reported", house_rules=house_rules)
    for post in ("Ash: rolled 24", "Cy: rolled 3", "Bo: rolled 2", "GM: damage Cy 50", "Ash: cast Raise Up at Cy"):
        fight.post(post)
    fight.post("Ash: rolled 7")
    assert fight.standings().fighters["Cy"].hp == 9


def test_regeneration():
    fight = isadoln("Regeneration", "Troll Blood").play("GM: damage Ash 10", "Ash: pass", "Bo: pass")
    assert fight["Ash"].hp == 93


def test_a_power_that_the_game_master_judges():
    fight = isadoln("A power that the game master judges", "Illusion")
    fight.play("Ash: use Illusion", "GM: damage Bo 4; done", "Bo: pass")
    assert fight["Bo"].hp == 96


def test_a_blow_that_can_be_dodged():
    fight = isadoln("A blow that can be dodged", "Power Strike").play("Ash: use Power Strike on Bo", 10, "Bo: take it")
    assert (fight["Bo"].hp, fight["Bo"].numbers["armor"]) == (100 - (10 + 5 + 6 + 6 - 10), 0)
