"""Where Isadoln's text can be read in more than one way."""

from overseer.engine import Ruling

RULINGS = [
    Ruling(
        "dodge",
        {
            "within-10": "A dodge must land within 10 of the attack, so a roll too high also fails.",
            "at-least": "A dodge succeeds at the attack less 10, or anything higher.",
        },
    ),
    Ruling(
        "avoid_until",
        {
            "first-attack": "A fight can be avoided only before it begins.",
            "own-attack": "Avoidance stays open, as a whole turn, until one has attacked.",
        },
    ),
    Ruling(
        "dodge_cost", {"move": "A dodge takes one of the two moves of the next turn.", "free": "A dodge takes no move."}
    ),
    Ruling(
        "armor",
        {"wears-down": "Every hit wears armor down.", "threshold": "An attack total below the armor does nothing."},
    ),
    Ruling("escape_bonus", {"level": "Escape and pursuit add the level.", "dex": "Escape and pursuit add DEX."}),
    Ruling(
        "escape_after_dodge",
        {"no": "An escape needs the whole turn.", "yes": "An escape may follow a dodge as the second move."},
    ),
    Ruling("lethal", {"yes": "A blow can take a fighter below 0, and kill.", "no": "A blow stops at 0."}),
    Ruling(
        "hit_points",
        {"100": "Everyone starts with 100 hit points, or with any agreed larger number."},
        numbers=range(100, 100_001),
        before_start=True,
    ),
]
