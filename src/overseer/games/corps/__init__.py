"""The Combat Oriented Role-Playing System, as described in October 2013."""

from overseer.engine import Field, Game, Kind
from overseer.games.corps import options, rules, sheet
from overseer.games.corps.gear import Armor, Weapon
from overseer.games.corps.rulings import RULINGS
from overseer.games.corps.state import ATTRIBUTES, STANDARD_ROLL, Fight, Fighter

GAME = Game(
    id="corps",
    title="CORPS",
    credit="The Combat Oriented Role-Playing System, October 2013 edition, "
    "nortain.blogspot.com/2013/10/corps-attributes-of-character.html",
    version=1,
    package=__name__,
    entries=[Weapon, Armor],
    form=sheet.FORM,
    read=sheet.read,
    fighter=Fighter,
    fight=Fight,
    turn=rules.turn,
    verbs=options.VERBS,
    objection=options.objection,
    can_hurt=rules.can_hurt,
    rulings=RULINGS,
    common_dice=[STANDARD_ROLL],
    fields=[
        Field("power_points", "Power", Kind.POOL),
        Field("active_defense", "AD"),
        Field("ranged_defense", "RD"),
        Field("unarmed_defense", "UD"),
        Field("passive_defense", "PD"),
        *(Field(attribute, highest=sheet.HIGHEST_FOR_NPC) for attribute in ATTRIBUTES),
        *(Field(bonus, lowest=-100) for bonus in ("initiative", "fortitude", "reflex", "will", "hit_bonus")),
        Field("stunned", kind=Kind.POOL, highest=100),
        Field("cover", kind=Kind.FLAG),
        Field("careless", kind=Kind.FLAG),
    ],
)
