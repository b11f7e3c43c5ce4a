"""How a fight goes and ends."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from overseer.language.book import Step
from overseer.language.checking.retelling.phrases import Phrases
from overseer.language.checking.retelling.steps import Steps, as_outline
from overseer.language.checking.retelling.voice import THEY, Voice
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.text.phrasing import punctuated

Margin = Mapping[str, Sequence[tuple[Line, Parsed]]]
"""The lines at the margin, by the grammar's name for them."""

_BY_SEAT = "in the order in which they joined"
_KEYS = {  # How each is told if it comes first, and if it settles ties.
    "by_seat": (_BY_SEAT, "by who joined first"),
    "by_sides": ("a whole side at a time", "by side"),
    "at_random": ("in a random order", "at random"),
    "by_number": ("by {}, highest first", "by the higher {}"),
    "roll_off": ("", "by a roll-off of {}"),
}
_LAST_RESORTS = {"roll_off": 1, "by_seat": 2}  # Wherever they are written.
_FACTS = {
    "sides_in_turn": "the sides alternate, one fighter at a time",
    "rolled_once": "the first round's order is kept for the whole fight",
    "by_posting": "whoever posts first goes first, of those who have not had their turn in this round",
    "in_secret": "everyone chooses an action in secret, and nothing is shown until all have chosen",
    "all_at_once": "everyone chooses before anyone acts, and nobody falls until all have acted",
    "turns_each": "the number of a fighter's turns in a round is {}",
}


def course(voice: Voice, margin: Margin) -> list[Step]:
    book, anyones = voice.names.book, Phrases(replace(voice, me=THEY))
    facts = {
        "a fight is always one against one": book.duels_only,
        "nobody may pass who has something else to do": not book.passing,
        f"each side has only {book.active} fighting at a time, and the rest wait on the bench": book.active,
    }
    orderings = [ordering for _, order in margin["order"] for ordering in order.children]
    order = [" ".join(map(punctuated, _order(anyones, orderings)))] if book.has_turns else []
    opening = [*order, *(fact for fact, holds in facts.items() if holds)]
    events = [line for line, event in margin["event"] if event.children[-1] or not book.sheets_as_in]
    for_every_action = Steps(voice).of(voice.names.for_every_action) if book.actions and not book.sheets_as_in else []
    limits = [Step("whatever the action", for_every_action)] if for_every_action else []
    ending = [
        *([f"a fighter is down at 0 {book.health.title}"] if book.health and not book.fights_on else []),
        *(_fate(anyones, "beaten", *parsed.children) for _, parsed in margin["beaten_when"]),
        *(_fate(anyones, "dead", *parsed.children) for _, parsed in margin["dead_when"]),
        "a side wins when no other has anyone standing",
    ]
    return list(map(as_outline, [*map(Step, opening), *limits, *Steps(voice).of(events), *map(Step, ending)]))


def _order(phrases: Phrases, orderings: Sequence[Parsed]) -> Iterator[str]:
    if about := next((each for each in orderings if each.data == "described"), None):
        yield about.children[0]
        return
    keys = sorted((each for each in orderings if each.data in _KEYS), key=lambda key: _LAST_RESORTS.get(key.data, 0))
    if keys:
        yield f"fighters take their turns {_filled(phrases, _KEYS[keys[0].data][0], keys[0])}"
    elif not any(each.data in ("by_posting", "sides_in_turn", "all_at_once") for each in orderings):
        yield f"fighters take their turns {_BY_SEAT}"
    if ties := [_filled(phrases, _KEYS[key.data][1], key) for key in keys[1:]]:
        yield f"a tie is settled {', and then '.join(ties)}"
    for ordering in orderings:
        if ordering.data == "kept_if":
            yield f"such rolls are kept for later rounds if {phrases.test(ordering.children[0]).words}"
        elif ordering.data in _FACTS:
            yield _filled(phrases, _FACTS[ordering.data], ordering)


def _filled(phrases: Phrases, form: str, ordering: Parsed) -> str:
    return form.format(*map(Phrases(replace(phrases.voice, owner="")).words, ordering.children))


def _fate(phrases: Phrases, fate: str, test: Parsed, about: Parsed | None) -> str:
    return about.children[0] if about else f"a fighter is {fate} when {phrases.test(test).words}"
