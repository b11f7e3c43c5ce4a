"""An export with any one value changed is refused, or else it can be shown and played on."""

import json
import random
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch

import pytest

from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import ready_characters
from tests.playing import Bout, rules, text_of
from tests.sparing import sampled

GAMES = ["kowsauni", "isadoln", "corps"]
ODD_VALUES = {
    int: [-1, 0, 1, 2, 7, 4_096, 10**9, 10**30, -(10**30)],
    str: ["", "x", "GM", "Ash", "Birch", "attack", "hp", "1d0", "{x}", "\x00\x1b[2J", "x" * 300, "0001-01-01T00:00:00"],
    bool: [True, False],
    list: [[], ["Zed"], [0]],
    dict: [{}],
    type(None): [0, 10**30, "x"],
}


def ready(game, name, more=""):
    first = next(iter(ready_characters(rules(game).game).values())).text
    return f"Name: {name}\n{first.partition(chr(10))[2]}\n{more}"


def answer(fights, name):
    for question in fights.show(name, "GM").data["waiting"]:
        said = question["options"][0] if question["kind"] == "choice" else f"rolled {question['dice'].split('d')[0]}"
        fights.post(name, f"{question['fighter']}: {said}", key=f"p{fights.show(name).data['entry']}")


@cache
def played(game):
    """A game master's export with something of everything in it."""
    with patch("secrets.token_bytes", bytes):
        bout = Bout(game, ready(game, "Ash"), ready(game, "Birch", "Hidden: yes"), dice="own", deadline="1h")
    bout.post("Ash: cut pear, next attack Birch when hp below 2", "GM: heal Ash 1, set Birch hp 29 because of a test")
    for _ in range(4):
        answer(bout.fights, bout.name)
    bout.undo().join(ready(game, "Birch"), 2)
    return export_fight(bout.fights, bout.name, "GM")


def places(value, kind=()):
    """Each (kind of place, container, key). Places that differ only in an index are of one kind."""
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        within = (*kind, key if isinstance(key, str) and "terms" not in kind and kind[-2:-1] != ("sections",) else "")
        yield within, value, key
        yield from places(each, within)


def damaged(game, rng):
    export = json.loads(played(game))
    if rng.random() < 0.3:  # The rules are not replayed for an older fight, so less stands in the way.
        export["entries"][0]["rules_version"] = 0
    by_kind = defaultdict(list)
    for kind, *place in places(export):
        by_kind[kind].append(place)
    part = rng.choice([*export, *["setup", "entries", "states"] * 6])
    kind = rng.choice([kind for kind in by_kind if kind[0] == part])
    container, key = rng.choice([by_kind[kind][-1], rng.choice(by_kind[kind])])
    if rng.random() < 0.2:
        del container[key]
    else:
        container[key] = rng.choice(ODD_VALUES.get(type(container[key]), [None]))
    return json.dumps(export)


def play_on(fights, game, name):
    for viewer in ("", "GM"):
        text_of(fights.show(name, viewer, log=True).document)
    text_of(fights.overview().document)
    export_fight(fights, name)
    steps = [
        lambda: answer(fights, name),
        lambda: fights.post(name, "GM: set Ash hp 1\nAsh: always attack weakest"),
        lambda: fights.nudge(name),
        lambda: fights.join(name, SheetText(ready(game, "Birch")), 1),
        *[lambda: fights.undo(name, "of a test")] * 6,
        lambda: answer(fights, name),
    ]
    for step in steps:
        with suppress(Refusal):
            step()


def try_import(database, game, text):
    """Whether the export was accepted. Anything but a refusal fails the test."""
    fights = Fights(database, lambda: datetime(2030, 1, 1, tzinfo=UTC))
    with suppress(Refusal):
        text_of(verify_export(text).document)
    try:
        import_fight(fights, text, "moved")
    except Refusal:
        assert not fights.overview().data["fights"]
        return False
    play_on(fights, game, "moved")
    fights.delete("moved")
    return True


@pytest.mark.parametrize("game", sampled(GAMES, 3))
def test_a_damaged_export_is_refused_or_plays_on(fights, game):
    rng = random.Random(game)
    assert try_import(fights.database, game, played(game))
    assert {try_import(fights.database, game, damaged(game, rng)) for _ in range(15)} == {True, False}


def order(export):
    """It was left in entry 1. Earlier states are told from the last, so damage to it reaches back that far."""
    return export["states"][-1]["seats"]["Ash"]["orders"][0]


@pytest.mark.parametrize(
    ("damage", "part"),
    [
        (lambda export: export["setup"].update(uuid="x" * 300), "its heading"),
        (lambda export: export.update(withheld=["Ash"]), "its heading"),
        (lambda export: export["setup"].update(secret="AQID"), "its secret"),
        (lambda export: export["setup"]["catalogue"]["sections"]["weapons"]["dagger"].update(damage="x"), "catalogue"),
        (lambda export: export["entries"][-1].update(due="2027-01-01T00:00:00"), "entry 7"),
        (lambda export: export["entries"][-1]["board"].update(waiting=[]), "entry 7"),
        (lambda export: export["entries"][1].update(key="\x00"), "entry 1"),
        (lambda export: order(export)["phrase"].update(targets=["Zed"]), "the state after entry 1"),
        (lambda export: order(export)["when"].update(number="name"), "the state after entry 1"),
        (lambda export: export["states"].pop(3), "state|the fight after"),
        (lambda export: export["entries"][-1].update(rules_version=999), "newer CORPS rules"),
    ],
)
def test_the_damaged_part_is_named(fights, damage, part):
    export = json.loads(played("corps"))
    damage(export)
    with pytest.raises(Refusal, match=part):
        import_fight(fights, json.dumps(export))
