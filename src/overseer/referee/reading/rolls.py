"""Finding rolls by their shape, whoever typed them and whichever roller printed them.

`roll_runs` reads one to its end, and `roll_sums` works out from the arithmetic which numbers are its faces.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from overseer.referee.reading.roll_runs import DICE, NAMED_DIE, IsOrder, Run
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.unmarking import without_markup

MAX_ROLLS_IN_A_LINE = 20

_OPENING = regex(
    rf"\(?(?:{DICE})|(?P<named>{NAMED_DIE})|🎲|:game_die:|\b(?:roll(?:s|ed|ing)?|nat(?:ural)?|(?P<word>got|dice|die|results?|threw))\b"
    r"|\[[0-9, !+-]{1,100}\](?= ?[0-9]{0,3}d[0-9f])"  # Rollem puts the faces first.
    r"|(?<![\w.+/-])(?P<sum>[+−-][0-9]{1,4} on (?=[0-9]{1,3}df\b)|[0-9]{1,4}(?: ?[+−-] ?[0-9]{1,4}){1,20} ?="
    r"|[0-9]{1,4}(?:(?:, ?| and | ?\+ ?)[0-9]{1,4}){0,20} on )",
    re.IGNORECASE,
)
# Paizo's total can run into the roll after it, as in "(2) + 9 = 111d6".
_RUNS_ON = regex(r"(\)[ +−0-9-]{0,60}= ?[0-9]{1,4})(?=[1-9]d[0-9])")
_SIDES_ALONE = regex(r"(?<!\w)[/!]r(?:oll)? (?:1 ?- ?)?([0-9]{1,4})(?=\W{0,3}[:=→⇒]\W{0,3}[0-9])", re.IGNORECASE)
_NUMBERED = regex(r"^(\W{0,5}roll) #?[0-9]{1,3}(?=\W?:\W{1,3}[0-9])", re.IGNORECASE)

_OF_THE_DICE = regex(r" (?:on|from) (?:the|my) (?:dice|die)\b", re.IGNORECASE)
_IN_ALL = regex(r" (?:in )?(?:total|all)\b|(?= to hit\b| (?:with|after) (?:my )?(?:bonus|mod))", re.IGNORECASE)


class Found(NamedTuple):
    """A roll in a text: one report for each kind of dice in it.

    fault: why it cannot be read, if it cannot.
    doubtful: whether its one number could be the dice alone or their total with the modifier.
    opening: whether it starts as only a roll would, or with an everyday word such as "got", or is a bare sum.
    is_told: whether it starts with a verb, so that what stands before it is whoever rolled.
    is_pasted: whether it names its dice as a roller does, and not as in "I need 15 on a d20".
    """

    start: int
    end: int
    reports: list[Reported]
    fault: str = ""
    doubtful: bool = False
    opening: Literal["roll", "word", "sum"] = "roll"
    is_told: bool = False
    is_pasted: bool = False


def with_plain_rolls(text: str) -> str:
    """The text with a space between rolls that run together, and with no number that could pass for a face:
    "/roll 20: 17" names its die, and "Roll 2: 17" its place."""
    return _RUNS_ON.sub(r"\1 ", _NUMBERED.sub(r"\1", _SIDES_ALONE.sub(r"1d\1", text)))


def rolls_in(text: str, is_order: IsOrder) -> Iterator[Found]:
    at, count = 0, 0
    while opening := _OPENING.search(text, at):
        found = roll_at(text, opening.start(), is_order)
        at = found.end if found else opening.end()
        if found:
            yield found
            count += 1
        if count > MAX_ROLLS_IN_A_LINE:
            raise Refusal(f"A line is past the limit of {MAX_ROLLS_IN_A_LINE} pasted rolls. Put each on its own line.")


def signed_roll(line: str) -> list[Reported]:
    """A line that is nothing but a throw with signs in it, such as "-2" or "+ - 0 +"."""
    text = f"rolled {without_markup(line).strip(' .!')}"
    found = roll_at(text, 0, lambda _: True)
    return found.reports if found and found.end == len(text) else []


def roll_at(text: str, start: int, is_order: IsOrder) -> Found | None:
    """The roll that starts here. A modifier may be named by any word but one that `is_order`."""
    opening = _OPENING.match(text, start)
    if opening is None:
        return None
    run = Run(text, start, is_order)
    figures = run.figures
    on_the_dice = _OF_THE_DICE.match(text, run.end)
    if not figures.shown or (opening["sum"] and len(figures.shown) < 3 and not figures.terms and not on_the_dice):
        return None
    try:
        reports, doubtful = figures.reports()
    except Refusal as fault:
        return Found(start, run.end, [], str(fault))
    found = Found(start, run.end, reports, doubtful=doubtful, is_told=opening[0].lower() in ("rolled", "threw"))
    if any(term.sides for term in figures.terms):
        return found._replace(is_pasted=not opening["sum"])
    found = found._replace(
        opening="sum" if opening["sum"] else "word" if opening["word"] or opening["named"] else "roll"
    )
    if on_the_dice:
        return Found(start, on_the_dice.end(), reports)
    if figures.shown[1:] or figures.counts_successes:
        return found
    if (after := _IN_ALL.match(text, run.end)) or figures.shown[0].is_total:
        return Found(start, after.end() if after else run.end, [replace(reports[0], in_all=True)])
    return found
