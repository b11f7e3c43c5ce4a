"""The game master's day: all that waits for them, the most urgent first."""

from typing import Any

from overseer.markup import GAP, Block, Heading, Paragraph, Span
from overseer.service.campaigns import requests
from overseer.service.campaigns.campaign import PAGE, date_at, heading_of, section
from overseer.service.campaigns.fights import RUNNING, grid_of, row_of
from overseer.service.characters.roster import Roster
from overseer.service.result import Result
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.store.campaigns import StoredCampaign
from overseer.store.characters import Among, ListedCharacter
from overseer.text.phrasing import counted

MOST_DUE_NEXT = 5

_TROUBLED = Among(troubled=True)


def day_of(campaign: StoredCampaign, roster: Roster) -> Result:
    """Each part has at most a page, and `counts` says how many there are in all."""
    fights, now = CampaignFights(campaign.connection, campaign.uuid), roster.now
    overdue, waiting = fights.overdue(now, PAGE), campaign.requests.waiting(PAGE)
    parts: dict[str, list[dict[str, Any]]] = {
        "overdue": [row_of(each, now) for each in overdue],
        "your_move": [row_of(each, now) for each in fights.awaiting_the_game_master(now, PAGE)],
        "requests": list(map(requests.row_of, waiting)),
        "unsettled": [row_of(each, now) for each in fights.at(Stage.UNSETTLED, most=PAGE)],
        "characters": list(map(_troubled, roster.table.listing(_TROUBLED, most=PAGE))),
        "due_next": [row_of(each, now) for each in fights.next_due(now, MOST_DUE_NEXT)],
    }
    counts = {
        "overdue": fights.count_overdue(now),
        "your_move": fights.count_awaiting_the_game_master(now),
        "requests": campaign.requests.count_waiting(),
        "unsettled": fights.count(Stage.UNSETTLED),
        "characters": roster.table.count(_TROUBLED),
    }
    troubled = [Paragraph.of(Span(f"{row['name']}:", "strong"), f" {row['trouble']}") for row in parts["characters"]]
    sections: dict[str, tuple[str, list[Block]]] = {
        "overdue": ("Overdue", grid_of(parts["overdue"])),
        "your_move": ("Your move", grid_of(parts["your_move"])),
        "requests": ("Waiting to be approved", [block for each in waiting for block in requests.blocks_of(each)]),
        "unsettled": ("Ready to settle", grid_of(parts["unsettled"])),
        "characters": ("Characters who need you", list(troubled)),
    }
    running = fights.count(*RUNNING)
    document: list[Block] = [
        Heading(f"{campaign.name}, {date_at(campaign.hours)}: {counted(running, 'fight')} running"),
        *(block for key, (title, blocks) in sections.items() for block in section(title, blocks, counts[key] - PAGE)),
    ]
    if not any(counts.values()):
        document += [GAP, Paragraph.of("Nothing is waiting for you.")]
    document += section("Due next", grid_of(parts["due_next"]))
    return Result(document, heading_of(campaign) | parts | {"counts": counts, "running": running})


def _troubled(character: ListedCharacter) -> dict[str, str]:
    glance = character.glance
    sinking = [f"{glance.state}."] if glance.is_sinking else []
    illegal = ["The sheet is not legal.", *glance.problems] if glance.problems else []
    return {"name": character.name, "player": glance.player, "trouble": " ".join([*sinking, *illegal])}
