"""Options that leave an amount, or further targets, to whoever chooses them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from overseer.engine import Action
from overseer.engine.actions import on_show
from overseer.engine.game import AnyGame
from overseer.engine.orders import Phrase
from overseer.referee.record.board import Leeway
from overseer.text.phrasing import counted, listed

AMOUNTS_TRIED = 5


def leeway_of(option: Action, options: Sequence[Action]) -> Leeway | None:
    others = option.other_targets(options) if option.most_targets > 1 else []
    most, more = option.amount if option.amount > 1 else 0, min(option.most_targets - 1, len(others))
    if not (most or more):
        return None
    wording = option.worded(f"1–{most}") if most else str(option)
    wording += f" (and up to {more} more)" if more else ""
    return Leeway(wording, Phrase.of(option), most, more, tuple(others))


def shown(option: Action, options: Sequence[Action]) -> str:
    leeway = leeway_of(option, options)
    return leeway.shown if leeway else str(option)


def least(option: Action) -> Action:
    return replace(option, amount=min(option.amount, 1))


def worth_trying(options: Sequence[Action]) -> list[Action]:
    """Those on show. One that takes an amount comes with a few, spread from the most to the least."""

    def amounts(most: int) -> list[int]:
        spread = {1 + round(step * (most - 1) / (AMOUNTS_TRIED - 1)) for step in range(AMOUNTS_TRIED)}
        return sorted(spread, reverse=True) if most else [0]

    return [replace(option, amount=each) for option in on_show(options) for each in amounts(option.amount)]


def excess(phrase: Phrase, options: Sequence[Action], objection: Callable[[Phrase], str]) -> str:
    """Why a phrase asks too much of an option that it would otherwise fit, if it does."""
    for option in replace(phrase, amount=0, others=()).fitting(options)[:1]:
        if phrase.amount > option.amount:
            return f"The most is {option.amount}." if option.amount else "That takes no amount."
        if len(phrase.others) >= option.most_targets:
            return f"That takes at most {counted(option.most_targets, 'target')}."
        if strangers := [name for name in phrase.others if name not in option.other_targets(options)]:
            reason = objection(replace(phrase, targets=(strangers[0],), others=()))
            return f"It cannot be aimed at {listed(strangers, 'or')} as well. {reason}".strip()
    return ""


def order_within(game: AnyGame, leeway: Leeway, amount: int, others: Sequence[str]) -> str:
    """The order that a form makes of an option. The referee checks it as it does any other."""
    phrase = replace(leeway.phrase, amount=amount, others=tuple(others))
    return str(phrase.as_action(game.verb[phrase.verb]))
