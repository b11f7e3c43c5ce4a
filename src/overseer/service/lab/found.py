"""Telling what a search found, and how far it can be trusted."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from overseer.markup import Block, Paragraph, Span
from overseer.referee.reading.items import spoken
from overseer.service.lab.wording import note, points
from overseer.text.phrasing import counted, percent

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found

MOST_SHOWN = 12
RESTS_ON_THE_CAP = 0.02
ORDERS_FOUND = Paragraph.of(Span("The orders that were found", "strong"))
PLAIN_OTHERWISE = note("Where none of a fighter's orders fits, they play as the tactic plain does.")

Lists = list[dict[str, Any]]
"""As JSON has them: each list's `orders`, and the `share` of fights in which it is followed."""


def lists_of(found: "Found | None", name: str) -> Lists | None:
    if not found or name not in found.bout.searching:
        return None
    game = found.bout.trials[0].game
    return [{"share": share, "orders": [spoken(game, it) for it in orders]} for share, orders in found.lists_of(name)]


def told(who: str, lists: Lists) -> Iterator[Block]:
    for each in lists:
        orders, more = each["orders"][:MOST_SHOWN], len(each["orders"]) - MOST_SHOWN
        when = f", in {each['share']:.0%} of fights" if each["share"] < 0.995 else ""
        rest = f", and {counted(more, 'more order')}, which --json lists" if more > 0 else ""
        yield Paragraph.of(f"{who}{when}: {', '.join(orders) or 'none are needed'}{rest}")


def gain_note(gains: Sequence[float]) -> list[Block]:
    """Of each pairing."""
    if not gains:
        return []
    found = f"gained {points(max(gains))}" if max(gains) >= 0.0005 else "gained nothing"
    on_average = f" at most, and {points(fmean(gains))} on average" if gains[1:] and max(gains) >= 0.0005 else ""
    return [note(f"A fresh search for either side {found}{on_average}. A clever player may still find more.")]


def cap_warning(undecided: float, rounds: int, searching: Collection[str]) -> list[Block]:
    if not searching or undecided < RESTS_ON_THE_CAP:
        return []
    return [
        Paragraph.of(
            f"This rests on the cap of {counted(rounds, 'round')}: up to {percent(undecided, 0)} of fights reach it. "
            "The search counts that as half a win, so a side that would lose holds out if the rules let it."
        )
    ]
