"""What happens in a CORPS fight, and how it is told."""

from overseer.engine import Event, Secret, Sum


class RolledInitiative(Event):
    wording = "{fighter} rolls initiative: {roll}."
    fighter: str
    roll: Sum


class OrderSet(Event):
    wording = "Order of turns: {order}."
    order: str


class Hit(Event):
    wording = "{attacker} attacks {target}: {roll} against {defense}. A hit."
    stake = "hit"
    attacker: str
    target: str
    roll: Sum
    defense: Secret


class Missed(Event):
    wording = "{attacker} attacks {target}: {roll} against {defense}. A miss."
    attacker: str
    target: str
    roll: Sum
    defense: Secret


class Wounded(Event):
    wording = "{target} takes {damage} damage. {target}: {health}."
    target: str
    damage: Sum
    health: Secret


class Grappled(Event):
    wording = "{attacker} grapples {target}: {roll} against {defense}. The hold is made."
    stake = "grapple"
    attacker: str
    target: str
    roll: Sum
    defense: Secret


class FailedToGrapple(Event):
    wording = "{attacker} tries to grapple {target}: {roll} against {defense}. No hold."
    attacker: str
    target: str
    roll: Sum
    defense: Secret


class BrokeFree(Event):
    wording = "{fighter} breaks free of {holder}: {roll} against {defense}."
    stake = "break free"
    fighter: str
    holder: str
    roll: Sum
    defense: Secret


class StillHeld(Event):
    wording = "{fighter} fails to break free of {holder}: {roll} against {defense}."
    fighter: str
    holder: str
    roll: Sum
    defense: Secret


class Released(Event):
    wording = "{holder} lets go of {fighter}."
    stake = "break free"
    holder: str
    fighter: str


class TookCover(Event):
    wording = "{fighter} takes cover."
    fighter: str


class TurnedToFlee(Event):
    wording = "{fighter} turns to flee, which gives each foe in melee one attack."
    fighter: str


class Fled(Event):
    wording = "{fighter} gets away."
    stake = "escape"
    fighter: str


class LostTurn(Event):
    wording = "{fighter} is stunned, and loses the turn."
    fighter: str
