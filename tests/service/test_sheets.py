"""Sheets where they are used: wounds, Overseer's own copies, and warnings."""

import re

import pytest

from overseer import api
from overseer.markup import Format
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.characters import rolling
from overseer.service.characters.keeping import Characters
from overseer.service.fights.exchange import export_fight, verify_export
from overseer.service.rulebooks import Rules, check_sheet, ready_characters
from overseer.service.web.hosting import Control
from tests.fighters import ASH, BIRCH
from tests.playing import Bout, checked, problems, rules, text_of

GUARD = "Name: Borin\nNPC: yes\nSTR 6, DEX 4\n"
MAGE = "Name: Tam\nSTR 16, CON 16, AGI 14, QUI 14, REA 10, PRE 12, SD 12, INT 10\n"
DOUBTFUL = "Name: Kael\nSTR 5, DEX 5\nMain hand: Sabre 8"


@pytest.fixture
def characters(fights):
    return Characters(fights.database, "GM")


@pytest.mark.parametrize(
    "health",
    [
        "HP: 40/60",
        "Health 40 of 60",
        "HP: 40 (max 60)",
        "HP: 60 (40 left)",
        "Current HP: 40\nMax HP: 60",
        "Max HP: 60\nHP: 40",
        "HP 60, HP left 40",
    ],
)
def test_a_fighter_enters_wounded(health):
    borin = Bout("isadoln", GUARD + health, BIRCH)["Borin"]
    assert (borin.hp, borin.max_hp) == (40, 60)


def test_a_fight_that_began_with_wounds_verifies():
    bout = Bout("corps", f"{MAGE}HP 12/24 | Mana 5/22", MAGE.replace("Tam", "Tom"))
    assert (bout["Tam"].hp, bout["Tam"].power_points) == (12, 5)
    verdict = verify_export(export_fight(bout.fights, bout.name, "GM"), "")
    assert (verdict.refusal, verdict.data["rules_replayed"]) == ("", True)


@pytest.mark.parametrize(
    ("game", "sheet", "cause"),
    [
        ("kowsauni", "Life 6\nHP: 40/60", "every fight starts at full health"),
        ("isadoln", f"{GUARD}HP: 70/60", "more than full"),
        ("corps", f"{MAGE}HP: -2/24", "cannot fall below 0"),
    ],
)
def test_wounds_that_cannot_be_are_refused(game, sheet, cause):
    assert cause in problems(game, sheet)


def test_a_fighter_who_is_down_cannot_enter():
    with pytest.raises(Refusal, match="unconscious"):
        Bout("isadoln", f"{GUARD}HP: 0/60", BIRCH)


def test_wounds_are_stored_as_wounds_and_go_with_a_copy(characters):
    added = characters.add(rules("isadoln"), SheetText(f"{GUARD}HP: 40/60"))
    assert checked("isadoln", text_of(added.document, "bbcode")).sheet.condition == {"hp": 40}
    assert characters.heal("Borin", 50).data["state"].startswith("60/60")
    assert checked("isadoln", characters.sheet_of("Borin", Rules("isadoln")).text).sheet.condition == {}


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
def test_overseers_own_copy_pastes_back(game, characters):
    for ready in ready_characters(rules(game).game).values():
        printed = rules(game).check(ready).sheet.printed()
        for shown in (characters.add(rules(game), ready), check_sheet(rules(game), ready)):
            for form in Format:
                sheet = checked(game, text_of(shown.document, form)).legal().sheet
                assert (sheet.printed(), sheet.warnings) == (printed, [])


@pytest.mark.parametrize("form", Format)
def test_a_copy_keeps_marks_that_its_format_escapes_and_its_notes_stay_notes(form, characters):
    typed = "Name: @Vex_the [Red] & Co\nSTR 10\nWeapon: Bow (DEX 8)\nNote: Strength: 12"
    copy = text_of(characters.add(rules("isadoln"), SheetText(typed)).document, form)
    sheet = rules("isadoln").check(Control.GM.over(SheetText(copy))).legal().sheet
    assert sheet.printed() == checked("isadoln", f"{typed}\nNPC: yes").sheet.printed()


def test_sums_without_their_heading_are_passed_over_with_a_warning():
    shown = check_sheet(rules("corps"), SheetText(MAGE))
    sheet = checked("corps", text_of(shown.document[1:])).legal().sheet
    assert sheet.printed() == shown.data["sheet"]
    assert "taken for Overseer's own sums" in sheet.warnings[0]


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
def test_a_copy_may_come_from_a_forums_page(game):
    for ready in ready_characters(rules(game).game).values():
        shown = check_sheet(rules(game), ready)
        posted = text_of(shown.document, "bbcode").replace("[code]", "Code: Select all")
        for page in (posted, re.sub(" +", " ", posted)):
            assert checked(game, f"by Ann » Sat Dec 26\n{page}").legal().sheet.printed() == shown.data["sheet"]


def test_a_players_own_table_is_not_taken_for_sums():
    sheet = checked("isadoln", "Name: Vex\nStrength: 5\n\n```\nDEX    5\nLCK    2\nXP     40\nArmor  Mail 9\n```").sheet
    assert (sheet.numbers["xp"], sheet.warnings) == (40, [])


FEW = lab.Method(lab.Tactics("plain"), seed=1, fights=2)
KAEL, FOE = SheetText(DOUBTFUL), SheetText(ASH)
PATHS = {
    "roll": lambda game: rolling.roll("1d6 + str", game.check(KAEL)),
    "roll --odds": lambda game: rolling.roll_odds("1d6 + str", game.check(KAEL)),
    "odds": lambda game: lab.odds(game, [[KAEL], [FOE]], fights=2, assumed=FEW.assumed),
    "matchups": lambda game: lab.matchups(game, [KAEL, FOE], method=FEW),
    "worth": lambda game: lab.worth(game, FOE, [KAEL], method=FEW),
    "ruling": lambda game: lab.compare_rulings(game, "dodge", [KAEL, FOE], method=FEW),
    "builds": lambda game: lab.rank_builds(game, lab.Spending(2, ["luck", "con"], KAEL), method=FEW),
    "stalemates": lambda game: lab.stalemates(game, lab.Spending(2, ["luck", "con"], KAEL), method=FEW),
    "api.odds": lambda game: api.odds("isadoln", [DOUBTFUL], [ASH], fights=2, tactic="plain"),
    "api.new_fight": lambda game: api.new_fight("isadoln", [DOUBTFUL], [ASH]),
}


@pytest.mark.parametrize("path", PATHS)
def test_a_sheets_warnings_come_with_every_answer(path):
    assert ["Sabre 8" in warning for warning in PATHS[path](rules("isadoln")).warnings] == [True]
