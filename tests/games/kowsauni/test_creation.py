import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.traits import Ability, Item, Specialty
from tests.games.kowsauni.heroes import hero
from tests.playing import checked, problems, rules, values

SAMPLE = """Name: Vex
Physical Power: 5
Defense: 3
Combat Dice: 4
Life: 5
Equip: 1
Speed: 3
Specialty: Telekinesis
Abilities: Flight, Special Attack 2 (ranged, Fire)
Powers: Switch
Items: Backpack
Packed: Medkit
Earned CP: 0
Earned Chips: 0"""


def test_the_sample_sheet_is_legal_and_prints_as_written():
    read = checked("kowsauni", SAMPLE).legal()
    assert (read.sheet.printed(), read.sheet.warnings) == (SAMPLE, [])
    assert read.character.unspent == "0 points and 500 chips left"


def test_thirty_points_may_be_spent_or_banked():
    assert [values("kowsauni", f"Life {life}")["points_left"] for life in (30, 27)] == [0, 3]
    assert "spends 31 character points, and has 30" in problems("kowsauni", "Life 22\nAbilities: Fury")


@pytest.mark.parametrize(("price", "problem"), [(1000, ""), (1001, "The sheet spends 1001 chips, and has 1000.")])
def test_a_thousand_chips_may_be_spent(price, problem):
    assert problems("kowsauni", "Life 1\nItems: Gem", f"[items.Gem]\nprice = {price}\nequip = 0") == problem


def test_what_is_earned_adds_to_both():
    read = values("kowsauni", "Life 31\nEarned CP: 2\nEarned Chips: 50\nSpare Items: Knife")
    assert (read["points_left"], read["chips_left"]) == (1, 950)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Abilities: Flihgt", "Did you mean Flight?"),
        ("Abilities: Fury, fury", "only once"),
        ("Abilities: Fury 2", "no ranks"),
        ("Powers: Mend, Mend", "only once"),
    ],
)
def test_a_list_that_breaks_a_rule_is_refused(line, problem):
    assert problem in problems("kowsauni", f"Life 1\n{line}")


def some(kind):
    return st.lists(
        st.sampled_from([entry.name for entry in rules("kowsauni").rulebook.catalogue.all(kind)]),
        unique=True,
        max_size=4,
    ).map(", ".join)


@given(st.integers(0, 20), some(Specialty), some(Ability), some(Power), some(Item), some(Item))
def test_a_printed_sheet_reads_back_as_the_same_character(points, specialty, abilities, powers, items, packed):
    lists = {"specialty": specialty, "abilities": abilities, "powers": powers, "items": items, "packed": packed}
    first = checked("kowsauni", hero("Ash", f"PP {points}, CD {points}", **lists))
    again = checked("kowsauni", first.sheet.printed())
    known = [name for name, held in first.character.fighter.has.items() if held.kind == "power"]
    assert known == [name for name in powers.split(", ") if name]
    assert astuple(again.character.fighter) == astuple(first.character.fighter)
    assert again.character.values == first.character.values
