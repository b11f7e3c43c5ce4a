"""What a game master changes while a turn is paused."""

from tests.games.corps.sheets import awaited, begun, bob, dummies, hp, lark, mage, ogre, sheet


def test_a_target_removed_before_the_roll_is_not_hit_and_the_spell_goes_on():
    bout = begun(mage("Lightning"), dummies("Ann", "Bea")).post("Mage: cast Lightning at Ann", "GM: remove Ann")
    assert "Ann" not in bout.post("Mage: rolled 12").reply.partition("\n\n")[0]
    assert hp(bout.post("Mage: rolled 5"), "Ann", "Bea") == [40, 32]


def test_a_target_removed_after_the_hit_is_not_hurt():
    bout = begun(mage("Lightning"), dummies("Ann", "Bea")).post("Mage: cast Lightning at Ann, rolled 12")
    assert hp(bout.post("GM: remove Bea", "Mage: rolled 5"), "Ann", "Bea") == [32, 40]


def test_a_removed_target_is_not_asked_to_save():
    bout = begun(mage("Thorns"), dummies("Ann", "Bea", "Col")).post("Mage: cast Thorns at Bea")
    assert bout.post("GM: remove Ann, remove Bea").waiting.fighter == "Col"


def test_a_spell_with_no_target_left_asks_for_no_roll():
    bout = begun(mage("Firebolt"), dummies("Ann", "Bea")).post("Mage: cast Firebolt at Ann", "GM: remove Ann")
    assert (bout.waiting.fighter, bout.waiting.kind, bout["Mage"].power_points) == ("Bea", "choice", 19)


def test_a_spell_ends_with_its_caster():
    fog = '[spells.Fog]\nmagic = "wild"\ncost = 1\nshape = "blast"\nsave = "will"\nstun = 3'
    bout = begun([mage("Fog"), sheet("Zed")], dummies("Ann", "Bea"), catalogue=fog)
    bout.post("Mage: cast Fog at Ann", "Ann: rolled 2", "GM: remove Mage")
    assert (bout.waiting.fighter, bout["Ann"].stunned) == ("Zed", 0)


def test_an_attribute_changed_while_a_roll_is_awaited_counts_for_that_roll():
    bout = begun(ogre(), bob()).post("Ogre: attack", "GM: set Ogre strength 22")
    assert awaited(bout) == "2d12 + 6 Strength"
    assert bout.post("Ogre: rolled 13", "GM: set Ogre strength 10", "Ogre: rolled 9")["Bob"].hp == 51


def test_so_does_a_defense():
    assert (
        "Passive Defense 18"
        in begun(ogre(), bob()).post("Ogre: attack", "GM: set Bob careless yes", "Ogre: rolled 2").reply
    )


def test_so_do_a_save_and_the_casters_bonus():
    bout = begun(mage("Daze"), dummies("Tom")).post(
        "Mage: cast Daze", "GM: set Tom intuition 14, set Mage reasoning 20"
    )
    assert "+ 2 Will = 16 against 17" in bout.post("Tom: rolled 14").reply


def test_a_stated_defense_follows_an_effect_and_comes_back():
    bout = begun(ogre(), lark()).post("GM: effect Lark quickness +4 for 1 round")
    assert (bout["Lark"].active_defense, bout["Lark"].passive_defense) == (22, 16)
    assert bout.post("Ogre: pass", "Lark: pass")["Lark"].active_defense == 20


def test_a_ruling_changes_the_defenses_at_once():
    assert begun(ogre(), bob()).post("GM: ruling half_strength=score")["Bob"].unarmed_defense == 20
