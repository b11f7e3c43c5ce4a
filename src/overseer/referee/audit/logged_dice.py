"""The dice that a log shows, against those that were thrown. It needs no rules, so it serves where they cannot.

A throw may go untold, in a sum that is hidden, or be told more than once, against several targets. A plug-in tells
each fighter's throws of the same dice in their order, and none again in a later round. A rulebook may keep a throw,
and tell it whenever it likes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from overseer.engine.events import RoundOpened
from overseer.engine.fight import MAX_FIGHTERS
from overseer.referee.audit.chain import dice_of
from overseer.referee.audit.facts import DICE
from overseer.referee.audit.fault import Fault
from overseer.referee.record.entries import LogEntry
from overseer.referee.record.inputs import Edited, Thrown, throws_in
from overseer.referee.record.log import Line, Term

# No true log comes near these. They keep the work in step with the length of a false one.
_MOST_CARRIED = 100  # Series, and untold throws of each, from one entry to the next.
_MOST_PASSED_OVER = 1_000  # Untold throws, between two of a series that are told.

_DEEPEST_BRACKETS = 20
_MOST_READINGS = 1_000  # Of one sum, whose plain numbers may be the ends of names.

_ROLL = r"(?<!\d)(−?\d{1,99}) %s (" + DICE + r")(?: \{([\d, -]*)\})?"
_ROLL_IN_WORKING = re.compile(_ROLL % "[a-z]+(?: [a-z]+)?")
_ROLL_IN_WORDS = re.compile(_ROLL % "(?:reported )?on")
_BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}")
# A sign and a number, and its label if it has one. With none, it may be the end of a name such as "Sword + 1".
_ADDEND = re.compile(r"(^| (?:[+−]|plus|minus) )(−?\d{1,99})(?=( [^+−])| [+−]|$)")


class _Roll(NamedTuple):
    """A roll as a log shows it. One die, or a reported total, has no `faces` to list."""

    total: int
    dice: str
    faces: tuple[str, ...]

    @staticmethod
    def of(made: Thrown) -> "_Roll":
        dice = dice_of(made)
        return _Roll(dice.total(made.faces), made.dice, tuple(map(str, dice.listed(made.faces))))

    def __str__(self) -> str:
        return f"{self.total} on {self.dice}"


class _Series(NamedTuple):
    """One fighter's throws of the same dice."""

    fighter: str
    dice: str


class LoggedDice:
    """One entry's log, read on from where the entry before it left off.

    untold: each series' throws that a line may yet show. The series last thrown comes last.
    told: those that it last showed, in this round.
    ever: every throw of the fight so far, which is all that is asked of rules that need not tell them `in_order`.
    """

    def __init__(self, entry: LogEntry, before: "LoggedDice | None", *, in_order: bool) -> None:
        self.entry = entry
        self.ever: set[tuple[str, _Roll]] = before.ever if before else set()
        self.untold: dict[_Series, list[_Roll]] = {}
        self.told: dict[_Series, set[_Roll]] = {}
        if before:
            for series in list(before.untold)[-_MOST_CARRIED:]:
                self.untold[series] = before.untold[series][-_MOST_CARRIED:]
                self.told[series] = before.told.get(series, set())
        self._thrown = [(made.fighter, _Roll.of(made)) for made in throws_in(entry.inputs)]
        for fighter, roll in self._thrown:
            series = _Series(fighter, roll.dice)
            self.untold[series] = self.untold.pop(series, [])
            self.untold[series].append(roll)
        self._just_told: set[_Roll] = set()
        self._recalled: set[_Series] = set()  # Those with a roll that was told again, other than straight away.
        self._never_thrown: _Roll | None = None
        self.ever.update(self._thrown)
        for line in entry.log:
            (self._tell if in_order else self._recall)(line)

    def check(self, before: LogEntry | None) -> None:
        log, turn_so_far = self.entry.log, self.entry.board.turn_so_far
        if self._never_thrown:
            raise Fault(f"its log shows {self._never_thrown}, which is not what was thrown")
        shown = _all_rolls(log)
        for fighter, roll in self._thrown:
            if _Series(fighter, roll.dice) in self._recalled and roll not in shown:
                raise Fault(f"its log shows an earlier roll in place of {fighter}'s {roll}")
        if strays := _all_rolls(turn_so_far) - shown - _all_rolls(before.board.turn_so_far if before else ()):
            raise Fault(f"its score sheet recalls {min(strays)}, which the log does not show")
        if not all(_adds_up(term) for line in (*log, *turn_so_far) for term in line.terms.values() if term.working):
            raise Fault("its log has a sum that does not add up")

    def _recall(self, line: Line) -> None:
        for roll, about in _rolls_in(line):
            if not any((fighter, roll) in self.ever for fighter in self._whose(about)):
                self._never_thrown = self._never_thrown or roll

    def _whose(self, about: tuple[str, ...]) -> Sequence[str]:
        return about or [score.name for score in self.entry.board.scores[:MAX_FIGHTERS]]

    def _tell(self, line: Line) -> None:
        if line.tells(RoundOpened):
            self.told, self._just_told = {}, set()
        told: dict[_Series, dict[_Roll, int]] = defaultdict(dict)
        for roll, about in _rolls_in(line):
            if self._never_thrown or not (found := self._nearest(roll, about)):
                self._never_thrown = self._never_thrown or roll
                return
            reach, series = found
            told[series][roll] = reach
            if not reach and roll not in self._just_told:
                self._recalled.add(series)
        for series, reaches in told.items():
            if reach := max(reaches.values()):
                del self.untold[series][:reach]
                self.told[series] = set(reaches)
        self._just_told = {roll for reaches in told.values() for roll in reaches} or self._just_told

    def _nearest(self, roll: _Roll, about: tuple[str, ...]) -> tuple[int, _Series] | None:
        """The nearest throw that shows this roll: how many untold ones it uses up, and of which series."""
        found = []
        for fighter in self._whose(about):
            series = _Series(fighter, roll.dice)
            untold = self.untold.get(series, [])[:_MOST_PASSED_OVER]
            if roll in self.told.get(series, ()):
                found.append((0, series))
            elif roll in untold:
                found.append((untold.index(roll) + 1, series))
        return min(found, default=None)


def check_remarks(entry: LogEntry) -> None:
    """Remarks are never replayed, so one must not pass for a sum."""
    if any(term.working for line in entry.log if line.remark for term in line.terms.values()):
        raise Fault("its log has a sum that is marked as a remark")


def _adds_up(term: Term) -> bool:
    """What stands in brackets is the working of a single term."""
    working, totals = term.working, {0}
    for _ in range(_DEEPEST_BRACKETS):
        working = _BRACKETED.sub("…", working)
    for addend in _ADDEND.finditer(working):
        sign, number, label = addend.groups()
        value = _number(number) * (-1 if sign.strip() in ("−", "minus") else 1)
        may_end_a_name = (
            not label and working[addend.start() - 1].isalpha() and bool(sign) and len(totals) < _MOST_READINGS
        )
        totals = {total + value for total in totals} | (totals if may_end_a_name else set())
    return term.text in map(str, totals)


def _number(text: str) -> int:
    return int(text.replace("−", "-"))


def _all_rolls(lines: Iterable[Line]) -> set[_Roll]:
    return {roll for line in lines for roll, _ in _rolls_in(line)}


def _rolls_in(line: Line) -> Iterator[tuple[_Roll, tuple[str, ...]]]:
    """Each roll, with the fighters whose it may be. Story and reasons may speak of any dice."""
    for name, term in (("", Term(line.wording)), *line.terms.items()):
        if line.remark or (line.tells(Edited) and name == "reason"):
            continue
        # In words, a last "!" may mean that the dice explode, or only end the sentence.
        in_words = [found for found in _ROLL_IN_WORDS.findall(term.text) if found[2] or not found[1].endswith("!")]
        for total, dice, faces in _ROLL_IN_WORKING.findall(term.working) + in_words:
            yield _Roll(_number(total), dice, tuple(re.findall(r"-?\d+", faces))), term.about[:MAX_FIGHTERS]
