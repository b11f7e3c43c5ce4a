"""What a designer could script for the reference duels: a plain loop, and icepool."""

from random import random

KOWSAUNI = (
    "Name: Ash\nPower 8, Defense 5, Combat Dice 5, Life 8, Speed 4",
    "Name: Birch\nPower 6, Defense 9, Combat Dice 4, Life 8, Speed 3",
)
ISADOLN = (
    "Name: Ash\nSTR 7, DEX 4\nWeapon: Sword 8\nArmor: Mail 40\nNPC: yes",
    "Name: Birch\nSTR 5, DEX 8\nWeapon: Sword 6\nArmor: Mail 60\nNPC: yes",
)


def loop(fights):
    """Ash deals 3d4 - 2, and Birch 1d12 + 1."""
    wins = 0
    for _ in range(fights):
        ash = birch = 80
        while True:
            birch -= int(random() * 4) + int(random() * 4) + int(random() * 4) + 1
            if birch <= 0:
                wins += 1
                break
            ash -= int(random() * 12) + 2
            if ash <= 0:
                break
    return wins / fights


def race(first, second, first_needs, second_needs, turns):
    """The chance that the first's running damage, clipped at the foe's health, gets there before the second's."""
    from icepool import Die

    ours = theirs = Die([0])
    wins = before = 0.0
    for _ in range(turns):
        ours = (ours + first).clip(None, first_needs)
        done = ours.quantity(first_needs) / ours.denominator()
        wins += (done - before) * (1 - theirs.quantity(second_needs) / theirs.denominator())
        theirs, before = (theirs + second).clip(None, second_needs), done
    return wins


def icepool_kowsauni():
    from icepool import d

    return race(3 @ d(4) - 2, d(12) + 1, 80, 80, 41)


def icepool_isadoln():
    from icepool import d, map

    def damage(attack, dexterity):
        return map(lambda blow, dodge: 0 if abs(blow - dodge) <= 10 else blow, d(20) + attack, d(30) + dexterity)

    return race(damage(15, 8), damage(11, 4), 160, 140, 130)
