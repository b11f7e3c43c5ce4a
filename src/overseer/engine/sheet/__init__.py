"""Character sheets as players type them."""

from overseer.engine.sheet.entries import look_up
from overseer.engine.sheet.form import Form, Label, Takes
from overseer.engine.sheet.reader import read_sheet
from overseer.engine.sheet.sheet import Sheet

__all__ = ["Form", "Label", "Sheet", "Takes", "look_up", "read_sheet"]
