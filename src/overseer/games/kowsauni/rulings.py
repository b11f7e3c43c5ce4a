"""Where Kowsauni's text can be read in more than one way."""

from overseer.engine import Ruling

RULINGS = [
    Ruling(
        "dice_19",
        {
            "5d10": "The Combat Dice table has two rows for 19 points. Use the first.",
            "9d6": "Use the second row for 19 points.",
        },
    ),
    Ruling(
        "guard",
        {
            "until-next-turn": "A guard lasts until its owner's first turn of the next round.",
            "round": "Everyone rolls and declares as the round opens, and guards end with the round.",
        },
    ),
    Ruling(
        "extra_turn_dice",
        {
            "every-attack": "The offence roll joins every basic attack of the round.",
            "once": "The offence roll joins only the round's first attack.",
        },
    ),
    Ruling(
        "extra_turn_speed", {"fixed": "Speed 25 acts at 25, 10 and 0.", "minus-ten": "Speed 25 acts at 25, 15 and 5."}
    ),
    Ruling(
        "speed_ties",
        {"once": "A tie in Speed is rolled once a fight.", "each-round": "A tie is rolled again each round."},
    ),
]
