from tests.games.corps.sheets import awaited, begun, bob, dummies, lark, mage, ogre, sheet

HOLD = "Ogre: grapple Bob, rolled 15"


def test_a_grapple_must_reach_active_defense_and_does_no_damage():
    assert "break free" not in begun(ogre(), bob()).post("Ogre: grapple Bob, rolled 14").waiting.options
    bout = begun(ogre(), bob()).post(HOLD)
    assert (bout["Bob"].hp, bout.waiting.options) == (60, ["attack Ogre", "break free", "pass"])


def test_unarmed_skill_adds_to_the_roll():
    assert awaited(begun(ogre("Unarmed Skill: 2"), bob()).post("Ogre: grapple")) == "2d12 + 4 Strength + 2 skill"


def test_the_two_fight_unarmed_against_unarmed_defense():
    bout = begun(ogre(), lark()).post("Ogre: grapple, rolled 16", "Lark: pass", "Ogre: attack, rolled 15")
    assert "against Unarmed Defense 19. A hit." in bout.reply
    assert bout.waiting.dice == "1d6"


def test_an_outsider_meets_the_usual_defense_and_cannot_join_the_grapple():
    bout = begun([ogre(), sheet("Ann")], bob()).post(HOLD)
    assert "Bob is already in a grapple." in bout.refusal("Ann: grapple Bob")
    assert "against Active Defense 19" in bout.post("Ann: attack Bob, rolled 2").reply


def test_nobody_casts_from_a_grapple():
    bout = begun(ogre(), mage("Firebolt")).post("Ogre: grapple, rolled 15")
    assert "Mage is in a grapple with Ogre." in bout.refusal("Mage: cast Firebolt")


def test_breaking_free_must_reach_the_holders_unarmed_defense():
    bout = begun(ogre(), bob()).post(HOLD, "Bob: break free, rolled 10")
    assert "flee" not in bout.waiting.options
    assert "flee" in bout.post("Ogre: pass", "Bob: break free, rolled 11").waiting.options


def test_the_holder_lets_go_without_a_roll():
    bout = begun(ogre(), bob()).post(HOLD, "Bob: pass", "Ogre: let go")
    assert bout.waiting.fighter == "Bob"
    assert "Bob is not in a grapple." in bout.refusal("Bob: break free")


def test_a_grapple_ends_when_one_of_the_two_falls():
    bout = begun(ogre(), [bob(), *dummies("Tom")]).post(HOLD, "GM: damage Bob 60", "Tom: pass")
    assert "attack Tom" in bout.waiting.options


def test_a_stun_does_not_make_a_held_knight_safer():
    bout = begun(ogre(), bob()).post(HOLD, "GM: set Bob stunned 2", "Ogre: attack, rolled 2")
    assert "against the lower of Passive and Unarmed Defense 13" in bout.reply
