"""The database: the only place that knows SQL."""

from overseer.store.characters import CharacterTable, StoredCharacter
from overseer.store.database import Database, Unavailable
from overseer.store.fights import FightTable, StoredFight

__all__ = ["CharacterTable", "Database", "FightTable", "StoredCharacter", "StoredFight", "Unavailable"]
