"""Playing an export again under today's rules, and comparing each entry with what they give."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from overseer.engine import Catalogue, RulesInForce
from overseer.engine.interruptions import OutOfStep
from overseer.referee.audit.facts import Facts
from overseer.referee.audit.fault import Fault
from overseer.referee.audit.sheets import check_as_read, read_otherwise
from overseer.referee.play.revising import Revision
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.archive import Archive
from overseer.referee.record.board import Board, Score
from overseer.referee.record.entries import LogEntry
from overseer.referee.record.inputs import Edited, Join, Reread
from overseer.referee.record.log import Line, line_of
from overseer.referee.record.position import Position
from overseer.referee.show.replies import sentence
from overseer.referee.show.score_sheet import scores_of
from overseer.text.phrasing import shortened


class Replaying:
    """What is not a fault, yet must be said, is gathered in `warnings`, `unchecked` and `reworded`.

    game: the rules of the entry in hand.
    positions: where each entry that was replayed leaves the fight.
    unchecked: each sheet that the game's own catalogue does not account for, while the fight's is withheld.
    reworded: the first place where each difference of wording is met.
    """

    def __init__(self, archive: Archive) -> None:
        self.archive, self.game = archive, archive.setup.game_at()
        # The fight's own catalogue is withheld along with any hidden fighter, so the game's has to serve.
        self._stand_in = self.game.rulebook().catalogue if archive.withheld else None
        self.positions: dict[int, Position] = {}
        self.joins: dict[str, Join] = {}
        self.warnings: list[str] = []
        self.unchecked: list[str] = []
        self.reworded: dict[object, str] = {}

    def check(self, entry: LogEntry, before: LogEntry | None) -> None:
        self.game = self.archive.setup.game_at(entry)
        try:
            play = self._play(entry, before)
            facts = Facts(self.game, play.fight)
            scores = scores_of(self.game, play.fight)
        except Fault:
            raise
        except (OutOfStep, Exception):  # The file is anyone's, so its inputs can break the rules in any way.
            raise Fault("its inputs do not answer what the rules ask") from None
        self.positions[entry.number] = play.position
        if not self._same_lines(entry, facts, [line for line in entry.log if not line.remark], play.lines):
            raise Fault("its log is not what the rules make of its dice and choices")
        if not (
            _same_board(facts, entry.board, play, scores)
            and self._same_lines(entry, facts, entry.board.turn_so_far, list(map(line_of, play.turn_so_far)))
        ):
            raise Fault("its score sheet is not what the rules give")
        for stored, ours in zip(entry.board.scores, scores, strict=True):
            for was, now in zip(stored.marks + stored.effects, ours.marks + ours.effects, strict=True):
                self._note_wording(entry, was, now)

    def _play(self, entry: LogEntry, before: LogEntry | None) -> TurnLoop:
        if before and entry.kind == "revision":
            return self._revise(entry, before)
        opening = Position.of(self.game.fight(rulings=dict(self.archive.setup.rulings)))
        play = TurnLoop(self.game, self.positions[before.number] if before else opening)
        rulebook = RulesInForce((before.board if before else self.archive.setup).rulings, self._catalogue(entry))
        for join in (made for made in entry.inputs if isinstance(made, Join)):
            self._check_sheet(entry, join, rulebook)
            self.joins[join.fighter] = join
        play.advance(*entry.inputs)
        return play

    def _revise(self, entry: LogEntry, before: LogEntry) -> TurnLoop:
        old, position = self.archive.setup.game_at(before), self.positions[before.number]
        revision = Revision(old, self.game, position, self._catalogue(before), self._catalogue(entry))
        stored = [made for made in entry.inputs if isinstance(made, Reread)]
        for then, today in zip(stored, revision.rereadings(self.joins), strict=True):
            if then != today:
                self.warnings.append(
                    f"Entry {entry.number}: {today.fighter}'s sheet was not taken as it is read today. Either Overseer "
                    "reads sheets otherwise than it did, or the fighter was tampered with as the rulebook changed."
                )
        play = TurnLoop(self.game, revision.position(stored))
        play.advance(*entry.inputs[len(stored) :])
        return play

    def _catalogue(self, entry: LogEntry) -> Catalogue:
        return self._stand_in or self.archive.setup.catalogue_at(entry)

    def _check_sheet(self, entry: LogEntry, join: Join, rulebook: RulesInForce) -> None:
        difference = read_otherwise(self.game, rulebook, join)
        if self.archive.withheld:
            if difference:
                self.unchecked.append(f"Entry {entry.number}, {join.fighter}: {difference}")
            return
        check_as_read(self.game, rulebook, join)
        if difference:
            self.warnings.append(
                f"Entry {entry.number}: {join.fighter}'s numbers do not follow from the sheet as it is read today. "
                f"{difference} Either Overseer reads sheets otherwise than it did, or the fighter was tampered with. "
                "The fight was replayed with the numbers that it stored, so compare them with the sheet in the thread."
            )

    def _same_lines(self, entry: LogEntry, facts: Facts, stored: Sequence[Line], ours: Sequence[Line]) -> bool:
        if len(stored) != len(ours):
            return False
        for was, now in zip(stored, ours, strict=True):
            if self.archive.withheld and now.tells(Edited) and "reason" in was.terms:
                # Where anyone is hidden, an edit's reason is in the log alone.
                now = replace(now, terms=now.terms | {"reason": was.terms["reason"]})
            if not facts.same_line(was, now):
                return False
            if was != now:
                self._note_wording(entry, sentence(was), sentence(now))
        return True

    def _note_wording(self, entry: LogEntry, was: str, now: str) -> None:
        if was != now:
            then, today = Counter(was.split()), Counter(now.split())
            self.reworded.setdefault(
                (frozenset(then - today), frozenset(today - then)),
                f"Entry {entry.number}: “{shortened(was, 500)}” is today “{shortened(now, 500)}”",
            )


def _same_board(facts: Facts, board: Board, play: TurnLoop, scores: Sequence[Score]) -> bool:
    fight = play.fight
    return (
        (board.round, board.outcome, board.rulings) == (fight.round, fight.outcome, fight.rulings)
        and len(board.scores) == len(scores)
        and all(facts.same_score(*pair, board.columns) for pair in zip(board.scores, scores, strict=True))
    )
