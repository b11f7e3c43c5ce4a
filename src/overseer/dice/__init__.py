"""Dice: how they are written, their exact odds, and the hash chain that rolls them."""

from overseer.dice.notation import Dice, Formula

__all__ = ["Dice", "Formula"]
