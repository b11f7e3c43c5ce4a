"""The Isadoln forum's combat rules. They are in isadoln.rules, and the Python here reads and keeps its sheets."""

from overseer.engine import Budget, Dice, Field, Kind
from overseer.games.isadoln import sheet
from overseer.games.isadoln.between_fights import BetweenFights, Inventory
from overseer.games.isadoln.former import FORMER
from overseer.language.own_sheets import OwnSheets, installed_game

GAME = installed_game(
    OwnSheets(
        package=__name__,
        version=1,
        form=sheet.FORM,
        read=sheet.read,
        campaign=BetweenFights(),
        inventory=Inventory(),
        common_dice=[Dice(1, 20), Dice(1, 6)],
        budget=Budget(20, ["strength", "dexterity", "luck"], "Weapon: Sword 20\nArmor: Mail 40"),
        former=FORMER,
        fields=[
            Field("armor", "Armor", Kind.POOL),
            Field("blessed_armor", "Blessed"),
            Field("weapon", "Weapon"),
            Field("level", "Level", lowest=1),
            Field("strength", "STR"),
            Field("dexterity", "DEX"),
            Field("luck", "LCK"),
            Field("luck_used", kind=Kind.FLAG),
        ],
    )
)
