import re

import pytest

from tests.games.corps.sheets import begun, mage, sheet

# No number of the Lich's is one that anything else in these fights comes to.
LICH = sheet(
    "Lich",
    "NPC: yes\nHidden: yes\nHP: 777\nPower Points: 555\nAD:71 RD:72 UD:73 PD:74\nWill: 61\nHit Bonus: 62",
    "Spells: Firebolt, Blight, Mend",
    strength=96,
    reasoning=98,
    presence=100,
)
SECRETS = {777, 555, 552, 551, 71, 72, 73, 74, 61, 62, 96, 98, 100, 43, 44, 45, 57, 677, 723}
MAGE = mage("Firebolt, Thunderclap, Daze")


@pytest.mark.parametrize(
    "lines",
    [
        ["Mage: attack, rolled 2"],
        ["Mage: grapple, rolled 2"],
        ["Mage: cast Firebolt, rolled 2"],
        ["Mage: cast Thunderclap, rolled 2"],
        ["Mage: cast Daze", "Lich: rolled 2"],
        ["GM: set Lich AD 5", "Mage: attack, rolled 12, rolled 3"],
        ["Mage: pass", "Lich: attack, rolled 2, rolled 5"],
        ["Mage: pass", "Lich: grapple, rolled 5", "Mage: break free, rolled 2"],
        ["Mage: pass", "Lich: cast Firebolt, rolled 2, rolled 5"],
        ["Mage: pass", "Lich: cast Blight", "Mage: rolled 2", "Lich: rolled 5"],
        ["Mage: pass", "GM: damage Lich 100", "Lich: cast Mend, rolled 2"],
    ],
    ids=" / ".join,
)
def test_no_number_of_a_hidden_fighters_is_in_a_public_reply(lines):
    bout = begun(MAGE, LICH)
    public = [bout.reply, *(bout.post(line).reply for line in lines)]
    assert SECRETS.isdisjoint(map(int, re.findall(r"\d+", " ".join(public))))


def test_players_read_which_defense_was_met_and_get_no_chances_against_it():
    bout = begun(MAGE, LICH)
    assert not any("Lich" in option for option in bout.seen_by()["waiting"][0].get("stakes", {}))
    assert "against Active Defense. A miss." in bout.post("Mage: attack, rolled 2").reply
