from tests.games.corps.sheets import archer, begun, bob, dummies, ogre, sheet


def test_a_foe_in_melee_gets_one_attack_on_passive_defense():
    bout = begun(bob(), ogre()).post("Bob: flee", "Ogre: rolled 14, rolled 6")
    assert (bout["Bob"].hp, bout["Bob"].status, bout.outcome) == (50, "fled", ("escaped", 1))


def test_an_unarmed_foe_gets_it_too():
    bout = begun(bob(), dummies("Tom")).post("Bob: flee")
    assert (bout.waiting.fighter, bout.waiting.kind) == ("Tom", "roll")


def test_an_archer_and_a_stunned_foe_do_not():
    assert begun(bob(), [archer(), ogre()]).post("GM: set Ogre stunned 1", "Bob: flee").outcome == ("escaped", 1)


def test_a_grappled_foe_does_not():
    bout = begun([ogre(), sheet("Ann")], bob()).post("Ogre: grapple, rolled 15", "Ann: flee")
    assert bout["Ann"].status == "fled"


def test_a_runner_who_is_cut_down_has_not_fled_and_draws_no_more_attacks():
    bout = begun([sheet("Ann", "HP: 1"), sheet("Bea")], [ogre(), *dummies("Tom")])
    bout.post("GM: set Tom cover yes", "Ann: flee", "Ogre: rolled 12, rolled 2")
    assert (bout["Ann"].status, bout.waiting.fighter, bout["Tom"].cover) == ("down", "Bea", True)
