from overseer.games.kowsauni.powers import Power
from tests.games.kowsauni.heroes import charged, duel, lost
from tests.playing import rules


def test_the_nine_keywords_are_all_in_the_catalogue():
    carried = {keyword for power in rules("kowsauni").rulebook.catalogue.all(Power) for keyword in power.keywords}
    assert carried == {"Fire", "Water", "Ice", "Electric", "Wind", "Acid", "Sonic", "Poison", "Psychic"}


def test_a_weapons_keyword_is_boosted_and_blocked_before_the_guard():
    bout = duel(
        "PP 8",
        "DEF 1",
        items="Flame Sword",
        specialty="Pyrokinesis",
        abilities="Kindling",
        theirs={"abilities": "Fireproof"},
    )
    bout.post("GM: set Birch guard 3", "Ash: attack")
    assert "10 PP − 1 DEF + 2 Fire boost − 4 Fire block − 3 guard" in bout.reply
    assert lost(bout) == 4


def test_a_block_never_heals():
    bout = duel(abilities="Special Attack (Fire)", theirs={"abilities": "Fireproof"})
    assert lost(bout.post("GM: damage Birch 5", "Ash: special attack")) == 5


def test_a_boost_counts_before_damage_stops_at_zero():
    assert lost(duel("PP 5", "DEF 6", abilities="Venomous").post("Ash: attack")) == 0


def test_a_keyword_counts_once():
    assert (
        lost(duel("PP 5", items="Flame Sword, Flame Sword", theirs={"abilities": "Fireproof"}).post("Ash: attack")) == 5
    )


def test_a_weapons_keyword_stays_off_powers():
    bout = charged(duel(items="Flame Sword", powers="Heavy Blow", theirs={"abilities": "Fireproof"}))
    assert lost(bout.post("Ash: use Heavy Blow")) == 6


def test_a_block_below_zero_is_a_weakness():
    straw = "[abilities.Straw]\ncp = 0\nblocks = { Fire = -3 }"
    bout = duel(abilities="Special Attack (Fire)", theirs={"abilities": "Straw"}, catalogue=straw)
    assert lost(bout.post("Ash: special attack")) == 5
