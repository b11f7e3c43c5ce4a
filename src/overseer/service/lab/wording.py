"""What the lab's answers have in common: percentages, and saying what was assumed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from overseer.markup import Block, Paragraph, Span
from overseer.text.phrasing import listed


def change(difference: float) -> str:
    return f"{difference:+z.1%}"


def points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"


def give_or_take(margin: float) -> str:
    return f"±{margin:.2%}" if margin >= 0.0001 else "±0.01%"


def note(text: str) -> Block:
    return Paragraph.of(Span(text, "quiet"))


def tactics_assumed(tactics: Mapping[str, str]) -> str:
    followers = defaultdict(list)
    for fighter, tactic in tactics.items():
        followers[tactic].append(fighter)
    if len(followers) == 1:
        return f"Tactics assumed: {next(iter(followers))}."
    return f"Tactics assumed: {'; '.join(f'{tactic} for {listed(names)}' for tactic, names in followers.items())}."


def interpreted_because(reason: str, *, searched: bool = False) -> list[Block]:
    smaller = " So the search for good play was far smaller than usual, and may have missed much." if searched else ""
    return [note(f"The rules were interpreted, which is slower, because {reason}.{smaller}")] if reason else []


def workings(
    fights: int,
    seed: int,
    round_cap: int,
    tactics: Iterable[str],
    why_interpreted: str,
    seconds: float,
    gain: float | None = None,
) -> dict[str, object]:
    """The JSON that says how an answer was reached. With no `fights`, it is exact."""
    return {
        "fights": fights,
        "seed": seed if fights else None,
        "round_cap": round_cap if fights else None,
        "tactics": list(dict.fromkeys(tactics)),
        "gain": gain,
        "interpreted": why_interpreted or None,
        "seconds": seconds,
    }
