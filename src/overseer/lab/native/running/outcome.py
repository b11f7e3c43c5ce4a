"""Whether the fight is over. Just how it ended is left to `Fight.outcome`, once play has stopped."""

from overseer.engine.fight import MAX_FIGHTERS
from overseer.lab.native.running.cells import HAVE_FOES, SIDE, STATUS, VERDICT
from overseer.lab.native.running.groups import fighters
from overseer.lab.native.running.scene import WINNER, Scene
from overseer.lab.native.writing.arithmetic import differs, least, most, one_if, some
from overseer.lab.native.writing.lists import folded
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Symbol, is_known, not_


def is_over(scene: Scene) -> Flag:
    return differs(scene.read(VERDICT), None) | not_(scene.read(HAVE_FOES))


def is_decided(scene: Scene) -> Flag:
    """Whether it is over, or will be when this step is."""
    return is_over(scene) | differs(scene.read(WINNER), 0)


def count_sides(scene: Scene, changed: Column, _: Symbol) -> None:
    """It listens to the state, so the sides are counted only when someone falls, rises, comes or goes."""
    if changed in (STATUS, SIDE):
        scene.write(HAVE_FOES, None, _have_foes(scene))


def _have_foes(scene: Scene) -> Flag:
    sides = {seat: scene.side(seat) for seat in scene.seats}
    if not all(map(is_known, sides.values())):
        standing = fighters(scene, scene.standing)
        first = folded(scene.code, standing, MAX_FIGHTERS, lambda side, each: least(side, scene.side(each)))
        return first < folded(scene.code, standing, 0, lambda side, each: most(side, scene.side(each)))
    stand = [some(scene.standing(seat) for seat in sides if sides[seat] == side) for side in set(sides.values())]
    return stand[0] & stand[1] if len(stand) == 2 else sum(map(one_if, stand)) > 1
