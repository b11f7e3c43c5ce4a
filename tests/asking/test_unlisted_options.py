"""An option that is shown nowhere, and is taken only by an order that names it."""

import sys

import pytest

from overseer.engine import PASS
from overseer.engine.actions import unlisted
from overseer.shelf import game_named
from tests.asking.toys import melee, nudged, verdict


@pytest.fixture
def offering(monkeypatch):
    """Melee, in which swinging is unlisted."""
    rules = sys.modules[game_named("melee").turn.__module__]

    def options(fight, brawler):
        strikes = [rules.STRIKE(foe.name) for foe in fight.foes(brawler) if brawler.mana]
        return lambda: [unlisted(rules.SWING()), *strikes, PASS()]

    monkeypatch.setattr(rules, "options", options)


pytestmark = pytest.mark.usefixtures("offering")


def test_it_is_not_shown_but_can_be_named():
    bout = melee()
    assert bout.waiting.options == ["strike Bob", "strike Cy", "pass"]
    assert "swing" not in bout.reply + bout.refusal("Ann: howl")
    assert bout.post("Ann: swing").waiting.fighter == "GM"
    assert verdict(bout.post("GM: no"))["rules_replayed"]


def test_it_is_no_reason_to_ask():
    assert melee().post("Ann: pass").round == 2


def test_a_deadline_does_not_take_it():
    assert "chandelier" not in nudged(melee(deadline="1h"))
