"""The Combat Oriented Role-Playing System, as described in October 2013.

Its rules are in corps.rules, and the Python here reads and keeps its sheets and its catalogue.
"""

from overseer.engine import Budget, Field, Kind
from overseer.games.corps import kit, sheet
from overseer.games.corps.attributes import ATTRIBUTES, HIGHEST_FOR_NPC
from overseer.games.corps.between_fights import BetweenFights, Inventory
from overseer.games.corps.doubts import doubts
from overseer.games.corps.form import FORM
from overseer.games.corps.former import FORMER
from overseer.games.corps.gear import Armor, Shield, Weapon
from overseer.games.corps.skills import STANDARD_ROLL, Skill
from overseer.games.corps.slips import slips
from overseer.games.corps.spells import LONGEST_STUN, Knack, Spell
from overseer.language.own_sheets import OwnSheets, installed_game

GAME = installed_game(
    OwnSheets(
        package=__name__,
        version=1,
        entries=[Weapon, Armor, Shield, Spell, Knack, Skill],
        listing=kit.listing,
        slips=slips,
        doubts=doubts,
        form=FORM,
        read=sheet.read,
        campaign=BetweenFights(),
        inventory=Inventory(),
        common_dice=[STANDARD_ROLL],
        budget=Budget(
            60,
            ["strength", "constitution", "agility", "quickness"],
            "REA 10, PRE 10, SD 10, INT 10\nArmor: Chain\nWeapon: Longsword",
        ),
        former=FORMER,
        fields=[
            Field("power_points", "Power", Kind.POOL),
            Field("active_defense", "AD", about="A melee attack must match it."),
            Field(
                "ranged_defense",
                "RD",
                about="A missile, or a ranged spell at one target, must match it. Cover makes it your best defense.",
            ),
            Field("unarmed_defense", "UD", about="An attack in a grapple must match it."),
            Field("passive_defense", "PD", about="It serves for one who is stunned or fleeing."),
            *(Field(attribute, highest=HIGHEST_FOR_NPC) for attribute in ATTRIBUTES),
            *(Field(skill) for skill in ("weapon_skill", "unarmed_skill")),
            *(Field(bonus, lowest=-100) for bonus in ("initiative", "fortitude", "reflex", "will", "hit_bonus")),
            Field("stunned", kind=Kind.POOL, highest=LONGEST_STUN),
            Field("cover", kind=Kind.FLAG),
            Field("careless", kind=Kind.FLAG),
        ],
    )
)
