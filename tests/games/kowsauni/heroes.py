"""Short ways to set up a Kowsauni test."""

from tests.playing import Bout


def hero(name, numbers="", **lists):
    """A sheet with no budget, and 100 health unless it gives Life: `hero("Ash", "PP 8", powers="Brace")`."""
    life = [] if "Life" in numbers else ["Life 10"]
    labelled = [f"{label.title()}: {entries}" for label, entries in lists.items()]
    return "\n".join([f"Name: {name}", numbers, *life, *labelled, "NPC: yes"])


def duel(ash="", birch="", *, theirs=None, catalogue="", rulings=None, **lists):
    """Ash, who has the lists and acts first, against Birch, who has `theirs`."""
    first = hero("Ash", ash if "Speed" in ash else f"Speed 5\n{ash}", **lists)
    return Bout("kowsauni", first, hero("Birch", birch, **theirs or {}), catalogue=catalogue, **rulings or {})


def charged(bout, points=9):
    return bout.post(f"GM: set Ash ap {points}, set Ash mp {points}")


def lost(bout, name="Birch"):
    return bout[name].max_hp - bout[name].hp
