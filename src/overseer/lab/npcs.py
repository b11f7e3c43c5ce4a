"""Choosing for a fighter in a real fight, whose sheet says `Tactic: best`.

It is given the position, and nothing else: not the dice to come, anyone's orders ahead, or a choice that is sealed.
"""

from collections.abc import Sequence
from copy import deepcopy
from math import ceil
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from overseer.engine import Fight
from overseer.engine.events import Health
from overseer.engine.game import stored
from overseer.engine.orders import BEST, Tactic
from overseer.lab.backend import Backend, on_the_quickest
from overseer.lab.tactics import PLAIN, SENSIBLE
from overseer.lab.trial import Bout, Trial
from overseer.lab.workers import Workers
from overseer.referee.play.thinking import Situation

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found

_SEED = 0
CROWD = 8
"""With more fighters than this, foes are taken to play plainly, so that the search is over sooner."""
_SEEMS = {"unhurt": 1, "scratched": 7 / 8, "hurt": 5 / 8, "badly hurt": 3 / 8, "near defeat": 1 / 8, "out": 0}


def think(situation: Situation) -> dict[str, Tactic]:
    """Orders for the fighter's whole side, to last until the post has been played. Foes are taken to search too."""
    game, name, fight = situation.game, situation.name, situation.fight
    plain, side = game.tactic[PLAIN], fight[name].side
    orders = {each.name: plain for each in fight.fighters}
    if situation.unseen:
        trial = Trial(game.id, game._source, bytes(stored(_with_stand_ins(fight, name, situation.unseen))), orders)
    else:
        position = situation.position
        trial = Trial(game.id, game._source, bytes(position.state), orders, position.inputs, situation.last_roll)
    searchers = fight.allies(fight[name]) if fight.standing()[CROWD:] else fight.standing()
    searching = {it.name: BEST if it.side == side and not fight.allies(it)[1:] else SENSIBLE for it in searchers}

    def searched(backend: Backend) -> dict[str, Tactic]:
        from overseer.lab.search.finding import Search
        from overseer.lab.search.looking_ahead import Lookahead, beginning_with

        bout = Bout([trial], searching)
        if situation.unseen:
            return _drawn(Search(bout, _SEED, backend).found(), name, situation.random)
        answers = situation.answers
        ahead = Lookahead(bout, situation.questions, name, answers, _SEED, backend)
        lists = _drawn(ahead.found, name, situation.random)
        if ahead.chances is None:
            answer = ahead.best(tuple(map(tuple, lists.values())))
        else:
            (answer,) = situation.random.choices(answers, ahead.chances.tolist())
        return lists | {name: beginning_with(answer, lists[name])}

    lists, _ = on_the_quickest(game, Workers(), searched)
    return {member: [*its, *plain] for member, its in lists.items()}


def _drawn(found: "Found", name: str, random: Random) -> dict[str, Tactic]:
    team = next(at for at, names in enumerate(found.teams) if name in names)
    (scheme,) = random.choices(list(found.mixtures[team]), list(found.mixtures[team].values()))
    return dict(zip(found.teams[team], scheme, strict=True))


def _with_stand_ins(fight: Fight[Any], name: str, unseen: Sequence[str]) -> Fight[Any]:
    """The fight from the next turn on. Each whose numbers are hidden is the fighter's twin, as hurt as they look."""
    fighters = [deepcopy(fight[name] if each.name in unseen else each) for each in fight.fighters]
    for stand_in, real in zip(fighters, fight.fighters, strict=True):
        stand_in.name, stand_in.side, stand_in.status = real.name, real.side, real.status
        stand_in.summoned_by = real.summoned_by
        if real.name in unseen:
            stand_in.hp = ceil(stand_in.max_hp * _SEEMS[Health.of(real, settled=True).band])
    return replace(fight, fighters=fighters)
