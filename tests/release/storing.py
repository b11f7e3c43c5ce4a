"""Makes the fixtures for today's stored format: python -m tests.release.storing

Run it once, when a new format is released. An older format's folder is never made again.
"""

import random
from pathlib import Path

import msgspec

from overseer.referee.play.admission import SheetText
from overseer.referee.record.entries import DiceSource
from overseer.service.characters.keeping import Characters
from overseer.service.discord import channels
from overseer.service.discord.members import Member
from overseer.service.fights.exchange import export_fight
from overseer.service.fights.opening import opening_of
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import Rules
from overseer.service.web.links import guests, invite
from overseer.store.tables import FORMAT
from tests.conformance.randomly import random_answer
from tests.release.recorded import lasting
from tests.release.storing_campaigns import store_campaigns

CHANNEL, GAME_MASTER, PLAYER = 8 * 10**17, 10**18, 10**18 + 1
# The game, its two stored characters, a third who joins, a stat, and a catalogue of the game master's own.
CASTS = [
    (
        "kowsauni",
        "sable",
        "cinder",
        "vex",
        "defense",
        '[powers.Jab]\nkind = "physical"\ncost = 1\nprice = 1\ndamage = "2"',
    ),
    ("isadoln", "torvald", "ilse", "pip", "luck", ""),
    ("corps", "bob", "maelis", "wren", "will", '[weapons.Cudgel]\nkind = "heavy"\ndamage = "1d6"'),
]


def shown_in(database):
    """Every fight and character, as the game master's JSON."""
    fights, characters = Fights.at(str(database)), Characters.at(str(database), "GM")
    shown = {
        "fights": {
            each["name"]: fights.show(each["name"], "GM", log=True).data for each in fights.overview().data["fights"]
        },
        "characters": {
            each["name"]: characters.show(each["name"]).data | characters.history(each["name"]).data
            for each in characters.overview().data["characters"]
        },
    }
    return lasting(shown)


def play_until(fights, name, rng, done):
    for _ in range(1_000):
        with fights.opened(name) as fight:
            last = fight.last()
        if done(last):
            return
        board = last.entry.board
        answers = (random_answer(rng, board) for _ in range(100))
        stays = next(answer for answer in answers if not answer.endswith(("avoid", "escape", "flee")))
        last_up = next(score.name for score in reversed(board.scores) if score.status == "standing")
        fights.post(name, f"GM: damage {last_up} 500" if board.round > 6 else stays)
    raise AssertionError(f"{name} never got there.")


def in_mid_turn(row):
    return row.entry.board.round and row.state.position.inputs


def store_game(fights, rng, game, first, second, third, stat, catalogue):
    characters, plain = Characters(fights.database), Rules(game)
    names = [characters.add(plain, characters.sheet_of(each, Rules(game))).data["name"] for each in (first, second)]
    sides = [[characters.sheet_of(name, Rules(game))] for name in names]
    one, other = names

    fights.new(name := f"{game} finished", plain, sides)
    fights.post(name, f"Story, with an accent: touché.\n{one}: cut pear", key="post-1")
    play_until(fights, name, rng, lambda row: row.entry.number == 4)
    fights.undo(name, "it was posted in the wrong thread", fresh_dice=True)
    play_until(fights, name, rng, lambda row: row.entry.board.outcome)
    characters.settle(name)

    ruling = plain.game.rulings[0]
    house = Rules(game, [f"{ruling.key}={list(ruling.readings)[-1]}"], [("house.toml", catalogue)])
    fights.new(name := f"{game} in mid-turn", house, sides, DiceSource.REPORTED, deadline="48h")
    play_until(fights, name, rng, in_mid_turn)
    lurker = characters.sheet_of(third, Rules(game))
    fights.join(name, SheetText(f"{lurker.text}\nNPC: yes\nHidden: yes"), 2)
    edits = [f"effect {one} {stat} +2 for 2 rounds", f"damage {other} 2", f"heal {other} 1", f"set {one} {stat} 4"]
    fights.post(name, "\n".join([*(f"GM: {edit}" for edit in edits), f"{other}: pass when hp below 2"]))

    fights.new(name := f"{game} with our dice", plain, sides)
    play_until(fights, name, rng, lambda row: row.entry.number > 3 and row.state.deal.revealed)
    fights.post(name, "GM: skip " + other)


def store_everything(folder, seed=1):
    (folder / "exports").mkdir(parents=True)
    fights, rng = Fights.at(str(folder / "overseer.db")), random.Random(seed)
    for cast in CASTS:
        store_game(fights, rng, *cast)

    characters = Characters(fights.database)
    characters.award("Cinder", 3, "CP", because="of the rooftop")
    characters.spend("Cinder", "life +1")
    characters.undo("Cinder", "she is saving up")

    gathering = opening_of(Rules("isadoln"), [], DiceSource.OWN, "", 0, fights.clock())
    channels.start(fights, CHANNEL, GAME_MASTER, "gathering", gathering)
    Member(fights, CHANNEL, channels.Account(PLAYER, "ann")).join("Name: Ash\nSTR 7, DEX 4", 1, None, 1, as_it_is=True)
    with fights.opened("isadoln in mid-turn", writing=True) as fight:
        links = {invite(fight, guest).secret: guest.role for guest in guests(fight)}

    shown = shown_in(folder / "overseer.db")
    for name in shown["fights"]:
        for viewer in ("", "GM"):
            export = msgspec.json.format(export_fight(fights, name, viewer), indent=-1)
            (folder / "exports" / f"{name.replace(' ', '-')}.{viewer.lower() or 'public'}.json").write_text(
                export, "utf-8"
            )
    (folder / "shown.json").write_bytes(msgspec.json.encode(shown | {"links": links}))


if __name__ == "__main__":
    store_everything(kept := Path(__file__).with_name(f"format-{FORMAT}"))
    store_campaigns(kept / "campaigns")
