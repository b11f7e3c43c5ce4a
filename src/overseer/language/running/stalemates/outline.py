"""What the search for a stalemate needs to know of a rulebook, before it sees any fight."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from overseer.language.book import Book, Order
from overseer.language.running.stalemates.loosely import Loosely
from overseer.language.running.state import blank_of
from overseer.language.running.translating import Translators
from overseer.language.tree import (
    FIGHTER,
    FLAG,
    ME,
    NUMBER,
    WORD,
    Call,
    Choose,
    Damage,
    Do,
    Local,
    Node,
    Option,
    Read,
    Store,
    parts,
)
from overseer.text.words import fold

_ME = Local(ME)


class Outline:
    """book: the rulebook, less its upkeep, which needs exact numbers.
    loose: the blank of each variable that is followed loosely. All else about a fighter is followed exactly.
    health_rests_on: the variables in the formula for hit points, if they are kept up to date.
    ways_out: the words of orders that only take whoever gives them out of the fight.
    takes_turns: whether two fighters act strictly by turns, where a reaction may depend on that.
    is_followed: whether it does without a bench, and without an order of turns that changes anything.
    """

    def __init__(self, book: Book) -> None:
        health = book.health
        self.book = replace(book, forgettable=[], health=health and replace(health, follows=False))
        self.loose = {
            key: blank_of(each)
            for key, each in book.variables.items()
            if (each.type == NUMBER and key != "side")
            or (each.role == "note" and each.type in (FLAG, WORD, FIGHTER))
            or key == "action"
        }
        loosely = Loosely(self.book, self.loose)
        self.translators = Translators(loosely, loosely)
        formula = self._reached(health.most if health and health.follows else ())
        self.health_rests_on = {part.variable for part in formula if isinstance(part, Read)}
        everything = list(parts(book))
        options = [part for part in everything if isinstance(part, Option)]
        staying = {word for option in options if not self._only_leaves(option) for word in option.words}
        self.ways_out = {fold(word) for option in options for word in option.words} - set(map(fold, staying))
        self.takes_turns = (
            book.order in (Order(), Order(sides_in_turn=True))
            and any(isinstance(part, Choose) for part in self._reached(book.actions))
            and not any(isinstance(part, Store) and part.variable == "actions" for part in everything)
        )
        changes = (part for part in self._reached(book.order.keys) if isinstance(part, Store | Do | Damage))
        self.is_followed = not book.active and not any(changes)

    def _reached(self, whole: object, follow: Callable[[Call], bool] = lambda _: True) -> Iterator[Node]:
        """Every node in it, and in the rules that it uses."""
        waiting, seen = [whole], set[int]()
        while waiting:
            for part in parts(waiting.pop()):
                yield part
                if isinstance(part, Call) and part.procedure not in seen and follow(part):
                    seen.add(part.procedure)
                    waiting.append(self.book.procedures[part.procedure])

    def _only_leaves(self, option: Option) -> bool:
        own = list(self._reached(option.body, lambda call: call.arguments[ME] == _ME))
        leaves = any(isinstance(part, Do) and part.deed in ("flee", "avoid") and _ME in part.operands for part in own)
        return leaves and not (option.aim or option.kind or any(map(self._touches_another, own)))

    def _touches_another(self, part: Node) -> bool:
        if isinstance(part, Store):
            return part.holder != _ME and self.book.variables[part.variable].role != "note"
        return isinstance(part, Damage) or (isinstance(part, Do) and part.deed not in ("flee", "avoid", "go early"))
