"""An untitled play-by-post hero game, named here for the member who posted it."""

from overseer.engine import Budget, Field, Game, Kind, always
from overseer.games.kowsauni import options, rules, sheet, stalemate, tactics
from overseer.games.kowsauni.between_fights import BetweenFights
from overseer.games.kowsauni.combat_dice import MOST_POINTS
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.rulings import RULINGS
from overseer.games.kowsauni.state import MAX_LIFE, MAX_SPEED, Fight, Fighter
from overseer.games.kowsauni.traits import Ability, Item, Specialty
from overseer.games.kowsauni.turn_order import D10

GAME = Game(
    id="kowsauni",
    title="Kowsauni",
    credit="An untitled hero game posted by Kowsauni, gaiaonline.com/guilds/viewtopic.php?t=25033667 "
    "(the catalogue is house content, except where the manual credits the author)",
    version=1,
    package=__name__,
    entries=[Specialty, Ability, Power, Item],
    campaign=BetweenFights(),
    form=sheet.FORM,
    read=sheet.read,
    fighter=Fighter,
    fight=Fight,
    turn=rules.turn,
    verbs=options.VERBS,
    objection=options.objection,
    can_hurt=stalemate.can_hurt,
    rulings=RULINGS,
    tactics={"plain": always(options.ATTACK, options.OFFENCE)},
    common_dice=[D10],
    sensible=tactics.sensible,
    budget=Budget(sheet.STARTING_POINTS, ["physical_power", "defense", "combat_dice", "life", "speed"]),
    most_sides=None,
    fields=[
        Field("offence", "Offence", Kind.POOL),
        Field("guard", "Guard", Kind.POOL),
        Field("ap", "AP", Kind.POOL),
        Field("mp", "MP", Kind.POOL),
        Field("physical_power", "PP"),
        Field("defense", "DEF"),
        Field("combat_dice", "CD", highest=MOST_POINTS),
        Field("speed", "SPD", highest=MAX_SPEED),
        Field("mental_power"),
        Field("life", lowest=1, highest=MAX_LIFE),
        Field("out_of_reach", kind=Kind.FLAG),
    ],
)
