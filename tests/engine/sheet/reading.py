"""Sheets read under each game's form, before the game has checked them."""

from overseer.engine.registry import find_game
from overseer.engine.sheet import read_sheet


def read(game, text):
    return read_sheet(find_game(game).form, text, "Untitled")


def said(sheet):
    """Every value on a sheet that was read without a problem."""
    assert sheet.problems == []
    return sheet.texts | sheet.numbers | sheet.lists | sheet.flags


def read_back(game, sheet):
    """What the printed sheet says, with its notes."""
    again = read(game, sheet.printed())
    return said(again), again.notes
