"""One fight in each game, played through real posts and stored nowhere."""

from collections.abc import Iterator

from overseer.engine.orders import decide
from overseer.engine.registry import game_ids
from overseer.markup import GAP, Block, Heading, Paragraph, Span
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.referee import Posted
from overseer.referee.show import replies
from overseer.referee.show.view import View
from overseer.service.durations import utc_now
from overseer.service.fights.opening import new_setup
from overseer.service.refereeing import referee_for
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, ready_characters

POSTS_IN_FULL = 2
MOST_POSTS = 80


def demo() -> Result:
    document: list[Block] = []
    outcomes = {}
    for rules in map(Rules, game_ids()):
        if len(ready_characters(rules.game)) > 1:
            blocks, outcomes[rules.game.id] = _fight(rules)
            document += [*blocks, GAP]
    document.append(Paragraph.of("To referee a fight of your own, start with: overseer new --help"))
    return Result(document, {"outcomes": outcomes})


def _fight(rules: Rules) -> tuple[list[Block], object]:
    game, name = rules.game, f"{rules.game.title} demo"
    referee = referee_for(setup := new_setup(rules), utc_now())
    first, *_, last = ready_characters(game).values()
    row = referee.open([[rules.check(first)], [rules.check(last)]])
    blocks = replies.reply(name, setup, View(game, row.state), row.entry)
    for number in range(MOST_POSTS):
        play = TurnLoop(game, row.state.position)
        play.advance()
        if play.question is None:
            break
        fighter = play.fight[play.question.fighter]
        post = f"{fighter.name}: {decide(game.tactic['plain'], play.fight, fighter, play.question.options)}"
        row = referee.post(row, Posted(post))
        blocks += _exchange(number, post, replies.reply(name, setup, View(game, row.state), row.entry))
    return [*blocks, GAP, *replies.score_sheet(name, setup, View(game, row.state), row.entry)], row.entry.board.outcome


def _exchange(number: int, post: str, reply: list[Block]) -> Iterator[Block]:
    if number < POSTS_IN_FULL:
        yield from (GAP, Paragraph.of(Span(f"A player posts “{post}”, and Overseer replies:", "strong")), GAP, *reply)
        return
    if number == POSTS_IN_FULL:
        yield from (GAP, Heading("The rest of the fight, without the score sheet after each post"))
    yield from reply[: reply.index(GAP)]
