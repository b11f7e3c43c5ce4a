import pytest

from tests.games.isadoln.duels import BIRCH, duel, sheet


@pytest.mark.parametrize(
    ("weapon", "total"),
    [("Sword 8", 25), ("Bow 8 (ranged)", 23), ("Rapier 8 (DEX)", 23), ("Sword 6+2b", 25), ("none", 17)],
)
def test_an_attack_adds_the_weapon_and_one_attribute(weapon, total):
    bout = duel(sheet("Ash", STR=5, DEX=3, Weapon=weapon)).post("Ash: attack, rolled 12", "Birch: take it")
    assert bout["Birch"].hp == 100 - total


def test_packed_gear_does_not_count():
    bout = duel(sheet("Ash", STR=5, Packed="Axe 10"), f"{BIRCH}\nPacked: Mail 50")
    assert bout.post("Ash: attack, rolled 12", "Birch: take it")["Birch"].hp == 83


@pytest.mark.parametrize("face", [1, 20])
def test_there_are_no_fumbles_or_criticals(face):
    assert duel().post(f"Ash: attack, rolled {face}", "Birch: take it")["Birch"].hp == 91 - face
