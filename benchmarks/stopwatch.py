"""Times the lab of whichever Overseer is on the path. Each line in is a question in JSON, and each line out its answer.

A question has a `game`, `sides` of sheets or of ready characters' numbers, a `tactic`, and so many `fights` or 0 to
solve the duel. The answer is the lab's own, whose `seconds` leave out loading and compiling.
"""

import json
import sys

from overseer.service import lab
from overseer.service.rulebooks import Rules, ready_characters


def answer(game, sides, tactic, fights):
    rules = Rules(game)
    ready = list(ready_characters(rules.game).values())
    sheets = [[ready[it] if isinstance(it, int) else ready[0]._replace(text=it) for it in side] for side in sides]
    assumed = lab.Assumptions([lab.Tactics(tactic)])
    odds = lab.odds(rules, sheets, exact=not fights, fights=fights or None, seed=1, assumed=assumed, processes=True)
    return odds.data


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(**json.loads(line))), flush=True)
