from tests.games.corps.sheets import begun, dummies, lark, mage

DAZE = ("Mage: cast Daze", "Lark: rolled 2")


def test_a_stun_counts_down_as_each_turn_is_lost():
    bout = begun(mage("Daze"), lark()).post(*DAZE)
    assert (bout["Lark"].stunned, bout.round, bout.waiting.fighter) == (1, 2, "Mage")
    assert "against Passive Defense 15" in bout.post("Mage: attack, rolled 2").reply
    assert "against Active Defense 20" in bout.post("Mage: attack, rolled 2").reply
    assert (bout.round, bout.waiting.fighter) == (3, "Lark")


def test_stuns_do_not_add_up():
    assert "Lark is stunned for 2 rounds." in begun(mage("Daze"), lark()).post(*DAZE, *DAZE).reply


def test_a_spell_may_both_wound_and_stun():
    bout = begun(mage("Jolt"), dummies("Tom")).post("Mage: cast Jolt, rolled 10, rolled 3")
    assert (bout["Tom"].hp, bout.round, bout.waiting.fighter) == (35, 2, "Mage")


def test_a_spell_that_misses_does_not_stun():
    assert begun(mage("Jolt"), dummies("Tom")).post("Mage: cast Jolt, rolled 9").waiting.fighter == "Tom"


def test_a_fighter_who_is_stunned_while_being_asked_loses_that_turn():
    assert begun(*dummies("Ann", "Tom")).post("GM: set Ann stunned 1").waiting.fighter == "Tom"
