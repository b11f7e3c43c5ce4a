"""Taking a fight up in mid-step. Everything is known while the script lasts, so it is played out here, as a
rehearsal, and code is written only from the first question that it leaves open."""

from typing import Any

from overseer.engine.interruptions import TurnAbandoned
from overseer.lab.native.running.cells import Stored
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import TRIAL, Edited


def next_answer(scene: Scene) -> Any:
    """None if the fight has been edited instead, so that the question must be built again."""
    made = scene.script.popleft()
    if not isinstance(made, Edited):
        return made
    kept = {cell: value for cell, value in scene.state.rehearsed.items() if not isinstance(cell[0], Stored)}
    scene.state.rehearse({**kept, **made.cells})
    scene.interrupt(TurnAbandoned, made.abandons)
    return next_answer(scene) if made.is_over else None


def go_live(scene: Scene) -> None:
    if scene.code.is_rehearsing:
        scene.state.go_live(scene.setting.starts[scene.read(TRIAL)])
        scene.suspect_everyone()
