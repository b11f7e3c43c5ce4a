"""Lengths of time as people type them, and the time now."""

from datetime import UTC, datetime

from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened
from overseer.text.words import one_line

HOUR = 3_600
DAY = 24 * HOUR
MAX_REST_DAYS = 36_500

_SECONDS = {"s": 1, "m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
_BETWEEN_PARTS = regex(r"(?<=[a-z]),?( and)? ?(?=\d)")
_PART = regex(r"(\d{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\b ?")


def utc_now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def hours_in(duration: str) -> int:
    """Of time in the story. A bare number is days."""
    typed = one_line(duration)
    hours, over = divmod(seconds_in(f"{typed}d" if typed.isdecimal() else typed, MAX_REST_DAYS), HOUR)
    if over:
        raise Refusal("Rest is counted in whole hours. Give a time such as 8h or 3d.")
    return hours


def seconds_in(duration: str, most_days: int) -> int:
    typed = _BETWEEN_PARTS.sub(" ", one_line(duration).lower())
    seconds = sum(int(number) * _SECONDS[unit[0]] for number, unit in _PART.findall(typed))
    if _PART.sub("", typed) or not 0 < seconds <= most_days * DAY:
        raise Refusal(
            f"“{shortened(duration)}” is not a length of time. Give one such as 12h, 48h or 3d, "
            f"within the limit of {most_days:,} days."
        )
    return seconds
