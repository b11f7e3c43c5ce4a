"""Catalogues: a game's gear and powers as TOML, which a game master can add to or replace."""

from overseer.engine.catalogue.entries import Catalogue, E, Entry, as_written, beyond, formula_faults, without_written
from overseer.engine.catalogue.reader import read_catalogue

__all__ = ["Catalogue", "E", "Entry", "as_written", "beyond", "formula_faults", "read_catalogue", "without_written"]
