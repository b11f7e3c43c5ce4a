"""The Combat Oriented Role-Playing System, as described in October 2013."""

from overseer.engine import Budget, Field, Game, Kind, always
from overseer.games.corps import options, rules, sheet, tactics
from overseer.games.corps.attributes import ATTRIBUTES, HIGHEST_FOR_NPC
from overseer.games.corps.between_fights import BetweenFights
from overseer.games.corps.form import FORM
from overseer.games.corps.gear import Armor, Shield, Weapon
from overseer.games.corps.rolls import STANDARD_ROLL
from overseer.games.corps.rulings import RULINGS
from overseer.games.corps.skills import Skill
from overseer.games.corps.spells import LONGEST_STUN, Knack, Spell
from overseer.games.corps.stalemate import can_hurt
from overseer.games.corps.state import Fight, Fighter

GAME = Game(
    id="corps",
    title="CORPS",
    credit="The Combat Oriented Role-Playing System, October 2013 edition, "
    "nortain.blogspot.com/2013/10/corps-attributes-of-character.html "
    "(the catalogue is house content, except where the manual credits the author)",
    version=1,
    package=__name__,
    entries=[Weapon, Armor, Shield, Spell, Knack, Skill],
    form=FORM,
    read=sheet.read,
    fighter=Fighter,
    fight=Fight,
    turn=rules.turn,
    verbs=options.VERBS,
    objection=options.objection,
    tactics={"caster": always(options.CAST, options.ATTACK)},
    can_hurt=can_hurt,
    rulings=RULINGS,
    campaign=BetweenFights(),
    common_dice=[STANDARD_ROLL],
    sensible=tactics.sensible,
    budget=Budget(
        60,
        ["strength", "constitution", "agility", "quickness"],
        "REA 10, PRE 10, SD 10, INT 10\nArmor: Chain\nWeapon: Longsword",
    ),
    most_sides=None,
    fields=[
        Field("power_points", "Power", Kind.POOL),
        Field("active_defense", "AD"),
        Field("ranged_defense", "RD"),
        Field("unarmed_defense", "UD"),
        Field("passive_defense", "PD"),
        *(Field(attribute, highest=HIGHEST_FOR_NPC) for attribute in ATTRIBUTES),
        *(Field(skill) for skill in ("weapon_skill", "unarmed_skill")),
        *(Field(bonus, lowest=-100) for bonus in ("initiative", "fortitude", "reflex", "will", "hit_bonus")),
        Field("stunned", kind=Kind.POOL, highest=LONGEST_STUN),
        Field("cover", kind=Kind.FLAG),
        Field("careless", kind=Kind.FLAG),
    ],
)
