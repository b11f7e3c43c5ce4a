"""Saying what looks broken. Where each line is drawn is our rule of thumb, and no game's."""

from collections.abc import Iterator
from typing import NamedTuple

from overseer.service.lab.report.survey import CHALLENGER, FIRST_MOVER, LEAST_SEEN, POSTS, ROUNDS, Survey
from overseer.service.lab.report.things import LOPSIDED, Rivalry, Thing, Worth
from overseer.service.lab.wording import points
from overseer.text.phrasing import counted, listed, percent

UNFAIR = 0.6
ALWAYS, NEVER = 0.9, 0.005
BARGAIN = 3
"""So many times the worth for its price of a middling thing of its kind."""
OFTEN_UNDECIDED = 0.1
LONG, SHORT = 40, 2
"""In posts, and in rounds."""
TOO_DOUBTFUL = 0.1
MOST_NAMED = 5


class Finding(NamedTuple):
    kind: str
    about: list[str]
    text: str


def findings(survey: Survey) -> list[Finding]:
    """The gravest come first."""
    parts = _strong_things, _characters, _stalemates, _stats, _moves, _going_first, _length, _weak_things
    return [finding for part in parts for finding in part(survey)]


def _strong_things(survey: Survey) -> Iterator[Finding]:
    for worths in survey.weighing.kinds().values():
        for worth in (each for each in worths if each.lead >= LOPSIDED):
            thing, reasons = worth.thing, []
            if rivalry := survey.unrivalled.get(thing):
                reasons.append(
                    f"They win {percent(rivalry.lead, 0)} even if the twin has {_priced(rivalry.rival)}, "
                    "which does best against it."
                )
            elif worth is worths[0] and (lead := worth.over_the_middling or 0) >= LOPSIDED:
                middling = survey.weighing.middling[thing.label]
                rivalry = Rivalry(worth, middling, lead)
                reasons.append(
                    f"On every character tried, it wins {percent(lead, 0)} or more even if the twin has "
                    f"{_priced(middling)}, which is a middling one."
                )
            if (times := survey.weighing.bargain(worth) or 0) >= BARGAIN:
                reasons.append(f"For its price it does {times:.0f} times as much as is usual for its kind.")
            if reasons:
                yield Finding("strong thing", [thing.name], " ".join([_too_strong(worth, rivalry), *reasons]))


def _too_strong(worth: Worth, rivalry: Rivalry | None) -> str:
    price, rivals_price = worth.thing.price or 0, (rivalry and rivalry.rival.price) or 0
    verdict = (
        "is the strongest of its kind, and priced so" if rivalry and price > rivals_price > 0 else "looks too strong"
    )
    return (
        f"{_priced(worth.thing)} {verdict}. With it, {worth.bearer.sheet.name} beats a twin who lacks it "
        f"{percent(worth.lead, 0)} of the time."
    )


def _priced(thing: Thing) -> str:
    return thing.name if thing.price is None else f"{thing.name} (price {thing.price})"


def _weak_things(survey: Survey) -> Iterator[Finding]:
    worths = survey.weighing.worths
    for worth in (each for each in worths if each.is_clear and each.lead < 0.5):
        name, wins = worth.thing.name, percent(worth.lead, 0)
        text = (
            f"{name} does harm: with it, {worth.bearer.sheet.name} beats a twin who lacks it only {wins} of the time."
        )
        yield Finding("harmful thing", [name], text)
    played_first = sorted((it for it in worths if it.doubt < TOO_DOUBTFUL), key=lambda it: not it.doubt)
    if idle := [each.thing.name for each in played_first if not each.is_clear and each.thing.price != 0]:
        named = [*idle[:MOST_NAMED], f"{len(idle) - MOST_NAMED} more"] if idle[MOST_NAMED + 1 :] else idle
        text = (
            f"No duel between twins was clearly changed by {listed(named, 'or')}. "
            "That is no fault in what is meant for parties, or for use against some other foe."
        )
        yield Finding("useless thing", idle, text)


def _characters(survey: Survey) -> Iterator[Finding]:
    leads = survey.characters()
    for each in leads:
        others = "the others" if leads[2:] else next(it.name for it in leads if it is not each)
        wins = f"{each.name} beats {others} {percent(each.value, 0)} of the time"
        if each.value >= LOPSIDED:
            yield Finding("strong character", [each.name], f"{wins}{_by_what_play(survey, each.name)}.")
        elif each.value <= 1 - LOPSIDED and leads[2:]:
            yield Finding("weak character", [each.name], f"{wins}.")


def _by_what_play(survey: Survey, name: str) -> str:
    rows = [row for (a, b), row in survey.table.rows.items() if a != b and row["fighter"] == name]
    plays = {", ".join(row["lists"][0]["orders"]) if row["lists"] else "" for row in rows}
    return f", with the orders “{plays.pop()}”" if len(plays) == 1 and "" not in plays else ""


def _stalemates(survey: Survey) -> Iterator[Finding]:
    stuck = {
        f"{row['fighter']} against {'a twin' if a == b else row['foe']}": row["undecided"]
        for (a, b), row in survey.table.rows.items()
        if a <= b and row["undecided"] >= OFTEN_UNDECIDED
    }
    if stuck:
        worst = sorted(stuck, key=lambda duel: -stuck[duel])
        named = [f"{percent(stuck[duel], 0)} of those of {duel}" for duel in worst[:MOST_NAMED]]
        more = f" So do those of {counted(len(worst) - MOST_NAMED, 'more pairing')}." if worst[MOST_NAMED:] else ""
        cap = counted(survey.method.rounds, "round")
        yield Finding("stalemate", worst, f"Some fights stall: nobody has won after {cap} in {listed(named)}.{more}")
    if (share := survey.harmless_builds or 0) >= 0.01:
        yield Finding("stalemate", [], f"{percent(share, 0)} of the legal builds could never bring down a twin.")


def _stats(survey: Survey) -> Iterator[Finding]:
    stats = list(survey.stats.items())
    if stats[1:] and (top := stats[0][1]).gain > max(2 * stats[1][1].gain, 2 * top.doubt):
        (best, _), (second, its) = stats[:2]
        yield Finding(
            "strong stat",
            [best.title],
            f"{best.title} is worth far more than any other stat. One more of it raises the chance of beating a twin "
            f"by {points(top.gain)}, and the next best, {second.title}, by {points(max(its.gain, 0))}.",
        )
    if worse := [label.title for label, it in stats if it.gain < -it.doubt]:
        yield Finding("harmful stat", worse, f"More is worse in {listed(worse)}: a twin with less has the edge.")
    if idle := [label.title for label, it in stats if it.takes is None]:
        yield Finding("useless stat", idle, f"More {listed(idle, 'or')} changed nothing in the duels that were tried.")


def _moves(survey: Survey) -> Iterator[Finding]:
    habits = survey.habits
    for move, times in habits.rivalled.items():
        if times >= LEAST_SEEN and (share := habits.preferred[move] / times) >= ALWAYS:
            text = (
                f"“{move}” is hardly a choice: it is made {percent(share, 0)} of the time that something else is open."
            )
            yield Finding("dominant move", [move], text)
    if unused := [each.name for each in survey.moves() if each.value < NEVER]:
        text = f"Nobody found a use for {listed((f'“{move}”' for move in unused), 'or')}, in playing to win a duel."
        yield Finding("useless move", unused, text)


def _going_first(survey: Survey) -> Iterator[Finding]:
    pace = survey.pace()
    for name in (FIRST_MOVER, CHALLENGER):
        if (it := pace.get(name)) and abs(it.value - 0.5) >= max(UNFAIR - 0.5, it.margin):
            yield Finding("first mover", [], f"{name} {percent(it.value, 0)} of the duels between twins.")


def _length(survey: Survey) -> Iterator[Finding]:
    pace = survey.pace()
    if POSTS in pace and (posts := pace[POSTS].value) >= LONG:
        text = f"Fights are long: {posts:.0f} posts on average, which is {posts / 7:.0f} weeks at a post a day."
        yield Finding("length", [], text)
    elif ROUNDS in pace and (rounds := pace[ROUNDS].value) < SHORT:
        yield Finding("length", [], f"Fights are over almost at once: {rounds:.1f} rounds on average.")
