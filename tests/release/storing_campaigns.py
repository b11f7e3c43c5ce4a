"""What format 2 added: rulebooks, house rules, sealed choices and campaigns, in a database of their own."""

import msgspec

from overseer.service.campaigns import Campaigns, Deed
from overseer.service.fights.exchange import export_fight
from overseer.service.fights.playing import Fights
from overseer.service.fights.revising import revise
from overseer.service.rulebooks import RulebookText, Rules, ready_characters
from overseer.shelf import starters
from overseer.store import Database
from tests.campaigns.forum import OGRE, POTIONS, Forum
from tests.fighters import ASH, BIRCH
from tests.release.recorded import lasting

CAMPAIGN = "Marches"


def shown_in(database):
    """Every fight, and all that the campaign's game master can look at."""
    fights, member = Fights.at(str(database)), Campaigns.at(str(database)).named(CAMPAIGN)
    master, names = member.as_game_master(), ("Ash", "Birch", "Ogre")
    shown = {
        "fights": {
            each["name"]: fights.show(each["name"], "GM", log=True).data for each in fights.overview().data["fights"]
        },
        "characters": {
            name: master.characters.show(name).data | master.characters.history(name).data for name in names
        },
        "campaign": member.heading() | member.rules_history().data,
        **master.players.listing().data,
        **master.encounters.listing().data,
        "requests": [
            {key: each[key] for key in ("number", "player", "state")}
            for each in master.requests.waiting().data["requests"]
        ],
    }
    return lasting(shown)


def store_campaign(database):
    forum = Forum(database, "isadoln", CAMPAIGN, ["gold"], house_rules=[("potions.rules", POTIONS)])
    forum.add(f"{ASH}\nPlayer: Ann\nPotions: Salve x2", f"{BIRCH}\nPlayer: Bo").add(OGRE, monster=True)
    forum.do("award", "party", "gold", 20)
    forum.settled("the ford", "Ash / Birch", "Birch: fight", "Ash: attack Birch, rolled 12", "Birch: take it")
    forum.gm.calendar.advance("2d", "they make camp")
    forum.change(rulings=["dodge=at-least"])
    forum.gm.encounters.save("Cave", "2 Ogre")
    forum.fight("the cave", "party / Cave", "Ash: always dodge 50% of the time, drink Salve when hp below 50")
    forum.player("Ann").as_player().ask(Deed("buy", "Ash", "Lantern", price="5 gold"))
    return {name: forum.gm.players.invite(name).data["secret"] for name in ("GM", "Ann")}


def store_rulebooks(fights):
    def start(name, starter):
        rules = Rules(starter)
        fights.new(name, rules, [[sheet] for sheet in list(ready_characters(rules.game).values())[:2]])

    start("sealed", "secret-moves")
    fights.post("sealed", "thrust", "Ilse", story="Ilse lunges.")
    start("revised", "powers")
    fights.post("revised", "Garrick: pass\nSable: use Call Wolf\nGM: give Garrick Burning for 3 rounds")
    revise(
        fights, "revised", RulebookText(starters()["powers"].replace("cooldown 2", "cooldown 3")), "Mend is too good"
    )
    asked = fights.show("revised").data["waiting"][0]["fighter"]
    fights.post("revised", f"{asked}: next pass", not_now=True)


def store_campaigns(folder):
    (folder / "exports").mkdir(parents=True)
    database = Database(str(folder / "overseer.db"))
    links, fights = store_campaign(database), Fights(database)
    store_rulebooks(fights)
    shown = shown_in(folder / "overseer.db")
    for name in shown["fights"]:
        (folder / "exports" / f"{name.replace(' ', '-')}.gm.json").write_text(export_fight(fights, name, "GM"), "utf-8")
    (folder / "campaign.json").write_text(Campaigns(database).named(CAMPAIGN).as_game_master().export(), "utf-8")
    (folder / "shown.json").write_bytes(msgspec.json.encode(shown | {"links": links}))
