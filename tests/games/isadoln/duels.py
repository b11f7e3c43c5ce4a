"""Two plain fighters. Ash's attack total is the d20 plus 9, and Birch's dodge is the d30 plus 6."""

from tests.playing import Bout

ASH = "Name: Ash\nSTR 5, CON 3, LCK 2\nWeapon: Sword 4"
BIRCH = "Name: Birch\nDEX 6, CON 4"


def sheet(name, level=1, **stats):
    """A sheet with these stats, padded to the level with attributes that no roll uses."""
    spare = 10 * level - sum(stats.get(key, 0) for key in ("STR", "DEX", "LCK"))
    for key in ("CON", "INT", "CHA", "FOR", "PER", "LCK"):
        if key not in stats:
            stats[key] = max(0, min(spare, 20))
            spare -= stats[key]
    return "\n".join([f"Name: {name}", *(f"{key}: {value}" for key, value in stats.items())])


def duel(ash=ASH, birch=BIRCH, **rulings):
    """Birch has accepted the challenge, and it is Ash's turn."""
    return Bout("isadoln", ash, birch, **rulings).post("Birch: fight")


def melee(challengers, challenged, **rulings):
    """Sides of like fighters with these names, every challenge accepted."""
    sides = [[ASH.replace("Ash", name) for name in side.split()] for side in (challengers, challenged)]
    return Bout("isadoln", *sides, **rulings).post(*(f"{name}: fight" for name in challenged.split()))


def strike(bout, total):
    """Ash lands a blow of this total on Birch, who then passes if still able."""
    bout.post(f"GM: set Ash weapon {max(total - 6, 0)}", f"GM: set Ash strength {min(total - 1, 5)}")
    bout.post("Ash: attack, rolled 1", "Birch: take it")
    return (bout if bout.outcome else bout.post("Birch: pass"))["Birch"]
