"""A campaign of 200 characters and 2,000 fights, against a tenth of that. It exits with 1 if a target is missed."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from overseer.service.campaigns import Deed
from overseer.store import Database
from tests.campaigns.forum import Forum
from tests.web.serving import Server, serving

FEW, MANY = 20, 200
FIGHTS_EACH = 10
PAGE_RUNS, COMMAND_RUNS = 21, 3
TARGET = 2

Work = Callable[[], object]


def built(location: str, characters: int) -> Forum:
    """Each character has fought ten times. For a half the last fight is overdue, and for a tenth it is to be settled.
    A tenth have made a request. Hero 0 is in no fight, and Hero 1 is in one."""
    forum = Forum(Database(location, serving=True), "isadoln", currencies=["gold"], deadline="48h")
    forum.now = datetime.now(UTC).replace(microsecond=0) - timedelta(days=3)
    forum.add("Name: Rat\nSTR 1\nHP: 8", monster=True)
    for at in range(characters):
        hero = f"Hero {at}"
        forum.add(f"Name: {hero}\nSTR 8, DEX 8\nPlayer: Player {at}").do("award", hero, "gold", 1_000)
        for number in range(FIGHTS_EACH - 1):
            forum.settled(f"{hero}, {number}", f"Rat / {hero}", f"GM: damage {hero} 1")
        if at % 2:
            forum.fight(f"{hero}, last", f"Rat / {hero}")
        elif at % 10 == 2:
            forum.fight(f"{hero}, last", f"Rat / {hero}", "GM: end draw")
            forum.player(f"Player {at}").as_player().ask(Deed("buy", hero, "Rope", price="1 gold"))
        else:
            forum.settled(f"{hero}, last", f"Rat / {hero}")
    return forum


def pages(forum: Forum, server: Server) -> Iterator[tuple[str, Work]]:
    def asking(who: str, place: str, form: Callable[[], dict[str, object]] | None = None) -> Work:
        here, cookie = seats[who]
        address = place.format(here=here, seat=here.rpartition("/")[2])
        return lambda: server.page("POST" if form else "GET", address, cookie, data=form and form()).raise_for_status()

    seats = {who: server.enter(forum.gm.players.invite(who).data["secret"]) for who in ("GM", "Player 1")}
    fight, award = forum.member.fight("Hero 1, last"), {"name": "Hero 0", "kind": "award", "amount": 1, "what": "gold"}
    yield "Today", asking("GM", "{here}")
    for title in ("Fights", "Characters", "Monsters", "Players", "Rules"):
        yield title, asking("GM", f"{{here}}/{title.lower()}")
    yield "Start a fight", asking("GM", "{here}/fights/new")
    yield "A character", asking("GM", "{here}/characters/sheet?name=Hero+1")
    yield "The game master's table", asking("GM", f"/tables/{{seat}}.{fight}")
    yield "A player's page", asking("Player 1", "{here}")
    yield "An award", asking("GM", "{here}/characters/changes", lambda: award)


def commands(location: str) -> Iterator[tuple[str, Work]]:
    def running(*words: str) -> Work:
        command = [sys.executable, "-m", "overseer", *words, "--db", location]
        return lambda: subprocess.run(
            [word.replace("#", str(next(numbers))) for word in command], check=True, capture_output=True
        )

    numbers, within = count(), ("--campaign", "Marches")
    yield "`campaign day`", running("campaign", "day", "Marches")
    yield "`campaign show`", running("campaign", "show", "Marches", "Player 1")
    yield "`list`", running("list", *within)
    yield "`character list`", running("character", "list", *within)
    yield "`character award`", running("character", "award", "Hero 0", "1", "gold", *within)
    yield "`new`", running("new", "Rats #", "--side", "Rat", "--side", "2 Rat", *within)
    yield "`post`", running("post", "Hero 1, last", "GM: damage Rat 1")
    yield "`character award party`", running("character", "award", "party", "1", "gold", *within)
    yield "`campaign change --dry-run`", running("campaign", "change", "Marches", "--ruling", "lethal=no", "--dry-run")
    running("campaign", "settle", "Marches")()
    yield "`campaign advance`", running("campaign", "advance", "Marches", "1d")


def seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compared(many: Iterator[tuple[str, Work]], few: Iterator[tuple[str, Work]], runs: int) -> Iterator[bool]:
    """The two take turns."""
    for (title, large), (_, small) in zip(many, few, strict=True):
        slow, quick = map(statistics.median, zip(*((seconds(large), seconds(small)) for _ in range(runs)), strict=True))
        print(f"| {title} | {1000 * slow:,.0f} ms | {1000 * quick:,.0f} ms | {slow / quick:.2f} |", flush=True)
        yield slow / quick <= TARGET


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        places = {size: f"{folder}/{size}.db" for size in (MANY, FEW)}
        forums = [built(place, size) for size, place in places.items()]
        served = [servers.enter_context(serving(place)) for place in places.values()]
        print(f"| Page or command | {MANY} characters | {FEW} characters | Ratio |\n|---|--:|--:|--:|")
        held = [*compared(*map(pages, forums, served), PAGE_RUNS)]
        held += compared(*map(commands, places.values()), COMMAND_RUNS)
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
