"""The condition on an order ahead, as it is typed and as it is printed."""

from typing import NoReturn

from overseer.engine import Kind
from overseer.engine.game import AnyGame
from overseer.engine.orders import Comparison, When, Whose
from overseer.referee.reading.cursor import Cursor
from overseer.text.phrasing import listed
from overseer.text.words import fold

_SIDES: dict[str, Comparison] = {
    **dict.fromkeys(("below", "under", "less than", "<"), "below"),
    **dict.fromkeys(("above", "over", "more than", ">"), "above"),
}
_PEOPLE: dict[str, Whose] = {"foe": "foe", "enemy": "foe", "opponent": "foe", "ally": "ally"}
_WHOSE = _PEOPLE | {f"{word}'s": whose for word, whose in _PEOPLE.items()}
_HAVING = {
    **dict.fromkeys(("is", "am", "i'm", "has", "have", "in", "is in", "am in"), True),
    **dict.fromkeys(("not", "no", "isn't", "is not", "am not", "i'm not", "has no", "have no"), False),
    **dict.fromkeys(("not in", "is not in", "am not in"), False),
}


def condition_at(cursor: Cursor, game: AnyGame) -> When | None:
    """A pool may be spoken of as a status is: “foe is stunned” means that it is above 0."""
    if not cursor.take("when", "if"):
        return None
    keys = _spellings(game)
    whose: Whose = ""
    has = None
    if not (key := cursor.look_up(keys)):
        whose, has, key = cursor.look_up(_WHOSE) or "", cursor.look_up(_HAVING), cursor.look_up(keys)
    if not key or (key == "roll" and whose):
        _refuse(cursor, game)
    if game.tested.get(key) is Kind.FLAG:
        return When.having(key, whose, has=has is not False)
    is_linked, side = cursor.take("is"), cursor.look_up(_SIDES)
    if has is not None and not (is_linked or side) and key not in ("hp", "roll"):
        return When.having(key, whose, has=has)
    bound = cursor.number()
    if not side or bound is None or has is False:
        _refuse(cursor, game)
    return When(key, side, bound, whose)


def worded(game: AnyGame, when: When) -> str:
    name = game.called(when.number)
    if game.tested.get(when.number) is not Kind.FLAG:
        return f"{when.whose} {name} {when.side} {when.bound}".strip()
    subject = f"{when.whose} is" if when.whose else "I am"
    return f"{subject} {name}" if when.side == "above" else f"{subject} not {name}"


def _spellings(game: AnyGame) -> dict[str, str]:
    health = dict.fromkeys(("hp", "health", "hit points") if game.health else (), "hp")
    return health | {fold(game.called(key)): key for key in _keys(game)}


def _keys(game: AnyGame) -> list[str]:
    health, *others = game.tested
    return [health, "roll", *others] if game.health else ["roll", *others]


def _refuse(cursor: Cursor, game: AnyGame) -> NoReturn:
    flags = [game.called(key) for key, kind in game.tested.items() if kind is Kind.FLAG]
    numbers = [fold(game.called(key)) for key in _keys(game) if game.tested.get(key) is not Kind.FLAG]
    statuses = f" Or it is “I am” or “I am not”, then {listed(flags, 'or')}." if flags else ""
    cursor.fail(
        f"A condition is {listed(numbers, 'or')}, then below or above, then a number.{statuses}"
        " To test someone else, start it with “foe” or “ally”."
    )
