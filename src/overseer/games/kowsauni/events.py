"""What happens in a Kowsauni fight, and how it is told."""

from overseer.engine import Event, Secret, Sum


class RolledForTie(Event):
    wording = "{fighter} rolls {roll} to break a tie in Speed."
    fighter: str
    roll: Sum


class OrderSet(Event):
    wording = "Order of turns: {order}."
    order: str


class RolledCombatDice(Event):
    wording = "{fighter} rolls Combat Dice{roll}."
    fighter: str
    roll: Secret


class Declared(Event):
    wording = "{fighter} puts the roll on {stance}."
    fighter: str
    stance: str


class Attacked(Event):
    wording = "{attacker} attacks {target} for {damage} damage. {target}: {health}{guard}."
    attacker: str
    target: str
    damage: Sum
    health: Secret
    guard: Secret
