"""What happens in an Isadoln fight, and how it is told."""

from overseer.engine import Event, Health, Secret, Sum


class Accepted(Event):
    wording = "{fighter} stands and fights."
    fighter: str


class TriedToAvoid(Event):
    wording = "{fighter} tries to avoid the fight: {roll}."
    fighter: str
    roll: Sum


class Avoided(Event):
    wording = "{challenger} rolls {roll}, and does not beat it."
    stake = "avoid"
    fighter: str
    challenger: str
    roll: Sum


class Cornered(Event):
    wording = "{challenger} rolls {roll}, so {fighter} must fight."
    fighter: str
    challenger: str
    roll: Sum


class Attacked(Event):
    wording = "{attacker} attacks {target}: {blow}."
    attacker: str
    target: str
    blow: Sum


class Dodged(Event):
    wording = "{fighter} dodges: {roll}, inside the {needed} needed."
    stake = "dodge"
    fighter: str
    roll: Sum
    needed: str


class FailedToDodge(Event):
    wording = "{fighter} fails to dodge: {roll}, outside the {needed} needed."
    fighter: str
    roll: Sum
    needed: str


class CouldNotDodge(Event):
    wording = "{fighter} has no move left to dodge with."
    fighter: str


class Hit(Event):
    wording = "{attacker} hits for {damage} damage. {target}: {health}{armor}."
    stake = "hit"
    attacker: str
    target: str
    damage: Sum
    health: Health
    armor: Secret


class Bounced(Event):
    wording = "{attacker}'s blow is less than {target}'s armor, and does nothing."
    attacker: str
    target: str


class Spared(Event):
    wording = "The fight is not lethal, so the blow stops at 0 hit points."


class TriedToEscape(Event):
    wording = "{runner} tries to escape: {roll}."
    runner: str
    roll: Sum


class Caught(Event):
    wording = "{pursuer} pursues: {roll}, and catches {runner}."
    stake = "catch"
    pursuer: str
    runner: str
    roll: Sum


class Outrun(Event):
    wording = "{pursuer} pursues: {roll}, and is outrun."
    pursuer: str
    roll: Sum


class LetGo(Event):
    wording = "{pursuer} does not pursue."
    pursuer: str


class CouldNotPursue(Event):
    wording = "{pursuer} has no move left to pursue with."
    pursuer: str


class Escaped(Event):
    wording = "{runner} escapes."
    stake = "escape"
    runner: str
