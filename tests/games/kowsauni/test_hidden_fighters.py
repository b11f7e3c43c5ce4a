import re

from tests.games.kowsauni.heroes import hero
from tests.playing import Bout, text_of

OGRE = hero(
    "Ogre",
    "PP 41, DEF 29, CD 20, Mental Power 73, Speed 9, Life 83\nHidden: yes",
    abilities="Transformation, Fireproof, Second Wind",
    powers="Mind Spike, Switch",
    items="Backpack",
    packed="Shock Maul",
)


def test_no_number_of_a_hidden_fighter_is_public():
    bout = Bout("kowsauni", hero("Ash", "PP 4, CD 4, Life 99", items="Flame Sword"), OGRE)
    posts = [
        "GM: set Ogre mp 67, set Ogre ap 59",
        "Ogre: rolled 53, defence, activate Transformation, attack",
        "Ash: rolled 12, offence, attack",
        "GM: set Ash physical power 90",
        "Ogre: rolled 47, defence, activate Second Wind, rolled 5, use Mind Spike, rolled 2",
        "Ash: rolled 12, offence, attack",
        "Ogre: rolled 37, offence, switch Shock Maul",
    ]
    public = [
        bout.reply,
        *(bout.post(post).reply for post in posts),
        text_of(bout.fights.show(bout.name, log=True).document),
    ]
    secrets = r"\b(41|29|32|73|83|830|67|66|59|60|53|47|37|48|7d8|Fire block|[+]3|2 MP)\b"
    assert re.findall(secrets, "\n".join(public)) == []
    assert set(re.findall(secrets, text_of(bout.fights.show(bout.name, "GM", log=True).private))) >= {
        "73",
        "53",
        "830",
    }
    ogre = bout.seen_by()["fighters"][1]
    assert [ogre[number] for number in ("hp", "ap", "mp", "guard", "offence", "defense")] == [None] * 6


def test_a_refusal_does_not_give_away_saved_points():
    bout = Bout("kowsauni", hero("Ash"), OGRE).post("Ogre: rolled 9, offence")
    assert "MP" not in bout.refusal("Ogre: use Mind Spike")
