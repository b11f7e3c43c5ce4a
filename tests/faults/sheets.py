"""A plain fighter in each game. Two with the same sheet tie for the first turn, where a game has ties."""

NUMBERS = {
    "corps": "STR 16, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nWeapon: Longsword",
    "isadoln": "STR 5, DEX 5\nWeapon: Sword 4",
    "kowsauni": "Physical Power 4, Life 5, Speed 5, Combat Dice 4",
}
STAT = {"corps": "strength", "isadoln": "strength", "kowsauni": "physical_power"}


def sheet(game, name, *more):
    return "\n".join([f"Name: {name}", NUMBERS[game], *more])
