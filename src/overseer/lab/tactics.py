"""The orders that the lab assumes: a tactic by name, or a file of orders ahead."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from overseer.engine import Fight, Fighter
from overseer.engine.game import AnyGame
from overseer.engine.orders import BEST, Order, Phrase, Tactic
from overseer.referee.reading.cursor import Names
from overseer.referee.reading.phrases import Grammar
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.unmarking import unmarked
from overseer.text.words import fold, one_slip

SENSIBLE, PLAIN = "sensible", "plain"
MAX_LINES = 400


def tactic_names(game: AnyGame) -> list[str]:
    """The default comes first. A game's own tactic keeps its name, even if that is one of the lab's."""
    return list(dict.fromkeys([BEST, SENSIBLE, *game.tactic]))


class Tactics(NamedTuple):
    """With `text`, `name` is only its title. A line is for the fighter whom it starts with, or else for everyone
    who could say it; `plain` answers whatever the lines do not."""

    name: str
    text: str | None = None

    @property
    def title(self) -> str:
        return fold(self.name) if self.text is None else self.name

    def is_searched(self, game: AnyGame) -> bool:
        is_its_own = self.title in game.tactic or (self.title == SENSIBLE and game.sensible)
        return self.text is None and not is_its_own

    def is_for(self, game: AnyGame, fight: Fight[Any], fighter: Fighter) -> bool:
        """A file is only for those to whom it gives an order."""
        return self.text is None or bool(self._given(game, fight, fighter))

    def names(self, game: AnyGame, fighter: Fighter) -> bool:
        return any(speaker and _speaks(speaker, fighter) for _, speaker, _ in self._lines(game))

    def check(self, game: AnyGame, fighters: Sequence[Fighter]) -> None:
        """Refuse a name that the game lacks, or a line that none of these fighters could say."""
        if self.text is None and self.title not in tactic_names(game):
            raise Refusal(
                f"There is no tactic or file called “{shortened(self.name)}”. "
                f"Choose {listed(tactic_names(game), 'or')}, or give a file of orders."
            )
        grammar = Grammar(game, Names([fighter.name for fighter in fighters]))
        for number, speaker, said in self._lines(game):
            faults = [_fault(grammar, said, fighter) for fighter in fighters if _speaks(speaker, fighter)]
            if all(faults):
                nobody = f"“{shortened(speaker)}” is not one of the fighters: {listed(grammar.fighters.names)}."
                raise Refusal(f"{shortened(self.name)}, line {number}: {faults[0] if faults else nobody}")

    def orders(self, game: AnyGame, fight: Fight[Any], fighter: Fighter) -> Tactic:
        """For a tactic that is searched for, those from which the search starts."""
        if self.text is None and self.title in game.tactic:
            return game.tactic[self.title]
        if self.text is None:
            return game.sensible(fight, fighter) if game.sensible else game.tactic[PLAIN]
        return [*self._given(game, fight, fighter), *game.tactic[PLAIN]]

    def _given(self, game: AnyGame, fight: Fight[Any], fighter: Fighter) -> list[Order]:
        grammar = Grammar(game, Names([each.name for each in fight.fighters]))
        orders: list[Order] = []
        for _, speaker, said in self._lines(game):
            if _speaks(speaker, fighter):
                with suppress(Refusal):  # The line is for someone else, as `check` has made sure.
                    orders += _read(grammar, said, fighter)
        return orders

    def _lines(self, game: AnyGame) -> Iterator[tuple[int, str, str]]:
        lines = unmarked(self.text or "")
        if len(lines) > MAX_LINES:
            raise Refusal(f"{shortened(self.name)} is past the limit of {MAX_LINES} lines.")
        numbered = [(number, line) for number, line in enumerate(lines, 1) if re.search(r"\w", line)]
        titled = len(numbered) > 1 and _is_title(game, numbered[0][1])
        for number, line in numbered[titled:]:
            speaker, _, said = line.rpartition(":")
            yield number, speaker.strip(), said


def _is_title(game: AnyGame, line: str) -> bool:
    """A line with anything like an order's word in it is an order, so that a slip is refused and not passed over."""
    spellings = [each for verb in game.verb.values() for each in (verb.word, *verb.also)]
    openings = {"always", "next", "when", *(spelling.split()[0] for spelling in spellings)}
    words = re.findall(r"\w+", fold(line))
    return not any(word == each or (len(each) > 3 and one_slip(word, each)) for word in words for each in openings)


def _speaks(speaker: str, fighter: Fighter) -> bool:
    """A line for Rat is for Rat 1 and Rat 2."""
    name = fold(fighter.name)
    return fold(speaker) in ("", name, re.sub(r" \d+$", "", name), name.partition(" ")[0])


def _read(grammar: Grammar, said: str, fighter: Fighter) -> list[Order]:
    items = [Order(item) if isinstance(item, Phrase) else item for item in grammar.read(said, fighter)]
    orders = [item for item in items if isinstance(item, Order)]
    if not orders or len(orders) < len(items):
        raise Refusal("A tactic is made of orders ahead, such as “always attack weakest”.")
    return orders


def _fault(grammar: Grammar, said: str, fighter: Fighter) -> str:
    try:
        _read(grammar, said, fighter)
    except Refusal as refusal:
        return str(refusal)
    return ""
