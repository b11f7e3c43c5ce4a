"""The condition on an order ahead, and its chance, as they are typed and as they are printed."""

from contextlib import suppress
from copy import copy
from typing import NoReturn

from msgspec.structs import replace

from overseer.engine import Kind
from overseer.engine.game import AnyGame
from overseer.engine.orders import CERTAIN, LAST_CHOSE, MAX_TESTS, Comparison, When, Whose
from overseer.referee.reading.cursor import Cursor, NotUnderstood
from overseer.refusal import Refusal
from overseer.text.patterns import regex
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
PER_CENT = regex(r"(\d{1,9}(?:\.\d+)?) ?(?:%|per ?cent\b)(?: of the time\b)?")


def chance_at(cursor: Cursor) -> int:
    found = cursor.match(PER_CENT)
    if found and not (found[1].isdecimal() and 1 <= int(found[1]) <= CERTAIN):
        raise Refusal(f"A chance is a whole number from 1% to {CERTAIN}%, so it cannot be {found[1]}%.")
    return int(found[1]) if found else CERTAIN


def condition_at(cursor: Cursor, game: AnyGame) -> When | None:
    if not cursor.take("when", "if"):
        return None
    first, second = _test_at(cursor, game), _further_test(cursor, game)
    if second and _further_test(cursor, game):
        raise Refusal(f"That is past the limit of {MAX_TESTS} tests in one condition.")
    return replace(first, also=second)


def _further_test(cursor: Cursor, game: AnyGame) -> When | None:
    """After “and” may come another order instead. A word that could start either is an order unless a bound follows."""
    ahead = copy(cursor)
    with suppress(NotUnderstood):
        if ahead.take("and"):
            could_be_an_order = copy(ahead).take(*game.verb)
            ahead.take("when", "if")
            test = _test_at(ahead, game)
            if not (could_be_an_order and game.tested.get(test.number) is Kind.FLAG):
                cursor.at = ahead.at
                return test
    return None


def _test_at(cursor: Cursor, game: AnyGame) -> When:
    """A pool may be spoken of as a status is: “foe is stunned” means that it is above 0."""
    keys = _spellings(game)
    whose: Whose = ""
    has = None
    if not (key := cursor.look_up(keys)):
        whose, has, key = cursor.look_up(_WHOSE) or "", cursor.look_up(_HAVING), cursor.look_up(keys)
    if not key or (key == "roll" and whose) or (key.startswith(LAST_CHOSE) and has is False):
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
    return " and ".join(dict.fromkeys(_worded_alone(game, test) for test in when.tests))


def _worded_alone(game: AnyGame, when: When) -> str:
    name = game.called(when.number)
    if name.startswith(LAST_CHOSE):
        return f"{when.whose or 'I'} {name}"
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
    statuses, moves = ([it for it in flags if it.startswith(LAST_CHOSE) is is_a_move] for is_a_move in (False, True))
    others = f" Or it is “I am” or “I am not”, then {listed(statuses, 'or')}." if statuses else ""
    others += f" Or it names a move, as in “I {moves[0]}”." if moves else ""
    cursor.fail(
        f"A condition is {listed(numbers, 'or')}, then below or above, then a number.{others}"
        " To test someone else, start it with “foe” or “ally”."
    )
