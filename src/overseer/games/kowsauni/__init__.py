"""An untitled play-by-post hero game, named here for the member who posted it.

Its rules are in kowsauni.rules, and the Python here reads and keeps its sheets and its catalogue.
"""

from overseer.engine import Budget, Dice, Field, Kind
from overseer.games.kowsauni import kit, sheet
from overseer.games.kowsauni.between_fights import BetweenFights, Inventory
from overseer.games.kowsauni.doubts import doubts
from overseer.games.kowsauni.former import FORMER
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.slips import slips
from overseer.games.kowsauni.traits import Ability, Item, Specialty
from overseer.language.own_sheets import OwnSheets, installed_game

GAME = installed_game(
    OwnSheets(
        package=__name__,
        version=1,
        entries=[Specialty, Ability, Power, Item],
        listing=kit.listing,
        slips=slips,
        doubts=doubts,
        campaign=BetweenFights(),
        inventory=Inventory(),
        form=sheet.FORM,
        read=sheet.read,
        common_dice=[Dice(1, 10)],
        budget=Budget(30, ["physical_power", "defense", "combat_dice", "life", "speed"]),
        former=FORMER,
        fields=[
            Field("offence", "Offence", Kind.POOL),
            Field("guard", "Guard", Kind.POOL),
            Field("ap", "AP", Kind.POOL),
            Field("mp", "MP", Kind.POOL),
            Field("physical_power", "PP"),
            Field("defense", "DEF"),
            Field("combat_dice", "CD", highest=20),
            Field("speed", "SPD", highest=200),
            Field("mental_power", "MEN"),
            Field("life", lowest=1, highest=10_000),
            Field("out_of_reach", kind=Kind.FLAG),
        ],
    )
)
