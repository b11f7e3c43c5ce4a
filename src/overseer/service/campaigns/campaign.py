"""One campaign, as each of its use cases opens it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from overseer.markup import GAP, Block, Heading, Paragraph
from overseer.referee.play.career import HOURS_IN_A_DAY
from overseer.refusal import Refusal
from overseer.service.characters.roster import Roster
from overseer.store import Database
from overseer.store.campaigns import StoredCampaign
from overseer.text.phrasing import counted
from overseer.text.words import one_line

MAX_NAME = 80
PAGE = 20
MAX_PAGES = 1_000_000

T = TypeVar("T")


@dataclass(frozen=True)
class Campaign:
    """It is known by its UUID, since a name can pass to another."""

    database: Database
    uuid: str
    clock: Callable[[], datetime]

    @contextmanager
    def opened(self, *, writing: bool = False) -> Iterator[tuple[StoredCampaign, Roster]]:
        with Roster.opened(self.database, self.uuid, self.clock(), writing=writing) as roster:
            assert roster.campaign
            yield roster.campaign, roster


def campaign_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A campaign needs a name, within the limit of {MAX_NAME} characters.")
    return name


def date_at(hours: int) -> str:
    days, spare = divmod(hours, HOURS_IN_A_DAY)
    return f"day {days + 1:,}" + (f" and {counted(spare, 'hour')}" if spare else "")


def heading_of(campaign: StoredCampaign) -> dict[str, Any]:
    """What every page about a campaign starts with."""
    settings = campaign.settings
    return {
        "name": campaign.name,
        "uuid": campaign.uuid,
        "game": campaign.rules.game,
        "edition": campaign.rules.edition,
        "hours": campaign.hours,
        "date": date_at(campaign.hours),
        "currencies": settings.currencies,
        "dice": settings.dice,
        "deadline": settings.deadline or None,
    }


def paged(fetch: Callable[[int, int], list[T]], page: int) -> tuple[list[T], bool]:
    """A page, and whether another follows. `fetch` is told how many to skip, and the most to give."""
    if not 1 <= page <= MAX_PAGES:
        raise Refusal("Pages are numbered from 1.")
    found = fetch((page - 1) * PAGE, PAGE + 1)
    return found[:PAGE], len(found) > PAGE


def section(title: str, blocks: Sequence[Block], more: int = 0) -> list[Block]:
    """Nothing, if there is nothing to put under the title."""
    rest = [Paragraph.of(f"And {more:,} more.")] if more > 0 else []
    return [GAP, Heading(title), *blocks, *rest] if blocks else []
