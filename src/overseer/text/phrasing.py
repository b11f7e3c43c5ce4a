"""Small turns of phrase for our own sentences."""

import re
from collections.abc import Iterable

from overseer.text.words import one_line

MAX_REASON = 500


def listed(words: Iterable[str], joined_by: str = "and") -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joined_by} {last}" if first else last


def as_text(value: int | str | bool) -> str:
    """A value as a sheet or a post would give it: a flag is yes or no."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith(("s", "x", "ch")) else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def percent(chance: float, places: int = 1) -> str:
    """A chance that is neither impossible nor certain is never rounded to look so."""
    least = 10 ** -(places + 2)
    if 1e-12 < chance < least / 2:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1e-12 < 1 - chance < least / 2 else f"{chance:.{places}%}"


def with_article(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun[0] in 'aeiou' or noun == 'hour' else 'a'} {noun}"


def punctuated(words: str) -> str:
    """With a capital and a full stop, unless it starts with dice, or has an ending already."""
    start = words if re.match(r"d\d", words) else words[:1].upper() + words[1:]
    return start if not start or start.endswith((".", "!", "?")) else f"{start}."


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def as_reason(text: str) -> str:
    """The text as it reads after the word "because"."""
    return shortened(one_line(text).removeprefix("because ").strip(" .:"), MAX_REASON)
