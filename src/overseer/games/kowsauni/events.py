"""What happens in a Kowsauni fight, and how it is told."""

from overseer.engine import Event, Health, Secret, Sum


class RolledForTie(Event):
    wording = "{fighter} rolls {roll} to break a tie in Speed."
    fighter: str
    roll: Sum


class OrderSet(Event):
    wording = "Order of turns: {order}."
    order: str


class RolledCombatDice(Event):
    wording = "{fighter} rolls Combat Dice: {roll}."
    fighter: str
    roll: Secret


class Declared(Event):
    wording = "{fighter} puts the roll on {stance}."
    fighter: str
    stance: str


class Attacked(Event):
    wording = "{attacker} attacks {target}{means}. {kind}: {damage}. {target}: {health}{guard}."
    attacker: str
    means: str
    target: str
    damage: Sum
    kind: str
    health: Health
    guard: Secret | str


class Used(Event):
    wording = "{fighter} uses {power}{cost}."
    fighter: str
    power: str
    cost: Secret


class Activated(Event):
    wording = "{fighter} activates {trait}{uses}."
    fighter: str
    trait: str
    uses: Secret


class Switched(Event):
    wording = "{fighter} switches {item}.{gear}"
    fighter: str
    item: str
    gear: Secret


class Healed(Event):
    wording = "{fighter} is healed by {amount}. {fighter}: {health}."
    fighter: str
    amount: Sum
    health: Health


class Affected(Event):
    wording = "{fighter} has {change}."
    fighter: str
    change: Secret


class PointsReset(Event):
    wording = "The battle is over, so AP and MP return to 0."
