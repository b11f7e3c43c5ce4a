"""Drawing up the score sheet and the open question, as play has left them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from overseer.engine import Action, Fight, Fighter, Health, Roll
from overseer.engine.actions import ACTION, on_show
from overseer.engine.fight import Phase
from overseer.engine.fighter import Lingering
from overseer.engine.game import AnyGame
from overseer.engine.question import Question
from overseer.referee.play.leeway import leeway_of
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.board import GM, Awaited, Board, Move, Score
from overseer.referee.record.log import line_of
from overseer.referee.show.stakes import Weighed, Weighing
from overseer.refusal import Refusal
from overseer.text.phrasing import listed

MOST_BARRED = 20


def board_of(play: TurnLoop, hidden: Collection[str]) -> Board:
    game, fight = play.game, play.fight
    return Board(
        round=fight.round,
        gathering=fight.phase is Phase.GATHERING,
        outcome=fight.outcome,
        rulings=fight.rulings,
        columns={field.name: field.heading for field in game.fields if field.heading},
        scores=scores_of(game, fight),
        turn_so_far=tuple(map(line_of, play.turn_so_far)),
        waiting=_waiting(play, hidden),
        chosen=tuple(_choice(play, question, {}) for question in play.questions if question.chosen),
        health=game.health,
        warnings=() if fight.outcome or fight.phase is Phase.GATHERING else _stalemate(play),
    )


def scores_of(game: AnyGame, fight: Fight[Any]) -> tuple[Score, ...]:
    return tuple(_score(game, fight, fighter) for fighter in fight.fighters)


def _score(game: AnyGame, fight: Fight[Any], fighter: Fighter) -> Score:
    conditions = [each.name for each in fighter.lingering if each.name]
    tolls = (_lasting(each, fight.round) for each in fighter.lingering if each.each_round)
    timed = (
        _lasting(each, fight.round) for each in fighter.lingering if not each.each_round and each.rounds is not None
    )
    return Score(
        name=fighter.name,
        side=fighter.side,
        status=fighter.status,
        hp=fighter.hp,
        max_hp=fighter.max_hp,
        health=Health.of(fighter, settled=True).band,
        numbers={field.name: getattr(fighter, field.name) for field in game.fields},
        marks=(*fight._marks(fighter), *conditions, *(["skips a turn"] if fighter.skips else [])),
        effects=(*(f"{effect} until round {effect.until}" for effect in fighter.effects), *tolls),
        figures=(*fighter.figures(), *timed),
    )


def _lasting(lingering: Lingering, this_round: int) -> str:
    last = None if lingering.rounds is None else this_round + lingering.rounds
    if not lingering.each_round:
        return f"{lingering.name} until round {last}"
    source = lingering.name and f" from {lingering.name}"
    return f"{lingering.each_round}{source}" + (f", through round {last}" if last else "")


def _waiting(play: TurnLoop, hidden: Collection[str]) -> tuple[Awaited, ...]:
    question = play.question
    if question is None:
        sides = sorted({fighter.side for fighter in play.fight.fighters})
        endings = ("end draw", *(f"end side {side}" for side in sides)) if play.fight.phase is Phase.HALTED else ()
        return () if play.fight.outcome else (Awaited(GM, "choice", ("continue", *endings)),)
    if roll := question.roll:
        return (_roll(question.fighter, roll, play.game),)
    if question.answers:
        return (Awaited(GM, "choice", tuple(question.answers), purpose=question.text),)
    weighing = Weighing(play, hidden)
    return tuple(_choice(play, each, weighing.weighed(each)) for each in play.questions if not each.chosen)


def _roll(fighter: str, roll: Roll, game: AnyGame) -> Awaited:
    return Awaited(
        fighter,
        "roll",
        dice=str(roll.dice),
        sum=str(roll),
        purpose=roll.purpose,
        common=roll.dice in game.common_dice,
        each_die=bool(roll.dice and roll.dice.each and roll.dice.count > 1),
    )


def _choice(play: TurnLoop, question: Question, weighed: dict[Action, Weighed]) -> Awaited:
    options = on_show(question.options)
    return Awaited(
        question.fighter,
        "choice",
        options=tuple(map(str, options)),
        from_sheet=tuple(str(option) for option in options if option.thing or option.amount),
        stakes={str(option): it.stakes for option, it in weighed.items() if it.stakes},
        asked=question.asked,
        leeway={str(option): leeway for option in options if (leeway := leeway_of(option, options))},
        moves=(*_moves(options, weighed), *islice(_barred(play, question), MOST_BARRED)),
    )


def _moves(options: Sequence[Action], weighed: dict[Action, Weighed]) -> Iterator[Move]:
    alike: dict[Action, dict[str, Weighed]] = {}
    for option in options:
        move = option.verb(thing=option.thing)
        alike.setdefault(move, {})[str(option).removeprefix(str(move)).strip()] = weighed.get(option, Weighed({}))
    for move, ways in alike.items():
        changes = {way: it.changes for way, it in ways.items()}
        leads_on = all(it.leads_on for it in ways.values())
        yield Move(move.verb.word, move.thing, changes, leads_on, repeats=tuple(_repeats(ways)))


def _repeats(ways: dict[str, Weighed]) -> Iterator[str]:
    seen = set()
    for way, weighed in ways.items():
        if weighed.endings and (weighed.endings, weighed.changes) in seen:
            yield way
        seen.add((weighed.endings, weighed.changes))


def _barred(play: TurnLoop, question: Question) -> Iterator[Move]:
    """The fighter's other moves, and the question's other answers, where the rules say why they are not open."""
    game, fighter = play.game, play.fight[question.fighter]
    answers = [verb() for verb in game.verbs if verb.answers == question.kind and not verb.thing]
    offered = {(option.verb.word, option.thing) for option in question.options}
    with suppress(Refusal):  # Rules that pass a limit only for what was not chosen must not refuse the post.
        for move in on_show(game.moves_of(play.fight, fighter)) if question.kind == ACTION else answers:
            named, unaimed = (move.verb.word, move.thing), move.verb(thing=move.thing)
            if named not in offered and (reason := game.objection(play.fight, fighter, unaimed)):
                yield Move(*named, barred=reason)


def _is_hurt_each_round(fighter: Fighter) -> bool:
    return any(each.each_round and not each.each_round.heals for each in fighter.lingering)


def _out_of_harm(game: AnyGame, fight: Fight[Any]) -> list[Fighter]:
    """Those whom nothing can bring down, if more than one side has any."""
    if not (can_hurt := game.can_hurt):
        return []
    unharmed = (each for each in fight.standing() if not _is_hurt_each_round(each))
    safe = [each for each in unharmed if not any(can_hurt(fight, foe, each) for foe in fight.foes(each))]
    return safe if len({fighter.side for fighter in safe}) > 1 else []


def _stalemate(play: TurnLoop) -> tuple[str, ...]:
    """A last spell may be paid for and have yet to land, so it must have been so as the turn began too."""
    if not (safe := _out_of_harm(play.game, play.fight)):
        return ()
    at_the_start = TurnLoop(play.game, play.position)
    at_the_start.rewind()
    if not _out_of_harm(play.game, at_the_start.fight):
        return ()
    return (
        f"Stalemate: nobody can win, because nothing can bring down {listed((f.name for f in safe), 'or')}. "
        "The game master can change a number, or post “GM: end draw”.",
    )
