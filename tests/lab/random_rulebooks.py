"""Rulebooks made up at random, out of every word of the language that bears on how a fight goes."""

from copy import copy

DECLARED = """
game Whim
stat Might, Skill, 0 to 9
stat Body, dice, usually d6
stat Tough, yes or no
stat Blade, a weapon
stat Spells, a list of spells
stat Items, a list of items
pool Mana, up to 3 + Skill
note Tally, from 0
note Mood, from "calm"
number Guard = Skill + 2
kind weapon
    Edge: 1
    Heft: no dice
weapon Sword, Edge: 2, Heft: 1d4 + 1
weapon Club
    adds 1 to Guard
kind spell
    Element: "none"
    Casts: 0
kind item, counted
manner "care", costs 1 Mana
table Grade
    2 or less: 0
    3 to 6: 2
    7 or more: 1d3
ruling Luck
    "fair": "One way."
    "foul": "The other."
character Ash: Might 3, Skill 2, Blade: Sword, Spells: Spark, Items: Potion x2
character Bo
    Might 2, Skill 2, Body: d4+1, Tough: yes
    Blade: Club
    Spells: Frost, Spark
character Imp: Might 1, Skill 4
"""
ORDERS = [
    "",
    "order by Skill, then by seat",
    "order by Skill + Tally, then at random",
    "order by 1d4 + Skill, then by Might, then at random, rolled once",
    "order at random",
    "order by sides",
    "order by sides in turn",
    "order by Skill, then by a roll-off of 1d3",
    "order 1 + Skill / 3 turns each, by Skill - 2 * turn, then by a roll-off of 1d2, kept if yes",
    "order 1 + Might / 3 turns each, by Skill - turn, then at random",
    "order by posting",
    "order by Mana, then at random, in secret",
    "order all at once",
]
HEALTH = ["health 12 + Might", "health 6 + 3 * Might, kept up to date", "health 14\ndead when Health <= -3"]
EXTRAS = ["no passing", "bench all but 1", "beaten when Tally >= 9", "beaten when I have Burning and I have Cursed"]
EVENTS = [
    *("when the fight starts", "when the round starts", "when my turn comes", "when I pass", "when my turn starts"),
    *("when my turn ends", "when the round ends", "when I would fall", "when I fall"),
]
FOR_THE_TABLE = ["as the round opens", "once a round", "as the fight ends"]
OF_DAMAGE = [
    *("before I deal damage", "before an ally takes damage", "before I take damage", 'before I take damage as "fire"'),
    *("after I deal damage", "after I take damage"),
]
AIMS = ["a foe", "a foe", "an ally", "a fighter", "a standing or fallen ally", "up to 2 foes"]
LIMITS = ["costs 1 Mana", "costs 2 Health", "cooldown 1", "2 uses", "free", 'with "care"', "unlisted if Mana > 2"]
FIRE = '"fire"'
GROUPS = ["foe", "foe", "ally", "other ally", "fighter", "fallen ally", "entrant"]


def rulebook(rng):
    return "\n".join([DECLARED, *Author(rng).rulebook()]) + "\n"


def under(line, lines):
    return [line, *(f"    {each}" for each in lines)]


class Author:
    """It knows which fighters and numbers have names where it is writing, and whether dice may be thrown there."""

    def __init__(self, rng, fighters=("me", "Rival"), numbers=()):
        self.rng, self.fighters, self.numbers = rng, fighters, numbers
        self.depth, self.is_calm, self.may_call, self.may_choose = 0, False, True, True

    def but(self, **changes):
        other = copy(self)
        vars(other).update(depth=self.depth + 1, **changes)
        return other

    def knowing(self, *fighters, numbers=()):
        return self.but(fighters=(*self.fighters, *fighters, *fighters), numbers=(*self.numbers, *numbers))

    def one(self, *choices):
        """A choice that is a function is written only if it is picked."""
        choice = self.rng.choice([each for each in choices if each])
        return choice() if callable(choice) else choice

    def some(self, choices, most):
        return self.rng.sample(choices, self.rng.randint(0, most))

    def rulebook(self):
        calm, aimed = self.but(is_calm=True), self.knowing("target")
        yield from (self.one(*ORDERS, " "), self.one(*HEALTH), *self.some(EXTRAS, 1))
        yield "note Rival, from nobody" + self.one(" ", ", forgotten when Rival is beaten")
        yield from under("rule Trick(bonus)", [*self.but(may_call=False, numbers=("bonus",)).lines(2), "answer bonus"])
        yield from under('action "attack" a foe', [*aimed.lines(0, 1), f"damage target by {self.dice()} + Might"])
        for word in self.some(["shove", "taunt"], 2):
            header = ", ".join([f'action "{word}" {self.one(*AIMS)}', *self.some(LIMITS, 2)])
            needs = [f'require {calm.knowing("target").flag()}, or "No."'] * self.rng.randint(0, 1)
            yield from under(header, [*needs, *aimed.lines(2)])
        yield from under('action "blast" an amount of Mana at a foe', aimed.knowing(numbers=["amount"]).lines(1))
        yield 'action "cast" ' + self.one("a spell", "any spell", "a spell, ranked by spell's Casts")
        for spell in ('Spark, Element: "fire"', "Frost, costs 1 Mana"):
            aim = self.one("on a foe", "on each foe", "on an ally", "on up to 2 foes")
            yield from under(f"spell {spell}, {aim}", ["add 1 to Casts", *aimed.lines(1)])
        yield 'action "drink" an item, free'
        yield from under("item Potion, on myself", ["take 1 from Potion", *self.lines(1)])
        for status in ("Burning", "Cursed"):
            yield from under(f"status {status}", self.one(self.event, ["adds 1 to Might"], ["adds -1 to Guard"]))
        for _ in range(self.rng.randint(0, 2)):
            yield from self.event(*FOR_THE_TABLE)
        yield from self.one([""], [""], [""], self.step)

    def event(self, *others):
        if self.rng.random() < 0.6:
            return under(self.one(*EVENTS, *others), self.lines(1))
        event, inner = self.one(*OF_DAMAGE), self.knowing("attacker", numbers=["harm"])
        change = self.one("take 1 from harm", "set target to me", 'set type to "fire"', "set harm to harm * 2")
        return under(event, inner.lines(1) if event.startswith("after") else [change, *inner.lines(0, 1)])

    def step(self):
        event = self.one('before a round, if Mood is "calm"', "when the order is set, if Mana > 1")
        return under(event, [*self.lines(1), 'set Mood to "wary"'])

    def lines(self, fewest, most=2):
        lines, author = [], self
        for _ in range(self.rng.randint(min(fewest, 1), most)):
            if self.rng.random() < 0.2:
                lines.append(f"let {(name := f'n{len(author.numbers)}')} = {author.number()}")
                author = copy(author)
                author.numbers = (*author.numbers, name)
            lines += author.block() if self.depth < 3 and self.rng.random() < 0.3 else [author.deed()]
        return lines

    def block(self):
        inner, (group, member) = self.but(), self.group()
        return self.one(
            lambda: under(f"if {inner.flag()}", [*inner.lines(1), *self.some(["stop"], 1)]),
            lambda: under(f"if {inner.flag()}", inner.lines(1)) + under("otherwise", inner.lines(1)),
            group and (lambda: under(f"for {group}", self.knowing(member).lines(1))),
            lambda: under(f"repeat {self.one('2', 'min(Skill, 3)', '1d2')} times", inner.lines(1, 1)),
            lambda: under("try", inner.lines(1)),
            "harm" not in self.numbers and (lambda: under(f"damage {self.fighter()} by 1d4", inner.lines(1, 1))),
            self.may_choose and self.choice,
        )

    def choice(self):
        inner = self.but(may_choose=False, fighters=("me", "Rival"))
        who = self.one("choose", f"{self.fighter()} chooses", "each reserve chooses", "each fighter chooses in secret")
        first = self.one('"parry", costs 1 Mana', '"parry"', '"parry", 1 use')
        return under(who, [*under(first, inner.lines(1, 1)), *under('"brace"', inner.lines(0, 1))])

    def deed(self):
        who, inner = self.fighter(), self.but()
        status, time = self.one("Burning", "Cursed"), self.one(" ", " for 2 turns", " for 1 rounds", " for 1d2 rounds")
        rare = self.one(
            *(f"{who} {fate}" for fate in ("is beaten", "dies", "is not beaten", "takes a turn early") if who != "me"),
            *("I flee", "I avoid the fight", "I win", "call a draw", "set Side to 3 - Side", "add 1 to Actions"),
        )
        return self.one(
            lambda: f"damage {who} by {inner.number()}",
            lambda: f"damage {who} by {self.dice()} as {self.one('Mood', FIRE)}",
            lambda: f"heal {who} by {inner.number()}",
            lambda: f"add {inner.number()} to {self.of(self.one('Tally', 'Mana', 'Might', 'Guard'))}",
            lambda: f"take {inner.number()} from {self.of(self.one('Tally', 'Mana', 'Health'))}",
            lambda: f"set {self.of(self.one('Tally', 'Skill', 'Mana'))} to {self.one('0', '4', '1d4')}",
            lambda: f"set {self.of('Rival')} to {who}",
            lambda: f"set {self.of('Mood')} to {self.word()}",
            lambda: f"set {self.of('Blade')} to {self.one('Sword', 'Club', 'nothing')}",
            lambda: f"set Tough to {inner.flag()}",
            lambda: f"add 1 to {self.of('Blade')}'s Edge",
            lambda: f"change {self.of(self.one('Might', 'Skill', 'Guard'))} by {self.one('-2', '1d2')} for 1 rounds",
            f"give {who} {status}{time}",
            f"give {who} {self.one('Potion', 'Frost')}",
            f"remove {self.one(status, 'Spark')} from {who}",
            f'say "{{{who}}} has {{Tally}}."',
            self.may_call and (lambda: f"do Trick({inner.number()})"),
            self.one("add 1 to Tally", "add 1 to Tally", "summon Imp"),
            rare if self.rng.random() < 0.5 else "",
        )

    def fighter(self):
        return self.rng.choice(self.fighters)

    def of(self, name):
        who = self.fighter()
        return name if who == "me" else f"{who}'s {name}"

    def group(self):
        """Nothing, if its members' name is taken."""
        group = self.one(*GROUPS)
        inner, member = self.but(), group.split()[-1]
        if member in self.fighters:
            return "", ""
        where = self.one(" ", lambda: f" where {member}'s Mana > {inner.small()}", f" where {member} has no Burning")
        return f"each {group}{where}" + self.one(" ", f" ranked by -{member}'s Health"), member

    def word(self):
        return self.one('"calm"', '"fire"', '"Fire, +2 Ice"', 'Mood + "wet"', "list(spell's Element for each spell)")

    def small(self):
        return str(self.rng.randint(0, 4))

    def dice(self):
        return self.one(
            *("1d6", "2d4", "1d6", "Body", "Blade's Heft", "2d3 exploding", "3d6 keeping highest 2", "3dF"),
            *("2d6 keeping lowest", "(min(Skill, 4))d6 counting 4 or more", "1d(min(Might, 9))", "1d{0, 2, 5}"),
        )

    def number(self):
        plain = [self.small, *self.numbers, *(self.of(each) for each in ("Might", "Guard", "Tally", "Mana", "Health"))]
        if self.depth > 4 or self.rng.random() < 0.5:
            return self.one(*plain, not self.is_calm and self.dice)
        inner, (group, member) = self.but(), self.group()
        number, sign = inner.number, self.one("+", "-", "*", "/")
        return self.one(
            lambda: f"({number()} {sign} {self.one('2', number) if sign != '/' else self.one('2', '(Mana - 2)')})",
            lambda: f"{self.one('min', 'max', 'remainder')}({number()}, {number()})",
            lambda: f"{self.one('abs', 'floored', 'public', 'just', 'Grade' if not self.is_calm else '')}({number()})",
            lambda: f"({number()} if {inner.flag()} otherwise {number()})",
            self.one("round", "Turns Taken", "Potion", "Blade's Edge", 'amount("Ice", Mood)', "(50% of Health)"),
            self.one(f"seat({self.fighter()})", "sides(Body)", "count(each word in Mood)", "(Health / 3 rounded up)"),
            group and f"{self.one('total', 'highest', 'lowest')}({member}'s Mana for {group})",
            group and f"count({group})",
            not self.is_calm and self.roll,
            not self.is_calm and self.may_call and (lambda: f"Trick({number()})"),
        )

    def roll(self):
        return self.one(
            f"(1d6 + Might against {self.fighter()})",
            f"({self.fighter()} rolls 1d6 + Skill)".replace("me rolls ", ""),
            "natural(2d4 + Might)",
            "count(each die in 3d6 where die > 3)",
            "random(each fighter)'s Might",
        )

    def flag(self):
        inner, who = self.but(), self.fighter()
        return self.one(
            *[lambda: f"{inner.number()} {self.one('>', '<', '>=', '<=', 'is', 'is not')} {inner.number()}"] * 3,
            lambda: f"{inner.number()} is from 2 to 5",
            self.depth < 4 and (lambda: f"({inner.flag()}) {self.one('and', 'or')} not ({inner.flag()})"),
            who != "me" and f"{who} {self.one('has Burning', 'is beaten', 'is a foe', 'is nobody', 'has Sword')}",
            self.one(self.of("Tough"), 'Mood is "fire"', 'Mood has "fire"', 'ruling Luck is "fair"', "round > 2"),
            self.one("Blade has Heft", "Blade is Club", 'Action is "attack"'),
        )
