"""Bringing a stored fight up to a changed rulebook, to other house rules, or to its campaign's rules."""

from collections.abc import Sequence
from datetime import UTC

from msgspec.structs import replace

from overseer.engine import Catalogue
from overseer.engine.game import AnyGame
from overseer.referee.record.editions import MAX_EDITIONS, amendments, changes
from overseer.referee.record.entries import Row, Setup
from overseer.referee.record.inputs import Join, Rule
from overseer.refusal import Refusal
from overseer.service.characters.roster import Roster
from overseer.service.fights import presenting
from overseer.service.fights.playing import Fights
from overseer.service.refereeing import referee_for, thinking_unlocked
from overseer.service.refusals import Repeated
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText, Rules
from overseer.shelf import game_of, rulebook_of
from overseer.store import StoredFight
from overseer.text.phrasing import as_reason


@thinking_unlocked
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
        rows = _running(fight)
        fight = fight.set_up_anew(_with_edition(fight.setup, rules.game))
        referee = referee_for(fight.setup, fights.clock().astimezone(UTC))
        row, warnings = referee.revise(rows[-1], rules.game, rows[-1].entry.catalogue, _joins(rows), because)
        return presenting.warned(_stored(fight, row, viewer, warnings), doubts)


@thinking_unlocked
def follow_campaign(fights: Fights, name: str, because: str = "", viewer: str = "") -> Result:
    """Play on by the rulebook, catalogue and rulings that the fight's campaign has now."""
    with fights.opened(name, writing=True) as fight:
        if not fight.campaign:
            raise Refusal(f"{fight.name} is in no campaign.")
        rows, now = _running(fight), fights.clock().astimezone(UTC)
        last, rules = rows[-1], Roster.of(fight.connection, fight.campaign, now).rules
        rulings, too_late = _rulings(last, rules, as_reason(because))
        setup, game, catalogue = _brought_up_to(fight.setup, last, rules)
        if setup is not fight.setup:
            fight = fight.set_up_anew(setup)
            row, warnings = referee_for(setup, now).revise(last, game, catalogue, _joins(rows), because, rulings)
        elif rulings:
            row, warnings = referee_for(setup, now).impose(last, rulings), []
        else:
            raise Repeated(" ".join(too_late) or f"{fight.name} is played by the campaign's rules already.")
        return _stored(fight, row, viewer, [*warnings, *too_late])


def _running(fight: StoredFight) -> list[Row]:
    rows = fight.rows()
    if rows[-1].entry.board.outcome:
        raise Refusal("The fight is over, so its rules stay as they were. Undo its last post, or start a new one.")
    return rows


def _joins(rows: Sequence[Row]) -> dict[str, Join]:
    return {made.fighter: made for row in rows for made in row.entry.inputs if isinstance(made, Join)}


def _stored(fight: StoredFight, row: Row, viewer: str, warnings: Sequence[str]) -> Result:
    fight.append(row)
    hidden = tuple(f"{name}: " for name in presenting.view_of(fight, row, viewer).hidden)
    told = [each for each in warnings if not each.startswith(hidden)]
    return presenting.warned(presenting.replied(fight, row, viewer), told)


def _rulings(last: Row, rules: Rules, because: str) -> tuple[list[Rule], list[str]]:
    """The edits that bring the rulings into line, and a warning for each that can no longer change."""
    board, edits, too_late = last.entry.board, [], []
    for ruling in rules.game.rulings:
        wanted, kept = rules.rulebook.rulings[ruling.key], board.rulings.get(ruling.key, ruling.default)
        if wanted != kept and ruling.before_start:
            too_late.append(f"The ruling {ruling.key} is fixed as a fight starts, so here it stays {kept}.")
        elif wanted != kept:
            edits.append(Rule(ruling.key, wanted, because=because))
    return edits, too_late


def _brought_up_to(setup: Setup, last: Row, rules: Rules) -> tuple[Setup, AnyGame, int]:
    """The set-up with whatever it lacks of these rules, their game, and the number of their catalogue."""
    game, catalogue = setup.game_at(last.entry), last.entry.catalogue
    if game._text is not None and any(changes(rulebook_of(game), rulebook_of(rules.game))):
        game = game_of(setup.game, rulebook_of(rules.game))
        setup = _with_edition(setup, game)
    if amendments(setup.catalogue_at(last.entry), rules.rulebook.catalogue):
        if game._text is None:
            raise Refusal(f"{game.title} is written in Python, so a fight cannot change its catalogue midway.")
        setup, catalogue = _with_catalogue(setup, rules.rulebook.catalogue), len(setup.catalogues)
    return setup, game, catalogue


def _with_catalogue(setup: Setup, catalogue: Catalogue) -> Setup:
    if len(setup.catalogues) >= MAX_EDITIONS:
        raise Refusal(f"That is past the limit of {MAX_EDITIONS} catalogues in one fight. Start a new fight.")
    return replace(setup, later_catalogues=(*setup.later_catalogues, catalogue))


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
