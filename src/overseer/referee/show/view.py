"""What one viewer may see. Every format and front end, and the export, shows only what has passed through here."""

from dataclasses import dataclass

from msgspec.structs import replace

from overseer.engine.game import AnyGame
from overseer.referee.reading.cursor import Names
from overseer.referee.reading.items import spoken
from overseer.referee.record.board import GM, Awaited, Board, Score
from overseer.referee.record.entries import LogEntry, State
from overseer.referee.record.inputs import Chosen, Edit, Input, Leave, Move, Skip, Thrown, Withheld, rolls_and_stand_ins
from overseer.referee.record.log import Line, Term
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold


@dataclass(frozen=True)
class View:
    """`viewer` is GM, a fighter's name, or empty for the public. `state` is the fight's latest."""

    game: AnyGame
    state: State
    viewer: str = ""

    @staticmethod
    def of(game: AnyGame, state: State, typed: str) -> "View":
        if not typed or fold(typed) == "gm":
            return View(game, state, typed and GM)
        if viewer := Names(state.seats).starting(fold(typed)):
            return View(game, state, viewer)
        raise Refusal(f"“{shortened(typed)}” is not in this fight. Name {listed([*state.seats, GM], 'or')}.")

    @property
    def hidden(self) -> list[str]:
        """The fighters whose numbers this viewer may not see."""
        return [] if self.viewer == GM else self.state.hidden

    def hidden_in(self, entry: int) -> list[str]:
        """The same for an earlier entry, in which a name may have been a hidden namesake's."""
        namesakes = [name for name, until in self.state.hidden_before.items() if entry < until and self.viewer != GM]
        return list(dict.fromkeys(self.hidden + namesakes))

    def orders_ahead(self) -> dict[str, list[str]]:
        return {
            name: [spoken(self.game, order) for order in seat.all_orders]
            for name, seat in self.state.seats.items()
            if self.plays(name)
        }

    def held(self) -> dict[str, list[str]]:
        return {
            name: [*(spoken(self.game, phrase) for phrase in seat.held), *map(str, seat.held_rolls)]
            for name, seat in self.state.seats.items()
            if self._sees_orders_of(name)
        }

    def suggested(self) -> dict[str, str]:
        return {name: order for name, order in self.state.suggested.items() if self._sees_orders_of(name)}

    def entry(self, entry: LogEntry) -> LogEntry:
        if self.viewer == GM:
            return entry
        then = View(self.game, replace(self.state, hidden=self.hidden_in(entry.number)), self.viewer)
        board = then._board(entry.board)
        log = tuple(then._line(line) for line in entry.log if not line.only_for or self.plays(line.only_for))
        inputs = tuple(map(then._input, entry.inputs))
        return replace(entry, text="", orders="", key="", log=log, inputs=inputs, board=board)

    def plays(self, fighter: str) -> bool:
        seats = self.state.seats
        known = self.viewer in seats and fighter in seats
        return self.viewer == GM or (known and fold(seats[fighter].player) == fold(seats[self.viewer].player))

    def _sees_orders_of(self, fighter: str) -> bool:
        return fighter not in self.hidden and (not self.state.is_secret(fighter) or self.plays(fighter))

    def _line(self, line: Line) -> Line:
        return replace(line, terms={name: self._term(term) for name, term in line.terms.items()})

    def _term(self, term: Term) -> Term:
        secret = not all(map(self.plays, term.about)) if term.private else any(n in self.hidden for n in term.about)
        return Term(term.text if term.instead is None else term.instead) if secret else term

    def _input(self, made: Input) -> Input:
        if self.hidden and isinstance(made, Edit):
            made = replace(made, because="")  # The log has each reason that may be seen.
        if made.fighter not in self.hidden or isinstance(made, Chosen | Leave | Move | Skip):
            return made
        if isinstance(made, Thrown) and made.link and made.dice in map(str, self.game.common_dice):
            return made
        roll = next(rolls_and_stand_ins([made]), Withheld())
        return Withheld(roll.number, roll.link, fighter=made.fighter)

    def _board(self, board: Board) -> Board:
        return replace(
            board,
            scores=tuple(map(self._score, board.scores)),
            turn_so_far=tuple(map(self._line, board.turn_so_far)),
            waiting=tuple(map(self._awaited, board.waiting)),
            chosen=tuple(map(self._awaited, board.chosen)),
        )

    def _score(self, score: Score) -> Score:
        if score.name not in self.hidden:
            return score
        numbers = {name: value if isinstance(value, bool) else None for name, value in score.numbers.items()}
        return replace(score, hp=None, max_hp=None, numbers=numbers, effects=(), figures=())

    def _awaited(self, awaited: Awaited) -> Awaited:
        if awaited.fighter not in self.hidden:
            return awaited
        options = tuple(option for option in awaited.options if option not in awaited.from_sheet)
        dice = awaited.dice if awaited.common else None
        leeway = {option: each for option, each in awaited.leeway.items() if option in options}
        return replace(
            awaited,
            options=options,
            leeway=leeway,
            from_sheet=(),
            stakes={},
            moves=(),
            dice=dice,
            sum=None,
            each_die=awaited.each_die and awaited.common,
        )
