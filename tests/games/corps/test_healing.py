from tests.games.corps.sheets import begun, dummies, hp, mage


def party(spell):
    return begun([mage(spell), *dummies("Ann")], dummies("Tom"))


def test_healing_needs_no_roll_to_hit_and_adds_the_casters_bonus():
    bout = party("Mend").post("GM: damage Ann 20", "Mage: cast Mend on Ann")
    assert bout.waiting.dice == "2d6"
    assert (bout.post("Mage: rolled 7")["Ann"].hp, bout["Mage"].power_points) == (30, 18)


def test_a_caster_can_heal_themselves_but_not_past_full():
    assert party("Mend").post("GM: damage Mage 2", "Mage: cast Mend at myself, rolled 12")["Mage"].hp == 40


def test_a_healing_blast_reaches_the_casters_whole_side():
    bout = party("Renewal").post("GM: damage Mage 10, damage Ann 20, damage Tom 10", "Mage: cast Renewal at Ann")
    assert bout.waiting.dice == "1d6"
    assert (hp(bout.post("Mage: rolled 4"), "Mage", "Ann", "Tom"), bout["Mage"].power_points) == ([36, 26, 30], 15)


def test_healing_is_not_for_foes_the_unhurt_or_the_fallen():
    bout = party("Mend").post("GM: damage Tom 5, damage Ann 40")
    assert "Tom is not an ally. Mend is used on an ally." in bout.refusal("Mage: cast Mend at Tom")
    assert "Mend would reach nobody who has lost hit points." in bout.refusal("Mage: cast Mend")
    assert "Ann is out of the fight." in bout.refusal("Mage: cast Mend at Ann")
