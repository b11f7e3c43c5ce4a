"""Whether each fighter follows from their sheet, both as it was read then and as it is read today."""

from typing import Any

import msgspec

from overseer.engine import RulesInForce
from overseer.engine.game import AnyGame
from overseer.referee.audit.fault import Fault
from overseer.referee.play.admission import Checked, SheetText, check, work_out
from overseer.referee.record.inputs import Join
from overseer.refusal import Refusal
from overseer.text.phrasing import as_text, listed, shortened


def check_as_read(game: AnyGame, rulebook: RulesInForce, join: Join) -> None:
    """The rules make a fighter of what was read, whoever read it. Format 1 did not keep that."""
    if join.as_read is None:
        return
    checked = work_out(game, rulebook, join.as_read.sheet(game.form), _typed(join))
    if checked.refusal or _differences(game, join, checked):
        raise Fault(f"{join.fighter}'s numbers do not follow from the sheet")


def read_otherwise(game: AnyGame, rulebook: RulesInForce, join: Join) -> str:
    """How today's reading of the sheet's text differs from the fighter who joined, if it does."""
    try:
        differences = _differences(game, join, check(game, rulebook, _typed(join)))
    except Refusal as refusal:
        return f"It would be refused: “{shortened(' '.join(str(refusal).split()), 300)}”"
    told = [
        f"{name.replace('_', ' ')} {as_text(was)} where the sheet gives {as_text(now)}"
        if isinstance(was, int | str) and isinstance(now, int | str)
        else f"other {name.replace('_', ' ')} than the sheet gives"
        for name, (was, now) in differences.items()
    ]
    return f"The fight has {listed(told)}." if told else ""


def _typed(join: Join) -> SheetText:
    return SheetText(join.sheet, join.title, join.origin)


def _differences(game: AnyGame, join: Join, checked: Checked) -> dict[str, tuple[Any, Any]]:
    """Each field in which the fighter who joined is not the sheet's, with both values.

    What the stored fighter lacks is a field that the game has gained since.
    """
    was, now = (msgspec.to_builtins(game.load_fighter(state)) for state in (join.state, checked.entering(game)))
    kept = msgspec.json.decode(game.fighter_today(join.state))
    return {
        name: (was.get(name), now.get(name)) for name in was | now if name in kept and was.get(name) != now.get(name)
    }
