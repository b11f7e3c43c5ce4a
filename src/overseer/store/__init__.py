"""The database: the only place that knows SQL."""

from overseer.store.database import Database
from overseer.store.fights import FightTable, StoredFight

__all__ = ["Database", "FightTable", "StoredFight"]
