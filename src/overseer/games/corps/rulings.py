"""Where the CORPS text can be read in more than one way."""

from overseer.engine import Ruling

RULINGS = [
    Ruling(
        "bonus",
        {
            "half": "An attribute's bonus is half of its score less 10, rounded down.",
            "linear": "An attribute's bonus is its score less 12.",
        },
    ),
    Ruling(
        "passive_quickness",
        {
            "half": "Passive Defense adds half of the modified Quickness, rounded down.",
            "none": "Passive Defense adds no Quickness.",
        },
    ),
    Ruling(
        "half_strength",
        {
            "bonus": "Unarmed Defense adds half of the Strength bonus.",
            "score": "Unarmed Defense adds half of the Strength score.",
        },
    ),
]
