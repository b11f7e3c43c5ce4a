"""Changing a running fight's deadline."""

from overseer.referee.record.entries import MAX_DEADLINE_DAYS, Clock, Row
from overseer.referee.referee import Referee
from overseer.referee.show.replies import duration
from overseer.refusal import Refusal
from overseer.service.durations import DAY, seconds_in
from overseer.text.words import fold

NO_DEADLINE = ("none", "off")


def retimed(referee: Referee, last: Row, wish: str, because: str = "", key: str = "") -> Row:
    entry = last.entry
    if entry.board.outcome:
        raise Refusal("The fight is over, so it has no deadline to change.")
    clock = referee.setup.clock_at(entry)
    left = max(int((entry.due - referee.now).total_seconds()), 0) if entry.due else clock.left
    return referee.retime(last, *_changed(clock, left, fold(wish)), because, key)


def _changed(clock: Clock, left: int | None, wish: str) -> tuple[Clock, int, str]:
    """The new clock, the seconds that the open question has, and what the game master is said to do."""
    if wish not in ("pause", "resume", *NO_DEADLINE) and not wish.startswith("+"):
        allowed = seconds_in(wish, MAX_DEADLINE_DAYS)
        return Clock(allowed), allowed, f"allows {duration(allowed)} for each answer, starting now"
    if not clock.allowed:
        raise Refusal("The fight has no deadline. To set one, give a time such as 48h.")
    if wish in NO_DEADLINE:
        return Clock(0), 0, "lifts the deadline"
    if clock.paused != (wish == "resume"):
        raise Refusal("The deadline is paused already. Resume it first." if clock.paused else "It is not paused.")
    if wish == "pause":
        return Clock(clock.allowed, paused=True, left=left), 0, "pauses the deadline"
    if wish == "resume":
        return Clock(clock.allowed), clock.allowed if left is None else left, "lets the deadline run again"
    more = seconds_in(wish.removeprefix("+"), MAX_DEADLINE_DAYS)
    if left is None or left + more > MAX_DEADLINE_DAYS * DAY:
        raise Refusal(f"Only a player's answer can be given longer, within the limit of {MAX_DEADLINE_DAYS} days.")
    return clock, left + more, f"allows {duration(more)} more for this answer"
