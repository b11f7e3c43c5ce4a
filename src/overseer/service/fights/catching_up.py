"""Catching up with a forum's thread from a copy of its page, which may be plain text or HTML."""

from copy import deepcopy
from dataclasses import replace
from datetime import UTC
from typing import NamedTuple

import msgspec

from overseer.referee.reading.pages import MAX_PAGE, split_page
from overseer.referee.record.board import GM
from overseer.referee.record.entries import Row
from overseer.referee.record.log import Line
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.fights import in_campaigns, presenting
from overseer.service.fights.playing import Fights
from overseer.service.fights.threads import news
from overseer.service.fights.threads.authors import roles_named
from overseer.service.fights.threads.history import History
from overseer.service.fights.threads.listing import ONLOOKER, Choices, Fate, ListedPost, Listing
from overseer.service.fights.threads.own_replies import OwnReplies
from overseer.service.fights.threads.reader import Reader
from overseer.service.fights.threads.round_up import RoundUp
from overseer.service.fights.threads.thread_post import Sighting
from overseer.service.refereeing import referee_for, thinking_unlocked
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.store import StoredFight
from overseer.store.threads import ThreadTable
from overseer.text.phrasing import listed, shortened

__all__ = ["MAX_PAGE", "ONLOOKER", "CaughtUp", "Choices", "Fate", "ListedPost", "Listing", "catch_up", "look_over"]

_IMAGINED_DICE = b"These are not the fight's dice."
_TAKEN_FOR_A_REPEAT = (
    "These seem to be the posts that were just played. If they are new ones in the same words, "
    "put them below the old ones, on one page."
)


class CaughtUp(NamedTuple):
    """`reply` has no document if there is nothing to answer. `score_sheet` is for the thread's first post."""

    listing: Listing
    reply: Result
    score_sheet: Result


def look_over(fights: Fights, name: str, page: str, choices: Choices, *, viewer: str = GM) -> Listing:
    """What the page would do. Nothing is stored, and none of the fight's dice is drawn."""
    with fights.opened(name) as fight:
        return _Page(fights, fight, page, choices, viewer).rehearsed()


@thinking_unlocked
def catch_up(
    fights: Fights, name: str, page: str, choices: Choices, *, after: int | None = None, viewer: str = ""
) -> CaughtUp:
    """Play the page. `after` is the `entry` of the listing that was looked at, and only what that showed is played."""
    with fights.opened(name, writing=True) as fight:
        copied = _Page(fights, fight, page, choices, viewer)
        if after not in (None, copied.rows[-1].entry.number):
            raise Stale("The fight has moved on since that was shown, so nothing was played. Look again.")
        listing, round_up = copied.played(None if after is None else copied.rehearsed())
        ThreadTable(fight.connection).keep(fight.setup.uuid, round_up.thread)
        last = round_up.history.last
        new = round_up.history.rows[len(copied.rows) :]
        warnings = in_campaigns.append(fight, copied.rows[-1], new, copied.now) if new else []
        listing = replace(listing, warnings=(*listing.warnings, *warnings))
        reply = _one_reply(fight, last, new, round_up.told, viewer)
        return CaughtUp(listing, reply, presenting.shown(fight, last, "", ()))


def _one_reply(fight: StoredFight, last: Row, new: list[Row], told: list[Line], viewer: str) -> Result:
    """The reply to one entry that did all that the page did."""
    inputs = tuple(made for row in new for made in row.entry.inputs)
    whole = msgspec.structs.replace(last.entry, kind="post", log=tuple(told), inputs=inputs)
    reply = presenting.replied(fight, last, viewer, told=Row(whole, last.state))
    return reply if told else replace(reply, document=(), private=())


class _Page:
    def __init__(self, fights: Fights, fight: StoredFight, page: str, choices: Choices, viewer: str) -> None:
        self.fight, self.choices, self.now = fight, choices, fights.clock().astimezone(UTC)
        self.rows = fight.rows()
        self.seats = self.rows[-1].state.seats
        self.trusted = presenting.view_of(fight, self.rows[-1], viewer).viewer == GM
        self.thread = ThreadTable(fight.connection).of_fight(fight.setup.uuid)
        self.thread.roles |= roles_named(choices.authors, self.seats)
        self.posts = split_page(
            page, [*self.thread.roles, *(seat.player for seat in self.seats.values() if not seat.npc)]
        )
        self.replies = OwnReplies(fight.name, fight.setup, self.rows)
        if self.replies.of_another_fight([post.body for post in self.posts]):
            raise Refusal(
                f"That page has another fight's score sheets, and nothing of {fight.name}. Copy its own thread."
            )

    def rehearsed(self) -> Listing:
        imagined = msgspec.structs.replace(self.fight.setup, secret=_IMAGINED_DICE)
        referee = Referee(imagined, self.now)
        history = History([*self.rows[:-1], referee.with_choices_imagined(self.rows[-1])])
        reader = Reader(referee, history, deepcopy(self.thread), rehearsal=True)
        return self._gone_through(RoundUp(reader, self.choices, None, trusted=self.trusted))

    def played(self, shown: Listing | None) -> tuple[Listing, RoundUp]:
        orders = {post.id: post.orders or post.suggested for post in shown.posts} if shown else None
        reader = Reader(
            referee_for(self.fight.setup, self.now), History(self.rows), deepcopy(self.thread), rehearsal=False
        )
        round_up = RoundUp(reader, self.choices, orders, trusted=self.trusted)
        return self._gone_through(round_up), round_up

    def _gone_through(self, round_up: RoundUp) -> Listing:
        merged, taken_for_repeat = news.merged(round_up.thread, self.posts, round_up.history, self.replies)
        if strange := {*self.choices.accepted, *self.choices.skipped} - {post.id for post in merged}:
            ids = shortened(listed(sorted(strange), "or"))
            raise Refusal(f"There is no post {ids}. Give the number that stands before a post in the list.")
        posts = tuple(round_up.through(merged))
        left_out = {post.id for post in merged if post.sighting is not Sighting.ABSENT} - {post.id for post in posts}
        return Listing(
            entry=self.rows[-1].entry.number,
            posts=posts,
            old=len(left_out),
            unknown=tuple(dict.fromkeys(post.author for post in posts if post.fate is Fate.UNKNOWN)),
            roles=(*self.seats, GM, ONLOOKER),
            warnings=(_TAKEN_FOR_A_REPEAT,) if taken_for_repeat else self._warnings(),
        )

    def _warnings(self) -> tuple[str, ...]:
        if not (unseen := news.unseen_numbers(self.thread, self.posts, self.replies)):
            return ()
        which = f"Post #{unseen[0]} has" if len(unseen) == 1 else f"Posts #{unseen[0]} to #{unseen[-1]} have"
        return (f"{which} not been seen. If a move may be there, catch up with the page before this one first.",)
