"""Reading a page at a time, so that a page costs the same however many fights and entries there are."""

import msgspec
from sqlalchemy import Connection, select

from overseer.engine.words import fold
from overseer.referee.record import Entry, Row, Setup, State
from overseer.store.fights import StoredFight
from overseer.store.tables import entries, fights


def page_of_fights(connection: Connection, search: str, skip: int, most: int) -> list[tuple[str, Setup, Entry]]:
    """The name, setup and latest entry of each fight whose name holds `search`."""
    latest = select(entries.c.entry).where(entries.c.fight == fights.c.uuid).order_by(entries.c.number.desc()).limit(1)
    query = select(fights.c.name, fights.c.setup, latest.scalar_subquery())
    query = query.where(fights.c.handle.contains(fold(search), autoescape=True)).order_by(fights.c.handle)
    return [
        (name, msgspec.json.decode(setup, type=Setup), msgspec.json.decode(entry, type=Entry))
        for name, setup, entry in connection.execute(query.offset(skip).limit(most))
    ]


def page_of_rows(fight: StoredFight, newest: int, most: int) -> list[Row]:
    """Newest first."""
    wanted = (entries.c.fight == fight.setup.uuid) & (entries.c.number <= newest)
    query = select(entries.c.entry, entries.c.state).where(wanted).order_by(entries.c.number.desc()).limit(most)
    return [
        Row(msgspec.json.decode(entry, type=Entry), msgspec.json.decode(state, type=State))
        for entry, state in fight.connection.execute(query)
    ]


def undos(fight: StoredFight) -> dict[int, int]:
    """The number of each undo, by the entry that it voids."""
    voiding = (entries.c.fight == fight.setup.uuid) & entries.c.voids.is_not(None)
    found = fight.connection.execute(select(entries.c.voids, entries.c.number).where(voiding))
    return {row.voids: row.number for row in found}
