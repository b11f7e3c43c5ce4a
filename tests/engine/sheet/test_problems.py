import pytest

from overseer.engine.sheet.reader import MAX_LENGTH
from overseer.refusal import Refusal
from tests.engine.sheet.reading import read


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("kowsauni", "Defnese: 5", "“Defnese” is not a label. Did you mean Defense?"),
        ("kowsauni", "PP 5 defnese 5 Life 5", "Did you mean Defense?"),
        ("kowsauni", "Name: Vex Defnese 5", "Did you mean Defense?"),
        ("kowsauni", "Physical Pwoer: 5", "Did you mean Physical Power?"),
        ("kowsauni", "Physcial 5", "Did you mean Physical Power?"),
        ("kowsauni", "Abilites: Flight", "Did you mean Abilities?"),
        ("kowsauni", "PP/Defnese: 5/3", "Did you mean Defense?"),
        ("kowsauni", "PP Defnese Life\n5 3 6", "Did you mean Defense?"),
        ("kowsauni", "| Defnese | 5 |", "Did you mean Defense?"),
        ("kowsauni", "Defnese:\n5", "Did you mean Defense?"),
        ("kowsauni", "5 PP, 3 Defnese, 6 Life", "Did you mean Defense?"),
        ("isadoln", "STR 5, DXE 5", "Did you mean Dexterity?"),
        ("isadoln", "Weapon: Sword 4, Dexterty 5", "Did you mean Dexterity?"),
        ("isadoln", "Waepon: Sword 4", "Did you mean Weapon?"),
        ("isadoln", "Amror 20", "Did you mean Armor?"),
        ("corps", "Weapon Skil 1", "Did you mean Weapon Skill?"),
        ("isadoln", "STR 10\nStrength: 7", "Strength is given twice, as 10 and as 7"),
        ("isadoln", "STR: 10, 7", "Strength is given twice, as 10 and as 7"),
        ("isadoln", "STR\nDEX\n5\n3", "given twice"),
        ("isadoln", "STR DEX\n5 5\n6 4", "Strength is given twice"),
        ("isadoln", "Name: Ash\nName: Birch", "Name is given twice"),
        ("isadoln", "NPC: yes\nNPC: no", "as yes and as no"),
        ("isadoln", "Weapon: Maul 30*Armor: Hide 4", "can be read in two ways"),
        ("isadoln", "NPC: maybe", "must be yes or no"),
        ("isadoln", "STR/DEX/CON: 5/5", "3 labels but 2 values"),
        ("isadoln", "STR DEX CON\n5 5", "3 labels but 2 values"),
        ("isadoln", "Name,STR,DEX\nAsh,#REF!,6", "Strength as one whole number"),
        ("isadoln", "STR: " + "9" * 5000, "past the limit"),
        ("isadoln", "XP: 1,000,000", "past the limit"),
        ("isadoln", "Strength: mighty", "one whole number"),
        ("isadoln", "STR 5\nSTR: 5+2", "one whole number"),
        ("isadoln", "Weapon: Sword 4, STR 5+2", "one whole number"),
        ("isadoln", "STR 5, for 2.5", "one whole number"),
        *(
            ("kowsauni", f"Speed: {value}", "does not give Speed as one whole number")
            for value in ["2.5", "2,5", "1d12", "999999d999999", "5 or 6", "5-6", "5 -> 6", "5/20", "50%", "1e9", "5 6"]
        ),
    ],
    ids=lambda value: value[:40],
)
def test_what_cannot_be_read_is_named(game, text, cause):
    assert cause in " ".join(read(game, text).problems)


def test_every_problem_is_given_at_once():
    assert len(read("kowsauni", "Defnese: 5\nSpeed: 1d6\nLife 5\nLife 6").problems) == 3


def test_a_sheet_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="limit"):
        read("isadoln", "x" * (MAX_LENGTH + 1))
    with pytest.raises(Refusal, match="limit of 200 entries"):
        read("isadoln", "Packed: " + "rope, " * 201)
