"""A trial fight in the workshop. It is stored nowhere: the page holds it, and sends it back with each order."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from overseer.referee.play.leeway import order_within
from overseer.referee.play.sides import check_sides
from overseer.referee.record.board import GM
from overseer.referee.record.entries import Row, Setup
from overseer.referee.referee import Posted
from overseer.refusal import Refusal
from overseer.service.durations import utc_now
from overseer.service.fights.opening import new_setup
from overseer.service.refereeing import referee_for
from overseer.service.refusals import Stale
from overseer.service.rulebooks import Rules, ready_character
from overseer.service.web.scene import Standing, standing_of


class _Held(msgspec.Struct):
    """`rules` is a digest of those that it is played by."""

    rules: str
    secret: bytes
    first: Row
    last: Row


@dataclass(frozen=True)
class Trial:
    setup: Setup
    first: Row
    last: Row

    @staticmethod
    def between(rules: Rules, names: Sequence[str]) -> "Trial":
        """Each is a ready character, on a side of their own."""
        sides, setup = [[ready_character(rules.game, name)] for name in names], new_setup(rules)
        check_sides(rules.game, sides)
        row = referee_for(setup, utc_now()).open([list(map(rules.check, side)) for side in sides])
        return Trial(setup, row, row)

    @staticmethod
    def resumed(rules: Rules, held: str) -> "Trial":
        try:
            kept = msgspec.json.decode(held, type=_Held)
        except msgspec.DecodeError:
            raise Refusal("That trial fight cannot be read. Start another.") from None
        setup = msgspec.structs.replace(new_setup(rules), secret=kept.secret)
        if kept.rules != _digest(setup):
            raise Stale("The rules have changed since this trial fight began. Start it again to play by the new ones.")
        return Trial(setup, kept.first, kept.last)

    @property
    def held(self) -> str:
        return msgspec.json.encode(_Held(_digest(self.setup), self.setup.secret, self.first, self.last)).decode()

    def standing(self) -> Standing:
        return standing_of(self.setup, self.last, GM, lambda number: self.last if number else self.first, {})

    def after(self, fighter: str, option: str, amount: int, others: Sequence[str]) -> "Trial":
        """An option that leaves its amount or further targets open is given those."""
        game = self.setup.game_at()
        leeway = self.last.entry.board.leeway_in(fighter, option)
        order = order_within(game, leeway, amount, others) if leeway else option
        row = referee_for(self.setup, utc_now()).post(self.last, Posted(order, fighter), trusted=True)
        return Trial(self.setup, self.first, row)


def _digest(setup: Setup) -> str:
    return sha256(msgspec.json.encode([setup.game, setup.editions, setup.rulings, setup.catalogue])).hexdigest()
