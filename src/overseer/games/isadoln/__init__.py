"""The Isadoln forum's combat rules."""

from overseer.engine import Budget, Field, Game, Kind
from overseer.games.isadoln import options, rules, sheet, stalemate, tactics
from overseer.games.isadoln.between_fights import BetweenFights
from overseer.games.isadoln.rulings import RULINGS
from overseer.games.isadoln.state import D6, D20, Fight, Fighter

GAME = Game(
    id="isadoln",
    title="Isadoln",
    credit="The Isadoln forum's combat rules, by Destaris (2013), isadoln.rpg-board.net",
    version=1,
    package=__name__,
    form=sheet.FORM,
    read=sheet.read,
    fighter=Fighter,
    fight=Fight,
    turn=rules.turn,
    verbs=options.VERBS,
    manners=[options.LUCK],
    objection=options.objection,
    can_hurt=stalemate.can_hurt,
    rulings=RULINGS,
    campaign=BetweenFights(),
    tactics={"plain": tactics.PLAIN},
    common_dice=[D20, D6],
    sensible=tactics.sensible,
    budget=Budget(20, ["strength", "dexterity", "luck"], "Weapon: Sword 20\nArmor: Mail 40"),
    most_sides=None,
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
