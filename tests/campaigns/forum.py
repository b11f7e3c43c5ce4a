"""A campaign in a test, with a clock that the test moves."""

from datetime import UTC, datetime, timedelta

from overseer.referee.play.admission import SheetText
from overseer.referee.record.entries import DiceSource
from overseer.service.campaigns import Campaigns, Deed, RuleChange, SettingsChange
from overseer.service.fights.exchange import export_fight, verify_export
from overseer.service.fights.playing import Fights
from tests.playing import text_of

POTIONS = """house rules for Isadoln
kind potion, counted
stat Potions, a list of potions
potion Salve, on myself
    heal me by 10
action "drink" a potion
    take 1 from potion
"""
OGRE = "Name: Ogre\nSTR 19\nNPC: yes\nHidden: yes\nHP: 137"


def said(result):
    """All that a result says, in any form."""
    return " ".join([text_of(result.document), text_of(result.private), *result.warnings, str(result.data)])


class Forum:
    """Its fights have reported dice. `forum["Ash"]` is a stored character's JSON."""

    def __init__(self, database, game, name="Marches", currencies=(), deadline="", **rules):
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)
        self.campaigns, self.fights = Campaigns(database, lambda: self.now), Fights(database, lambda: self.now)
        settings = SettingsChange(currencies, dice=DiceSource.REPORTED, deadline=deadline)
        self.name, self.founded = name, self.campaigns.create(name, RuleChange(game, **rules), settings)
        self.member = self.campaigns.named(name)
        self.gm = self.member.as_game_master()

    def __getitem__(self, name):
        return self.gm.characters.show(name).data

    def player(self, name):
        return self.campaigns.named(self.name, name)

    def wait(self, **time):
        self.now += timedelta(**time)

    def add(self, *sheets, monster=False):
        for sheet in sheets:
            self.gm.characters.add(self.member.rules(), SheetText(sheet), monster=monster)
        return self

    def do(self, *deed, **options):
        return self.gm.characters.do(Deed(*deed, **options))

    def change(self, anyway=False, **change):
        return self.gm.rules.change(RuleChange(**change), anyway=anyway)

    def fight(self, name, sides, *posts, **options):
        """`sides` is as in "Ash, Birch / 3 Rat"."""
        result = self.gm.fights.start(name, sides.split("/"), **options)
        for post in posts:
            result = self.fights.post(name, post)
        return result

    def settled(self, name, sides, *posts):
        self.fight(name, sides, *posts, "GM: end draw")
        return self.gm.characters.settle(name)

    def fighter(self, fight, name):
        return next(each for each in self.fights.show(fight, "GM").data["fighters"] if each["name"] == name)

    def waiting(self, part):
        return [each["name"] for each in self.gm.day().data[part]]

    def is_replayed(self, fight):
        verified = verify_export(export_fight(self.fights, fight)).data
        return verified["rules_replayed"] and not verified["warnings"]
