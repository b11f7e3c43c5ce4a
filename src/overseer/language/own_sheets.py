"""All that one of our games needs in order to read its own sheets. None of it is public."""

from overseer.engine.former import Former, Stored
from overseer.language.book import AIM
from overseer.language.book import Entry as Written
from overseer.language.faults import Fault, mend
from overseer.language.loading import installed_game
from overseer.language.running.consulting import Consultation
from overseer.language.running.draft import Draft, Fields, Kit, answered
from overseer.language.running.lists import amount_of, amounts_in, joined, with_amounts
from overseer.language.running.own_sheets import OwnSheets
from overseer.language.running.state import Held

__all__ = [
    "AIM",
    "Consultation",
    "Draft",
    "Fault",
    "Fields",
    "Former",
    "Held",
    "Kit",
    "OwnSheets",
    "Stored",
    "Written",
    "amount_of",
    "amounts_in",
    "answered",
    "installed_game",
    "joined",
    "mend",
    "with_amounts",
]
