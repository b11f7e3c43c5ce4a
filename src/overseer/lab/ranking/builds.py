"""Every legal way to spend a budget."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from overseer.engine import Fight, Fighter, RulesInForce, Sheet
from overseer.engine.fight import Phase
from overseer.engine.game import AnyGame
from overseer.lab.trial import kept_game
from overseer.lab.workers import Workers
from overseer.refusal import Refusal
from overseer.text.phrasing import counted, listed

MAX_BUILDS = 100_000
MAX_POINTS = 1_000
BATCH = 2_000
NAMES = ("Build 1", "Build 2")


class Build(NamedTuple):
    points: tuple[int, ...]
    fighter: Fighter


class _Reading(NamedTuple):
    """Plain data, so that builds can be read in other processes. `rest` is what the rest of the sheet says."""

    game_id: str
    source: str | None
    rulebook: RulesInForce
    rest: dict[str, Any]
    stats: Sequence[str]

    def of(self, shares: Sequence[tuple[int, ...]]) -> tuple[list[tuple[int, ...]], bytes, str]:
        """Those that are legal, their fighters as they would be stored, and the problem with the last that is not."""
        game, fighters, problem = kept_game(self.game_id, self.source), {}, ""
        rest = Sheet(game.form, **self.rest)
        for share in shares:
            sheet = with_numbers(rest, dict(zip(self.stats, share, strict=True)))
            fighter = game.fighter_of(sheet, self.rulebook)
            if sheet.problems:
                problem = sheet.problems[0]
            else:
                fighters[share] = fighter
        return list(fighters), msgspec.json.encode(list(fighters.values())), problem


def legal_builds(
    game: AnyGame,
    rulebook: RulesInForce,
    rest: Sheet,
    stats: Sequence[str],
    points: int,
    workers: Workers,
    *,
    or_as_npcs: bool = False,
) -> list[Build]:
    """Each sheet that says `rest` and shares exactly these points among the stats, if the game accepts it.

    If it accepts none, `or_as_npcs` frees them of all but each stat's own range.
    """
    if not 0 <= points <= MAX_POINTS:
        raise Refusal(f"The budget must be from 0 to the limit of {MAX_POINTS:,} points.")
    probe = _Probe(**vars(with_numbers(rest, {})))
    game.read(probe, rulebook)
    ranges = [probe.ranges.get(stat, range(MAX_POINTS + 1)) for stat in stats]
    shares = list(islice(_shares(points, ranges), MAX_BUILDS + 1))
    if len(shares) > MAX_BUILDS:
        raise Refusal(f"That is past the limit of {MAX_BUILDS:,} builds. Vary fewer stats, or share fewer points.")
    batches = [shares[at : at + BATCH] for at in range(0, len(shares), BATCH)]
    said = {part: getattr(rest, part) for part in ("numbers", "texts", "lists", "flags")}
    builds, problem = list[Build](), "The stats' own limits do not allow it."
    for its in (said, *([said | {"flags": rest.flags | {"npc": True}}] if or_as_npcs else ())):
        reading = _Reading(game.id, game._source, rulebook, its, stats)
        for legal, fighters, its_problem in workers.each(reading.of, batches, "Reading the builds"):
            builds += map(Build, legal, msgspec.json.decode(fighters, type=list[game.fighter]))  # type: ignore[name-defined]
            problem = its_problem or problem
        if builds:
            return builds
    titles = listed(game.form[stat].title for stat in stats)
    raise Refusal(f"No legal build shares {counted(points, 'point')} among {titles}. {problem}")


def with_numbers(sheet: Sheet, numbers: dict[str, int]) -> Sheet:
    """A copy that is yet to be checked."""
    return Sheet(sheet.form, sheet.numbers | numbers, dict(sheet.texts), sheet.lists, dict(sheet.flags))


def duel(game: AnyGame, rulebook: RulesInForce, *fighters: Fighter) -> Fight[Any]:
    """The fighters are shallow copies, so this fight is to be looked at or encoded, and not played."""
    fight: Fight[Any] = game.fight(rulings=rulebook.rulings, fighters=list(map(copy, fighters)), phase=Phase.PLAYING)
    for side, fighter in enumerate(fight.fighters, 1):
        fighter.name, fighter.side = NAMES[side - 1], side
    return fight


@dataclass
class _Probe(Sheet):
    """Learns each number's limits from how the game asks for it."""

    ranges: dict[str, range] = field(default_factory=dict)

    def number(self, key: str, lowest: int = 0, highest: int | None = None) -> int:
        self.ranges[key] = range(max(lowest, 0), (MAX_POINTS if highest is None else highest) + 1)
        return super().number(key, lowest, highest)


def _shares(points: int, ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    if not ranges:
        yield ()
        return
    own, *others = ranges
    least, most = sum(each[0] for each in others), sum(each[-1] for each in others)
    for share in range(max(own.start, points - most), min(own.stop, points - least + 1)):
        yield from ((share, *rest) for rest in _shares(points - share, others))
