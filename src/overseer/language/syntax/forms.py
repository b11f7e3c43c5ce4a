"""How each kind of line is written, by its first word, for the message about one that cannot be read."""

DECLARATIONS = {
    "game": "game Skirmish",
    "about": 'about "A quick duel with two dice."',
    "sheets": "sheets as in Kowsauni",
    "duels": "duels only",
    "no": "no passing",
    "bench": "bench all but 1",
    "stat": "stat Might, 0 to 5",
    "pool": "pool Mana, up to 10",
    "note": "note Wounds, from 0",
    "number": "number Defense = 10 + Agility",
    "health": "health 10 + 2 * Vigor",
    "mark": 'mark "in cover" if Cover',
    "beaten": "beaten when Wounds >= 3",
    "dead": "dead when Health <= -10",
    "points": "points 8 among Might, Skill",
    "require": 'require Mana > 0, or "{me} has no mana."',
    "order": "order by Speed, then at random",
    "kind": "kind spell",
    "rule": "rule Bonus(score) = score / 2",
    "table": "table Wound",
    "grid": "grid Score",
    "ruling": "ruling Ties",
    "action": 'action "attack" a foe, costs 1 Mana',
    "every": "every action",
    "manner": 'manner "luck", 1 use',
    "tactic": 'tactic "careful"',
    "character": "character Ilse: Might 3, Skill 2",
    "example": 'example "A plain hit"',
    "when": "when my turn starts",
    "before": 'before I take damage as "fire"',
    "after": "after I deal damage",
    "once": "once a round",
    "as": "as the round opens",
}
AT_THE_MARGIN = DECLARATIONS | {"status": "status Poisoned"}  # A status is an entry, of a kind that every game has.
STATEMENTS = {
    "let": "let attack = 1d20 + Might",
    "set": "set Mana to 3",
    "add": "add 1 to Mana",
    "take": "take 1 from target's Mana",
    "change": "change target's Armor by -2 for 2 rounds",
    "if": "if attack >= target's Defense",
    "otherwise": "otherwise if attack is 1",
    "for": "for each foe where foe's Health < 5",
    "repeat": "repeat 3 times",
    "do": "do Wound(target, 3)",
    "answer": "answer Might + 2",
    "stop": "stop",
    "try": "try",
    "quietly": "quietly take 1 from Mana",
    "waive": 'waive "guard"',
    "use": "use spell on target",
    "say": 'say "{me} misses {target}."',
    "succeed": 'succeed "{target} parries."',
    "choose": "choose",
    "ask": 'ask the game master "Does it fit?"',
    "damage": "damage target by 1d6 + Might",
    "heal": "heal me by 1d6",
    "give": "give target Burning for 3 turns",
    "remove": "remove Burning from target",
    "summon": "summon Wolf",
    "call": "call a draw",
    "require": DECLARATIONS["require"],
}
TRAITS = {
    **STATEMENTS,
    **{word: DECLARATIONS[word] for word in ("when", "before", "after")},
    "adds": "adds 2 to Armor",
    "works": "works if not Packed",
}
STEPS = {
    "dice": "dice 4, 6",
    "expect": "expect Ilse's Health is 12",
    "set": "set Ilse's Health to 3",
    "ruling": 'ruling Ties is "defender"',
}
BY_FIRST_WORD = {"declaration": DECLARATIONS, "statement": STATEMENTS, "trait": TRAITS, "step": STEPS}

# For a line that starts with none of those words.
OTHERS = {
    "declaration": "A line at the margin starts with a word such as stat, pool, health, order, action or when.",
    "statement": "A line here starts with a word such as let, if, damage, heal, set, add, take, give or say.",
    "trait": "A line here gives a field, as in “Power: 3”, or starts with a word such as damage, give, adds or when.",
    "step": "A line of an example is like “Ilse against Bo”, “dice 4, 6”, “Ilse: attack Bo” or “expect Ilse wins”.",
    "option": 'Each line under a choice is an option in quotation marks, as in: "dodge", costs 1 Stamina',
    "key": "The heading of a row or a column is a word, a number, or a range such as 1 to 5.",
    "reading": 'A reading is written like this: "defender": "A tie goes to the defender."',
    "preference": 'A line of a tactic is written like this: "drink" Potion when Health below 5',
    "value": 'A value is a number, dice, a name or a sum, or a word in quotation marks, as in "fire".',
}
NOTHING_BELOW = "Nothing is under this line. Indent the lines that belong to it further than it is."
REMARK = " If it is only a remark, put # before it."
ENTRY = 'An entry is written like this: spell Fireball, costs 3 Mana, Element: "fire"'
EVENTS_OF = {
    "round": "For something that happens in every round, write “when the round starts” or “when the round ends”. "
    "The lines under that are run for each fighter, as “me”.",
    "turn": "For something that happens in every turn, write “when my turn starts” or “when my turn ends”.",
}
