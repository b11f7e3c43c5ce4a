"""A toy game, unlike the three that ship: a tug of war with no attacks and no turns.

Each round everyone declares and rolls, and only then is anything resolved. Every side but the strongest loses
footing, all at once, so both sides can fall together. It is found through the entry point beside this file.
"""

from contextlib import suppress

from overseer import engine
from overseer.dice import Dice
from overseer.engine import (
    PASS,
    Character,
    Event,
    Field,
    Form,
    Game,
    Health,
    Kind,
    Label,
    Roll,
    Ruling,
    Sum,
    Verb,
    Withdrawn,
    open_round,
    settle,
)

HEAVE = Verb("heave", stake="pull")
DIG_IN = Verb("dig in")


class Puller(engine.Fighter):
    heft: int
    breath: int = 2


class Heaved(Event):
    wording = "{puller} heaves: {pull}."
    stake = "pull"
    puller: str
    pull: Sum


class Slid(Event):
    wording = "{puller} slides, and is at {footing}."
    puller: str
    footing: Health


def read(sheet, rulebook):
    heft = sheet.number("heft", 1, 9)
    fighter = Puller(name=sheet.name, hp=3 * heft, max_hp=3 * heft, heft=heft)
    return Character(fighter, {"heft": heft, "hp": fighter.hp}, {"Footing": str(fighter.hp)})


def turn(table, tug):
    open_round(table, tug, [])
    pulls = dict.fromkeys((puller.side for puller in tug.standing()), 0)
    for puller in tug.standing():
        with suppress(Withdrawn):
            pulls[puller.side] += pull(table, tug, puller)
    for puller in tug.standing():
        if any(pulls[other] >= pulls.get(puller.side, 0) for other in pulls if other != puller.side):
            puller.hp = max(puller.hp - 4, 0)
            table.say(Slid(puller.name, Health.of(puller)))
            settle(table, tug, puller)


def pull(table, tug, puller):
    action = table.choose(puller, lambda: [*[HEAVE()] * bool(puller.breath), DIG_IN(), PASS()])
    if action.verb is not HEAVE:
        puller.breath += 1
        return puller.heft * (action.verb is DIG_IN)
    puller.breath -= 1
    first = table.roll(puller, lambda: Roll("the heave", Dice(3, 4, keep=2), heft=puller.heft))
    # Looking at a throw alone and then within a larger sum is what the three real games never do.
    surges = tug.rulings["surge"] == "yes" and first.reaches(8 + puller.heft)
    heave = first + table.roll(puller, Roll("the surge", Dice(1, 2))) if surges else first
    table.say(Heaved(puller.name, heave))
    return heave.total


GAME = Game(
    id="tug",
    title="Tug of War",
    version=1,
    form=Form(Label("Heft")),
    read=read,
    fighter=Puller,
    turn=turn,
    verbs=[HEAVE, DIG_IN],
    rulings=[Ruling("surge", {"yes": "A top roll adds 1d2.", "no": "It does not."})],
    fields=[Field("heft", "Heft"), Field("breath", "Breath", Kind.POOL)],
)
