"""The fighters that the CORPS tests share."""

import re

from overseer.games.corps.attributes import ATTRIBUTES
from tests.playing import Bout


def sheet(name, *lines, **scores):
    """Every attribute that is not stated is 10, for a bonus of 0."""
    attributes = [f"{each.replace('_', ' ')}: {scores.pop(each, 10)}" for each in ATTRIBUTES]
    assert not scores
    return "\n".join([f"Name: {name}", *attributes, *lines])


def bob(*lines, **scores):
    """The author's knight: AD 19, RD 18, UD 13, PD 18."""
    knight = ["Armor: Plate", "Weapon: Longsword", "Weapon Skill: 1", "HP: 60"]
    return sheet("Bob", *knight, *lines, **{"strength": 16, "quickness": 14, **scores})


def lark(*lines):
    """The author's sample line of defenses."""
    return sheet("Lark", "AD:20 RD:15 UD:19 PD:15", "HP: 40", *lines)


def ogre(*lines):
    """+4 to hit, and 2d10 + 4 damage. Every defense is 12, but for UD 14."""
    return sheet("Ogre", "Weapon: Warhammer", "HP: 40", *lines, strength=18, agility=14)


def archer(*lines):
    return sheet("Wren", "Weapon: Shortbow", "HP: 40", *lines)


def mage(spells, *lines):
    """+3 with high magic, +2 with wild magic, and 22 power points."""
    return sheet("Mage", f"Spells: {spells}", "HP: 40", *lines, reasoning=16, presence=14)


def dummies(*names):
    """Fighters with 40 hit points, 12 in every defense and no bonus to anything."""
    return [sheet(name, "HP: 40") for name in names]


def begun(*sides, **options):
    """A fight at its first turn, in which fighters act in the order listed."""
    bout = Bout("corps", *sides, **options)
    faces = (max(24 - 4 * place, 2) for place in range(len(bout.json["fighters"])))
    return bout.post(*(f"{each['name']}: rolled {next(faces)}" for each in bout.json["fighters"]))


def hp(bout, *names):
    return [bout[name].hp for name in names]


def awaited(bout):
    """The roll that the reply asks for, with what will be added: "2d12 + 4 Strength"."""
    added = re.search(rf"({bout.waiting.dice} [+−].*)\.$", bout.reply)
    return added[1] if added else bout.waiting.dice
