"""A fighter's own moves: those that are open, and those that may be later in the fight."""

from collections.abc import Iterator
from functools import cache, cached_property

from overseer.engine import Action
from overseer.engine.actions import unlisted
from overseer.engine.orders import WEAKEST
from overseer.language.book import Book
from overseer.language.running.offers import Offer
from overseer.language.tree import (
    Apply,
    Call,
    Chosen,
    Constant,
    Do,
    Each,
    Local,
    Option,
    Read,
    Requirement,
    Stated,
    parts,
)

_OF_THE_MOMENT = {"has", "held", "count", "standing", "fate", "round", "won"}


class Repertoires:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._procedure_can_change = cache(lambda number: self._can_change(book.procedures[number]))

    def moves(self, offer: Offer) -> Iterator[Action]:
        """A move is left out if it fails a requirement that rests on the sheet alone."""
        for action in offer.untargeted():
            if not any(self._is_for_good(option, requirement) for option, requirement in offer.unmet(action)):
                move = action.verb(WEAKEST if offer.takes_a_target(action) else "", thing=action.thing)
                yield unlisted(move) if offer.is_unlisted(action) else move

    def _is_for_good(self, option: Option, requirement: Requirement) -> bool:
        varying = [Local(option.slot + part) for part in (Chosen.TARGET, Chosen.TARGETS, Chosen.MANNER, Chosen.AMOUNT)]
        return not (self._can_change(requirement.test) or any(part in varying for part in parts(requirement.test)))

    def _can_change(self, whole: object) -> bool:
        return any(map(self._can_change_by_itself, parts(whole)))

    def _can_change_by_itself(self, part: object) -> bool:
        match part:
            case Read(variable=key):
                return self.book.variables[key].changes or self.book.variables[key].role != "stat"
            case Stated(field=field):
                return Constant(field) in self._fields_that_are_set
            case Each(group=group):
                return group not in self.book.kinds or self.book.kinds[group].counted
            case Apply(operation=operation):
                return operation in _OF_THE_MOMENT
            case Call(procedure=number):
                return self._procedure_can_change(number)
        return False

    @cached_property
    def _fields_that_are_set(self) -> list[object]:
        return [part.operands[1] for part in parts(self.book) if isinstance(part, Do) and part.deed == "set field"]
