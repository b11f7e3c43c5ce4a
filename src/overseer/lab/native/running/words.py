"""Words are symbols, so all that one may be is found while compiling.

One that could be too many things, such as "{Health} left", is `UNSPOKEN`. It can be kept, passed on and told. A fight
whose rules look into it is given up.
"""

from collections.abc import Callable
from functools import partial
from math import prod
from typing import Any

from overseer.lab.native.running.cells import Held, Seat
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import same
from overseer.lab.native.writing.lists import Few, Listing
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Symbol, domain_of, narrowed
from overseer.language.running.lists import amounts_in
from overseer.language.running.wording import spelled
from overseer.language.tree import DICE
from overseer.text.phrasing import counted

UNSPOKEN = "\n"

_MOST_WORDS = 200
_MOST_LETTERS = 200


def made(make: Callable[..., str], *operands: Any) -> Symbol:
    def word(*known: Any) -> str:
        whole = UNSPOKEN if UNSPOKEN in known else str(make(*known))
        return whole if len(whole) <= _MOST_LETTERS and UNSPOKEN not in whole else UNSPOKEN

    is_too_many = prod(len(domain_of(each)) for each in operands) > _MOST_WORDS
    return UNSPOKEN if is_too_many else tabulated(word, *operands)


def looked_into(scene: Scene, word: Any) -> Any:
    domain = domain_of(word)
    if type(domain) is range or UNSPOKEN not in domain:
        return word
    scene.code.give_up_if(same(word, UNSPOKEN))
    return narrowed(word, tuple(each for each in domain if each != UNSPOKEN))


def in_list(scene: Scene, words: Symbol) -> Listing:
    def at(place: int, known: str) -> str | None:
        return next(iter(list(amounts_in(known))[place:]), None)

    words = looked_into(scene, words)
    longest = max(len(amounts_in(each)) for each in domain_of(words))
    found = (tabulated(partial(at, place), words) for place in range(longest))
    return Few(tuple(scene.if_some(word) for word in found))


def spelled_out(scene: Scene, value: Any, type_: str) -> Symbol:
    if type_ == DICE:
        return UNSPOKEN
    return made(lambda known: name_of(scene, known) or spelled(known, type_), total(scene, value))


def count_of(scene: Scene, number: Any, noun: Symbol) -> Symbol:
    return made(counted, total(scene, number), noun)


def name_of(scene: Scene, known: Any) -> str | None:
    """Of a fighter or an entry. What the summoned will be called is not known."""
    if isinstance(known, Seat):
        return scene.setting.name_in(known) or UNSPOKEN
    return scene.setting.name_of(known) if isinstance(known, Held) else None
