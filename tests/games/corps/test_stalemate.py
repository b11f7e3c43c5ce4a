import pytest

from tests.games.corps.sheets import begun, mage, sheet

OUT_OF_REACH = "AD:40 RD:40 UD:40 PD:40"


def stalemate(*sides, **options):
    return "Stalemate" in begun(*sides, **options).warnings


@pytest.mark.parametrize(("defense", "stuck"), [(24, False), (25, True)])
def test_two_defenses_above_the_best_roll(defense, stuck):
    assert stalemate(sheet("Ann", f"AD: {defense}"), sheet("Tom", f"AD: {defense}")) is stuck


def test_one_fighter_out_of_reach_is_no_stalemate():
    assert not stalemate(sheet("Ann", OUT_OF_REACH), sheet("Tom"))


def test_blows_that_can_do_no_damage():
    assert stalemate(*(sheet(name, "NPC: yes", strength=6) for name in ("Ann", "Tom")), bonus="linear")


def test_a_spell_counts_only_while_it_can_be_paid_for():
    bout = begun(mage("Blight", OUT_OF_REACH, "Power Points: 4"), sheet("Tom", OUT_OF_REACH))
    assert "Stalemate" not in bout.warnings
    assert "Stalemate" in bout.post("Mage: cast Blight", "Tom: rolled 24").warnings


@pytest.mark.parametrize(("fortitude", "stuck"), [(11, False), (12, True)])
def test_a_save_that_cannot_fail(fortitude, stuck):
    assert stalemate(mage("Blight", OUT_OF_REACH), sheet("Tom", OUT_OF_REACH, f"Fortitude: {fortitude}")) is stuck


@pytest.mark.parametrize(("spell", "stuck"), [("Daze", False), ("Mend", True)])
def test_a_stun_can_open_a_guard_that_nothing_else_gets_past(spell, stuck):
    assert stalemate(mage(spell, OUT_OF_REACH), sheet("Tom", "AD: 40")) is stuck


def test_an_endless_fight_stops_at_the_round_cap():
    bout = begun(*(sheet(name, OUT_OF_REACH) for name in ("Ann", "Tom"))).post("Ann: always pass", "Tom: always pass")
    assert bout.waiting.fighter == "GM"
