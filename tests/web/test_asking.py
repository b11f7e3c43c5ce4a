"""Sealed choices, amounts, summons and the game master's question, at the table."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.asking.toys import ANN, BOB, CY
from tests.playing import PARLOUR
from tests.web import serving
from tests.web.serving import words


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(serving, "WITH_PLUG_INS", f"{PARLOUR}{os.pathsep}{serving.WITH_PLUG_INS}")
        with serving.serving(str(tmp_path_factory.mktemp("web") / "overseer.db")) as running:
            yield running


def press(page, label):
    page.get_by_role("button", name=re.compile(f"^{label}")).click()


def test_no_page_of_anothers_depends_on_a_sealed_choice(server):
    def seen(choice):
        fight = server.fight("hands", "Name: Ann\nCoins 3", "Name: Bob\nCoins 3")
        assert fight.send("Ann", "/posts", fighter="Ann", orders=choice, story=f"Ha, {choice}!").status_code == 200
        assert f"Held: {choice}" in words(fight.page("Ann", "GET"))
        pages = [words(fight.page(who, "GET", path)) for who in ("Bob", "spectator") for path in ("", "/log")]
        return [re.sub(r"[0-9a-f]{32,}|\d\d:\d\d", "", page) for page in pages]

    assert seen("rock") == seen("bribe 2 Bob")


def test_sealed_choices_in_a_browser(server, visit):
    fight = server.fight("hands", "Name: Ann\nCoins 3", "Name: Bob\nCoins 3")
    ann, bob = (visit(f"{server.url}/enter#{fight.secrets[who]}") for who in ("Ann", "Bob"))
    press(bob, "Rock")
    expect(ann.locator("#log")).to_contain_text("Bob has chosen in secret.")
    expect(bob.locator("#awaited")).to_have_text("Waiting for Ann")
    press(bob, "Paper")
    expect(bob.locator("#fighters")).to_contain_text("Held: paper")
    expect(ann.locator("#fighters")).not_to_contain_text(re.compile("Health|paper"))
    press(ann, "Scissors")
    expect(bob.locator("#log")).to_contain_text("Bob chose “paper”.")


def test_amounts_targets_summons_and_a_question_in_a_browser(server, visit):
    fight = server.fight("melee", ANN, [f"{BOB}\nTactic: fiery", f"{CY}\nTactic: fiery"])
    ann, master = (visit(f"{server.url}/enter#{fight.secrets[who]}") for who in ("Ann", "gm"))
    ann.locator(".move summary", has_text="Blast").click()
    blast = ann.locator("form", has_text="Blast 1–3 at Bob")
    blast.get_by_label("How much").fill("2")
    press(blast, "Blast")
    expect(ann.locator(".card", has_text="Bob")).to_contain_text(re.compile(r"Vigor\s*7 / 9"))
    ann.locator(".move summary", has_text="Cleave").click()
    cleave = ann.locator("form", has_text="Cleave Bob (and")
    cleave.get_by_label("and Cy").check()
    press(cleave, "Cleave")
    expect(ann.locator("#log")).to_contain_text("Ann: cleave Bob and Cy")
    press(ann, "Howl")
    expect(ann.locator("#awaited")).to_have_text("Your move, Wolf")
    press(ann, "Swing")
    expect(master.locator("#question")).to_contain_text("Does the chandelier hold?")
    press(master, "Only just")
    expect(ann.locator("#log")).to_contain_text("The game master answers “only just”.")
