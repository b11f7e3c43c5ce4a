"""The documents that a fight makes: the reply to a post, the score sheet, and the log."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from overseer.engine import PASS, Status
from overseer.engine.events import RoundOpened
from overseer.engine.explanations import key_to
from overseer.engine.game import AnyGame
from overseer.engine.question import Asked
from overseer.markup import GAP, Bar, Block, Grid, Heading, Paragraph, Span
from overseer.referee.record.board import Awaited, Board, Score
from overseer.referee.record.editions import fingerprint
from overseer.referee.record.entries import DiceSource, LogEntry, Setup
from overseer.referee.record.inputs import rolls_and_stand_ins
from overseer.referee.record.log import BLANK, Line, Term
from overseer.referee.record.remarks import Story, TakenAsStory, Understood, WouldOrder
from overseer.referee.show.menu import Offered, menu
from overseer.referee.show.view import View
from overseer.shelf import house_rules_in
from overseer.text.phrasing import as_text, counted, listed, shortened

MAX_QUOTED = 100
MOST_ABOUT_A_MOVE = 240

_DICE = {DiceSource.OWN: "Overseer rolls them", DiceSource.REPORTED: "roll your own, and post “rolled N”"}


def reply(name: str, setup: Setup, view: View, entry: LogEntry, *, with_story: bool = False) -> list[Block]:
    """A post's story is left out, where the thread has it already."""
    entry = view.entry(entry)
    lines = [line for line in entry.log if with_story or not line.tells(Story)]
    if any(line.tells(WouldOrder) for line in lines):  # A dry run has stopped short, so its board is the old one.
        return list(_told(lines, brief=True))
    reminder = _turn_so_far(entry.board) if not entry.inputs else []
    opening = _opening(name, setup, view, entry.board) if entry.kind == "opening" else []
    sheet, awaited = _standing(name, setup, view, entry)
    return _spaced(opening, _told(lines, brief=True), sheet, reminder, awaited, _last_link(entry))


def score_sheet(name: str, setup: Setup, view: View, entry: LogEntry) -> list[Block]:
    entry = view.entry(entry)
    sheet, awaited = _standing(name, setup, view, entry)
    return _spaced(sheet, _turn_so_far(entry.board), awaited)


def whole_log(name: str, setup: Setup, view: View, entries: Sequence[LogEntry]) -> list[Block]:
    undone_by = {entry.voids: entry.number for entry in entries if entry.voids}
    sections: list[Iterable[Block]] = [_opening(name, setup, view, entries[0].board)]
    for entry in map(view.entry, entries):
        facts = [f"Entry {entry.number}: {entry.kind}{entry.speaker and f' by {entry.speaker}'}", moment(entry.at)]
        if entry.number in undone_by:
            facts.append(f"undone by entry {undone_by[entry.number]}")
        sections.append([Heading(", ".join(facts)), *_told(entry.log), *_last_link(entry)])
    return _spaced(*sections, score_sheet(name, setup, view, entries[-1]))


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def outcome(board: Board) -> str:
    if board.outcome is None:
        return ""
    if board.outcome.kind == "draw":
        return "The fight is a draw."
    kind, side = board.outcome.kind, board.outcome.side
    verb = {"win": "wins", "escaped": "has escaped", "avoided": "has avoided the fight"}[kind]
    if side is None:
        staying = next(score.side for score in board.scores if score.status is Status.STANDING)
        return f"Every side but side {staying} {verb}."
    return f"Side {side} {verb}: {_side(board, side)}."


def worded(line: Line, *, brief: bool = False) -> list[Span]:
    spans = []
    for at, piece in enumerate(BLANK.split(line.wording)):
        term = line.terms.get(piece) if at % 2 else None
        if term is None:
            spans.append(Span(piece))
        elif term.working:
            spans += _worked(term)
        else:
            spans.append(Span(shortened(term.text) if brief and line.tells(TakenAsStory) else term.text))
    return spans


def _worked(term: Term) -> list[Span]:
    """A total after its working. A sum of one term has none to show, beyond its dice or its formula."""
    total = Span(term.text, "strong")
    if not term.working.startswith(term.text) or re.search("[+−]", term.working):
        return [Span(f"{term.working} = "), total]
    label = term.working.removeprefix(term.text)
    return [total, Span(label if label.startswith(" (") or re.search(r"\dd[\dF{]", label) else "")]


def sentence(line: Line, *, brief: bool = False) -> str:
    return "".join(span.text for span in worded(line, brief=brief)).strip()


def _told(lines: Iterable[Line], *, brief: bool = False) -> Iterator[Block]:
    for line in lines:
        if line.tells(RoundOpened):
            yield Paragraph.of(Span(sentence(line), "strong"))
        elif line.remark and not line.tells(Story):
            mark = "» " if line.tells(Understood) else ""
            yield Paragraph.of(Span(mark + sentence(line, brief=brief), "quiet"))
        else:
            yield Paragraph(worded(line))


def _turn_so_far(board: Board) -> list[Block]:
    told = list(_told(board.turn_so_far))
    return [Paragraph.of(Span("Earlier in this turn:", "strong")), *told] if told else []


def _opening(name: str, setup: Setup, view: View, board: Board) -> list[Block]:
    sides = sorted({score.side for score in board.scores})
    facts = {
        "Rules": view.game.title,
        "Rulebook's fingerprint": fingerprint(setup.editions[0]) if setup.editions else "",
        "Dice": _DICE[setup.dice],
        "Deadline": f"{duration(setup.deadline)} for each answer" if setup.deadline else "",
    }
    return [
        Heading(f"{name}: {' against '.join(_side(board, side) for side in sides) or 'gathering'}"),
        *(Paragraph.of(Span(f"{label}:", "strong"), f" {fact}.") for label, fact in facts.items() if fact),
        *_explained("Rulings", _unusual_rulings(view.game, setup.rulings)),
        *_house_rules(setup),
        *_explained("Key", key_to(view.game)),
    ]


def _unusual_rulings(game: AnyGame, in_force: Mapping[str, str]) -> dict[str, str]:
    chosen = ((ruling, in_force.get(ruling.key, ruling.default)) for ruling in game.rulings)
    return {ruling.title: ruling.meaning(value) for ruling, value in chosen if value != ruling.default}


def _explained(label: str, meanings: Mapping[str, str]) -> list[Block]:
    lines = [Paragraph.of(f"• {term}: {meaning}") for term, meaning in meanings.items()]
    return [Paragraph.of(Span(f"{label}:", "strong")), *lines] if lines else []


def _house_rules(setup: Setup) -> list[Block]:
    """Players have only the thread, so its first post quotes them."""
    lines = [line.expandtabs(4) for line in house_rules_in(setup.source_at(None)).splitlines() if line.strip()]
    label = Span("House rules:", "strong")
    if len(lines) > MAX_QUOTED:
        return [Paragraph.of(label, f" {len(lines):,} lines, which are in any export of the fight.")]
    return [Paragraph.of(label), Grid([""], [[line] for line in lines])] if lines else []


def duration(seconds: int) -> str:
    units = {"hour": 3_600, "minute": 60, "second": 1}
    return next(counted(seconds // length, unit) for unit, length in units.items() if seconds % length == 0)


def _side(board: Board, side: int | None) -> str:
    return listed(score.name for score in board.scores if score.side == side)


def _standing(name: str, setup: Setup, view: View, entry: LogEntry) -> tuple[list[Block], list[Block]]:
    """The score sheet, and who is up."""
    board = entry.board
    stage = "final score" if board.outcome else f"round {board.round}" if board.round else "before round 1"
    sheet: list[Block] = [Heading(f"{name}, {stage}"), _grid(board)]
    notes: dict[str, Mapping[str, Sequence[str]]] = {
        "Effects on": {score.name: score.effects for score in board.scores},
        "Held for": view.held(),
        "Orders ahead for": view.orders_ahead(),
    }
    for label, by_fighter in notes.items():
        sheet += [Paragraph.of(f"{label} {each}: {'; '.join(said)}.") for each, said in by_fighter.items() if said]
    awaited: list[Block] = [Paragraph.of(Span(outcome(board), "strong"))] if board.outcome else []
    awaited += [Paragraph.of(warning) for warning in board.warnings]
    if board.gathering and not board.outcome:
        return sheet, [Paragraph.of("Fighters may join until the game master begins the fight.")]
    if entry.clock and entry.clock.paused and board.waiting:
        awaited.append(Paragraph.of("The deadline is paused."))
    awaited += _how_to_choose(board)
    explained: set[str] = set()
    for question in board.waiting:
        moves = menu(view.game, setup.catalogue_at(entry), question)
        offered = [move._replace(about="") if move.name in explained else move for move in moves]
        explained.update(move.name for move in moves)
        awaited += _question(question, offered, entry.due, hidden=question.fighter in view.hidden)
    return sheet, awaited


def _how_to_choose(board: Board) -> list[Block]:
    asked = {question.asked for question in board.waiting}
    if Asked.SEALED in asked:
        chosen = f" Chosen so far: {listed(each.fighter for each in board.chosen)}." if board.chosen else ""
        return [
            Paragraph.of(f"Choose in secret, not in the thread. You may change your mind until all are in.{chosen}")
        ]
    return [Paragraph.of("Whoever posts first goes first.")] if Asked.FIRST in asked and board.waiting[1:] else []


def _grid(board: Board) -> Grid:
    scores = sorted(board.scores, key=lambda score: score.side)
    notes = list(map(_notes, scores))
    rows = [
        [score.name, str(score.side), *_health(board, score), *(_figure(score, each) for each in board.columns), note]
        for score, note in zip(scores, notes, strict=True)
    ]
    headings = filter(None, [board.health, *board.columns.values()])
    return Grid(["Fighter", "Side", *headings, "Notes" if any(notes) else ""], rows)


def _notes(score: Score) -> str:
    return ", ".join(score.notes if score.status is Status.STANDING else (score.status, *score.notes))


def _health(board: Board, score: Score) -> list[str | Bar]:
    if not board.health:
        return []
    if score.hp is None or not score.max_hp:
        return [score.health]
    return [Bar(f"{score.hp}/{score.max_hp}", max(score.hp, 0) / score.max_hp)]


def _figure(score: Score, number: str) -> str:
    value = score.numbers.get(number)
    return "?" if value is None else as_text(value)


def _question(awaited: Awaited, offered: Sequence[Offered], due: datetime | None, *, hidden: bool) -> Iterator[Block]:
    who, by = Span(awaited.fighter, "strong"), f", by {moment(due)}" if due else ""
    if awaited.kind == "roll":
        added = f" Overseer adds the rest: {awaited.sum}." if awaited.sum not in (None, awaited.dice) else ""
        yield Paragraph.of(who, f" is up{by}: roll{awaited.roll}.{added}")
    elif hidden:
        yield Paragraph.of(who, f" is up{by}.")
    elif awaited.purpose:
        yield Paragraph.of(who, f" is asked: {awaited.purpose} Answer {listed(awaited.options, 'or')}.")
    elif not (awaited.moves or awaited.stakes):
        yield Paragraph.of(who, f" is up{by}: {listed(map(awaited.shown, awaited.options), 'or')}.")
    else:
        yield Paragraph.of(who, f" is up{by}:")
        yield from (line for move in offered if move.ways or move.is_a_power for line in _move(move))


def _move(move: Offered) -> Iterator[Block]:
    """A reply is read in a thread, so it gives the rules' own account of a move only if there are no figures."""

    def item(order: str, told: str) -> Block:
        return Paragraph.of(order, Span(told and f" — {told}", "quiet"))

    about = "" if move.is_weighed or move.name == PASS.word else shortened(move.about, MOST_ABOUT_A_MOVE)
    told = ". ".join(filter(None, [", ".join(move.facts), about]))
    ways = move.distinct_ways
    if move.barred:
        yield Paragraph.of(Span(f"• {move.name} — not now. {move.barred}", "quiet"))
    elif any(way.facts for way in ways):
        yield item(f"• {move.name}", told)
        yield from (item(f"  ◦ {move.name} {way.label}".rstrip(), ", ".join(way.facts)) for way in ways)
    else:
        yield item(f"• {listed((f'{move.name} {way.label}'.strip() for way in ways), 'or')}", told)


def _last_link(entry: LogEntry) -> list[Block]:
    links = [each for each in rolls_and_stand_ins(entry.inputs) if each.link]
    return [Paragraph.of(Span(f"Link for roll {each.number}: {each.link}", "quiet")) for each in links[-1:]]


def _spaced(*sections: Iterable[Block]) -> list[Block]:
    filled = [blocks for section in sections if (blocks := list(section))]
    return [block for blocks in filled for block in (GAP, *blocks)][1:]
