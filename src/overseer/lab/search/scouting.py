"""Learning what fighters can do, and what their orders could test, by watching them play at random."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from msgspec import structs

from overseer.engine import Action, Fight, Fighter
from overseer.engine.actions import on_show
from overseer.engine.orders import Happens, Phrase, When, Whose, never
from overseer.lab import interpreter
from overseer.lab.trial import Trial
from overseer.refusal import Refusal

FIGHTS = range(4, 25)
MOST_ROUNDS = 15
QUESTIONS_FOR_EACH = 100
"""Past the fewest fights, none is begun once there have been so many questions for each fighter, unless the last
fight showed a new move."""
MOST_QUESTIONS = 2_500


@dataclass
class Repertoire:
    """One fighter's, with that of whomever they summon.

    moves: by the question that they answer.
    readings: for each question, every value that each test was seen to find. The tests' bounds are 0.
    is_sealed: whether any of their choices is made at the same time as a foe's, in secret.
    newcomers: the most that were seen to join one fight, on any side.
    """

    moves: dict[str, list[Phrase]] = field(default_factory=dict)
    readings: dict[str, dict[When, list[int]]] = field(default_factory=dict)
    is_sealed: bool = False
    newcomers: int = 0

    @property
    def all_moves(self) -> list[Phrase]:
        return [move for moves in self.moves.values() for move in moves]


@dataclass
class _Seen:
    """Of one move, whatever its target."""

    targets: dict[str, bool] = field(default_factory=dict)
    most: int = 0


def scout(trials: Sequence[Trial], names: Sequence[str], seed: int) -> dict[str, Repertoire]:
    """The trials have the same fighters."""
    scouts = _Scouts(trials[0], names, Random(seed))
    enough, known = QUESTIONS_FOR_EACH * len(trials[0].orders), 0
    for number in range(FIGHTS[-1]):
        is_done = number in FIGHTS and scouts.questions >= enough and known == scouts.moves_seen
        if is_done or scouts.questions >= MOST_QUESTIONS:
            break
        trial, known = trials[number % len(trials)], scouts.moves_seen
        scouts.idle = names[number :: FIGHTS[0]] if number < FIGHTS[0] else ()
        with suppress(Refusal):  # Play at random may pass a limit that no player would come near.
            interpreter.play(replace(trial, rounds=min(trial.rounds, MOST_ROUNDS)), seed, number, scouts)
    return {name: scouts.repertoire(name, trials[0].orders) for name in names}


class _Scouts(interpreter.Players):
    """Each sticks to a few favourite moves for a whole fight, but first makes any that they have never made.

    idle: those who do as little as they can, which shows what they could save up for.
    """

    def __init__(self, trial: Trial, names: Collection[str], random: Random) -> None:
        super().__init__(trial.fight(), trial.orders, for_newcomer=trial.orders_for_newcomer)
        self.trial, self.game, self.names, self.random = trial, trial.game, names, random
        self.questions = self.newcomers = 0
        self.idle: Collection[str] = ()
        self._seen: dict[str, dict[Phrase, _Seen]] = defaultdict(lambda: defaultdict(_Seen))
        self._readings: dict[tuple[str, str], dict[When, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._made: set[tuple[str, Phrase]] = set()

    @property
    def moves_seen(self) -> int:
        return sum(map(len, self._seen.values()))

    def begin(self, fight: Fight[Any], asked: str = "") -> None:
        super().begin(fight, asked)
        self._liking: dict[tuple[str, Phrase], float] = {}

    def answer(self, fighter: Fighter, options: Sequence[Action], roll: int | None, happens: Happens = never) -> Action:
        self.questions += 1
        self.newcomers = max(self.newcomers, len(self.fight.fighters) - len(self.orders))
        leader = self.trial.leader_of(self.fight, fighter).name
        if leader not in self.names:
            return super().answer(fighter, options, roll, happens)
        options = [option for option in on_show(options) if not option.verb.aside] or options[-1:]
        self._note(leader, fighter, options, roll)
        if leader in self.idle:
            return options[-1]

        def liking(option: Action) -> float:
            key = leader, _untargeted(option)
            return (
                self._liking.setdefault(key, self.random.random()) + (key not in self._made) + self.random.random() / 4
            )

        chosen = max(options, key=liking)
        self._made.add((leader, _untargeted(chosen)))
        return chosen

    def _note(self, leader: str, fighter: Fighter, options: Sequence[Action], roll: int | None) -> None:
        for option in options:
            seen = self._seen[leader][_untargeted(option)]
            seen.most = max(seen.most, option.amount)
            if option.target:
                seen.targets[option.target] = self.fight[option.target].side == fighter.side
        readings = self._readings[leader, options[0].verb.answers]
        others: list[Whose] = ["foe", "ally"] if self.fight.allies(fighter)[1:] else ["foe"]
        tests = [When(key, "above", 0, whose) for key in self.game.tested for whose in ("", *others)]
        for test in (When("roll", "above", 0), *tests):
            if (value := test.reading(self.fight, fighter, "", roll)) is not None:
                readings[test].append(int(value))

    def repertoire(self, name: str, seated: Collection[str]) -> Repertoire:
        repertoire = Repertoire(is_sealed=name in self.sealed, newcomers=self.newcomers)
        for move, seen in self._seen[name].items():
            repertoire.moves.setdefault(self.game.verb[move.verb].answers, []).extend(_forms(move, seen, seated))
        for question in repertoire.moves:
            readings = self._readings[name, question].items()
            repertoire.readings[question] = {test: values for test, values in readings if min(values) < max(values)}
        return repertoire


def _untargeted(option: Action) -> Phrase:
    return Phrase(option.verb.word, option.thing, manner=option.manner)


def _forms(move: Phrase, seen: _Seen, seated: Collection[str]) -> Iterator[Phrase]:
    """With each way to aim it that could matter, and a few amounts. An amount of 0 is the most that is allowed."""
    named = [structs.replace(move, targets=(target,)) for target in seen.targets if target in seated]
    weakest, strongest = structs.replace(move, pick="weakest"), structs.replace(move, pick="strongest")
    if len(seen.targets) <= 1:  # Nobody would say that they heal the weakest, if they are alone.
        aimed = [move if all(seen.targets.values()) else weakest]
    elif len(set(seen.targets.values())) > 1:  # It can be aimed at friend and foe alike.
        aimed = named
    else:
        aimed = [weakest, strongest, *named]
    amounts = sorted({0, *((1, seen.most // 2, seen.most // 4) if seen.most > 1 else ())})
    return (structs.replace(each, amount=amount) for each in aimed for amount in amounts)
