"""Who or what is meant by `each foe`, `a fallen ally`, `each spell` or `each die`."""

from collections.abc import Callable
from typing import Any

from overseer.engine import Status
from overseer.lab.native.running import holdings, words
from overseer.lab.native.running.cells import BENCHED, HAVE_FOES, STATUS
from overseer.lab.native.running.dice import Rolled
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, same
from overseer.lab.native.writing.lists import Few, Listing, filtered, is_any, mapped, ranked
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Symbol, domain_of, is_known, not_


def members(scene: Scene, group: str, of: Any = None, *, in_order: bool = True) -> Listing:
    code = scene.code
    if group == "die":
        faces = scene.dice.faces_of(Rolled.of(of))
        if in_order:
            return mapped(code, ranked(code, mapped(code, faces, lambda face: ((face,), face))), lambda pair: pair[1])
        return faces
    if group == "target":
        return Few(tuple(map(scene.if_some, of)))
    if group == "word":
        return words.in_list(scene, of)
    if group == "entrant":
        return fighters(scene, lambda each: differs(scene.read(STATUS, each), None))
    which, _, name = group.rpartition(" ")
    if name == "fighter":
        return fighters(scene, lambda each: _is_among(scene, each, which, of))
    return Few(()) if of is None else _belonging_to(scene, of, group, in_order=in_order)


def _belonging_to(scene: Scene, of: Symbol, group: str, *, in_order: bool) -> Listing:
    which, _, name = group.rpartition(" ")
    if name == "me":
        return Few((scene.if_some(of),))
    if name == "reserve":
        return _on_a_side(scene, of, True, lambda each: scene.read(BENCHED, each) & scene.standing(each))
    if name in ("foe", "ally"):
        side = _on_a_side(scene, of, name == "ally", lambda each: _is_among(scene, each, which, of))
        if group == "foe" and _is_sure_of_a_foe(scene, of):
            scene.code.learn(is_any(side), True)
        return side
    entries = holdings.candidates(scene, of, lambda _, kind: scene.book.is_a(kind, group))
    return holdings.in_order(scene, entries) if in_order else entries


def _is_sure_of_a_foe(scene: Scene, fighter: Symbol) -> bool:
    """Knowing it saves writing what they would do with none."""
    may_be_benched = any(scene.state.may_be_set(BENCHED, seat) for seat in scene.seats)
    return None not in domain_of(fighter) and not may_be_benched and scene.state.known(HAVE_FOES, None) is True


def fighters(scene: Scene, test: Callable[[Symbol], Flag], seats: Any = None) -> Listing:
    return filtered(scene.code, Few.these(scene.seats if seats is None else seats), test)


def _on_a_side(scene: Scene, of: Symbol, is_mine: bool, test: Callable[[Symbol], Flag]) -> Listing:
    mine = scene.side(of)

    def is_on_it(each: Symbol) -> Flag:
        is_ally = True if each is of else same(scene.side(each), mine)
        return differs(of, None) & (is_ally if is_mine else not_(is_ally))

    def is_in(each: Symbol) -> Flag:
        return (on_it := is_on_it(each)) is not False and on_it & test(each)

    may_be = [each for each in scene.seats if is_on_it(each) is not False] if is_known(mine) else scene.seats
    return fighters(scene, is_in, may_be)


def _is_among(scene: Scene, fighter: Symbol, which: str, me: Symbol) -> Flag:
    if which == "other":
        return (is_other := differs(fighter, me)) is not False and is_other & scene.active(fighter)
    if which not in ("fallen", "any"):
        return scene.active(fighter)
    has_fallen = tabulated(lambda status: status in (Status.DOWN, Status.DEAD), scene.read(STATUS, fighter))
    return has_fallen | scene.active(fighter) if which == "any" else has_fallen
