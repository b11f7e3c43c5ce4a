"""Scoring the reader on the batches in posts/, which models wrote and labelled without sight of the code.

A case gives a fight with reported dice, tidy posts `before`, a post's `text` and `speaker`, and the tidy order that it
`means`. Its `kind` is marked (set apart), roll, prose, unsure, or none. Print the scores with:

    python -m tests.referee.scoring
"""

import tomllib
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

import msgspec

from overseer.api.rules import sheets_of
from overseer.engine.orders import Phrase
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.speaking import speak_all
from overseer.referee.reading.items import Speech, line_of_orders
from overseer.referee.record.entries import DiceSource, State
from overseer.referee.record.reported import Reported
from overseer.referee.referee import Posted, Referee
from overseer.referee.show.stakes import Weighing
from overseer.refusal import Refusal
from overseer.service.durations import utc_now
from overseer.service.fights.opening import new_setup
from tests.playing import rules

BATCHES = sorted(Path(__file__).with_name("posts").glob("*.toml"))
KINDS = ("marked", "roll", "prose", "unsure", "none")
VERDICTS = ("right", "suggested", "missed", "bad hint", "wrong")

_courses = {}


@cache
def begun(game, sides, before):
    """Stakes are left out. They would take most of the time, and the reader never sees them."""
    with patch.object(Weighing, "weighed", lambda *_: {}):
        if before:
            referee, row = begun(game, sides, before[:-1])
            return referee, referee.post(row, Posted(before[-1]))
        referee = Referee(new_setup(rules(game), DiceSource.REPORTED), utc_now())
        return referee, referee.open([list(map(rules(game).check, side)) for side in sheets_of(rules(game), sides)])


def course(referee, row, speeches):
    """The fight after these speeches and after each of six fixed answers, so that held phrases show."""
    table = LiveTable(
        referee.setup.game_at(), referee.setup, msgspec.json.decode(msgspec.json.encode(row.state), type=State)
    )
    table.advance()
    speak_all(table, speeches)
    seen = []
    while len(seen) < 7 and (question := table.question):
        seen.append((msgspec.json.encode(table.fight), question.fighter, str(question.roll or question.options)))
        if question.roll:
            answer = Reported((question.roll.dice.highest,))
        else:
            first = question.options[0]
            answer = Phrase(first.verb.word, first.thing, (first.target,) if first.target else (), manner=first.manner)
        speak_all(table, [Speech(question.fighter, [answer])])
    return [*seen, msgspec.json.encode(table.fight)]


def verdict(case):
    fight = case["game"], tuple(map(tuple, case["sides"])), tuple(case["before"])
    referee, row = begun(*fight)

    def after(text, speaker=case["speaker"]):
        speeches = referee.read(row, Posted(text, speaker)).speeches if text else []
        key = fight, repr(speeches)
        if key not in _courses:
            _courses[key] = course(referee, row, speeches)
        return _courses[key]

    idle, meant = after(""), after(case["means"])
    with suppress(Refusal):
        if (played := after(case["text"])) != idle:
            return "right" if played == meant else "wrong"
        if suggested := referee.read(row, Posted(case["text"], case["speaker"])).suggested:
            hint = "\n".join(line_of_orders(referee.setup.game_at(), speech) for speech in suggested)
            return "suggested" if case["means"] and after(hint) == meant else "bad hint"
    return "missed" if case["means"] else "right"


def scores(batch):
    """How many cases of each kind have each verdict."""
    return Counter((case["kind"], verdict(case)) for case in tomllib.loads(batch.read_text("utf-8"))["post"])


def rows(title, counts):
    for kind in KINDS:
        figures = [counts[kind, each] for each in VERDICTS]
        yield f"| {title} | {kind} | {' | '.join(map(str, [sum(figures), *figures]))} |"


if __name__ == "__main__":
    by_batch = {batch.stem: scores(batch) for batch in BATCHES}
    traps = by_batch.pop("traps")
    print(f"| Set | Kind | Posts | {' | '.join(map(str.capitalize, VERDICTS))} |\n|---|---|{'--:|' * 6}")
    print(*rows("Batches", sum(by_batch.values(), Counter())), *rows("Traps", traps), sep="\n")
