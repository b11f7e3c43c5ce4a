"""The Isadoln forum's combat rules."""

from overseer.engine import Field, Game, Kind, always
from overseer.games.isadoln import options, rules, sheet, stalemate
from overseer.games.isadoln.campaign import Campaign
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
    campaign=Campaign(),
    tactics={"plain": always(options.ATTACK, options.FIGHT, options.DODGE, options.PURSUE)},
    common_dice=[D20, D6],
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
