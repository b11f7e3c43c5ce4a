import pytest

from tests.playing import problems


@pytest.mark.parametrize(
    ("specialty", "entry"),
    [
        ("Telekinesis", "Powers: Hurl"),
        ("Pyrokinesis", "Abilities: Kindling"),
        ("Stormcalling", "Powers: Tailwind"),
        ("Martial Arts", "Abilities: Footwork"),
    ],
)
def test_a_specialty_opens_its_own_abilities_and_powers(specialty, entry):
    assert not problems("kowsauni", f"Life 1\nSpecialty: {specialty}\n{entry}")
    assert f"belongs to the {specialty} specialty" in problems("kowsauni", f"Life 1\n{entry}")


def test_it_closes_those_of_the_others():
    assert "the sheet's is Telekinesis" in problems("kowsauni", "Life 1\nSpecialty: Telekinesis\nPowers: Firebolt")


def test_only_one_may_be_picked():
    assert "only one specialty" in problems("kowsauni", "Life 1\nSpecialty: Telekinesis, Pyrokinesis")
