"""Bringing a stored fight up to a changed rulebook, or to other house rules."""

from collections.abc import Sequence
from datetime import UTC

from msgspec.structs import replace

from overseer.engine.game import AnyGame
from overseer.referee.record.editions import MAX_EDITIONS
from overseer.referee.record.entries import Setup
from overseer.referee.record.inputs import Join
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.fights import presenting
from overseer.service.fights.playing import Fights
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText
from overseer.shelf import rulebook_of


def revise(
    fights: Fights,
    name: str,
    rulebook: RulebookText | None,
    because: str = "",
    viewer: str = "",
    house_rules: Sequence[tuple[str, str]] = (),
) -> Result:
    """What is given takes the place of any house rules so far. So with nothing given, they are dropped."""
    rules = fights.rules_of(name).changed_to(rulebook, house_rules)
    doubts = rules.examined()
    with fights.opened(name, writing=True) as fight:
        rows = fight.rows()
        if rows[-1].entry.board.outcome:
            raise Refusal("The fight is over, so its rules stay as they were. Undo its last post, or start a new one.")
        fight = fight.set_up_anew(_with_edition(fight.setup, rules.game))
        joins = {made.fighter: made for row in rows for made in row.entry.inputs if isinstance(made, Join)}
        referee = Referee(fight.setup, fights.clock().astimezone(UTC))
        row, warnings = referee.revise(rows[-1], rules.game, joins, because)
        fight.append(row)
        view = presenting.view_of(fight, row, viewer)
        told = [each for each in warnings if not each.startswith(tuple(f"{name}: " for name in view.hidden))]
        return presenting.warned(presenting.replied(fight, row, viewer), [*doubts, *told])


def _with_edition(setup: Setup, game: AnyGame) -> Setup:
    """A fight that has kept no copy of an installed game's rulebook keeps one from now on, as its first edition."""
    opening = setup.game_at()
    title, earlier = opening.title, setup.editions or (rulebook_of(opening),)
    if game.id != setup.game:
        raise Refusal(
            f"This fight is in {title}, and that rulebook is for {game.title}. "
            f"If it is the right one, start it with “game {title}”."
        )
    editions = tuple(dict.fromkeys([*earlier, rulebook_of(game)]))
    if len(editions) > MAX_EDITIONS:
        raise Refusal(f"That is past the limit of {MAX_EDITIONS} rulebooks in one fight. Start a new fight.")
    return replace(setup, editions=editions)
