"""Telling what a game has in it, and handing out rulebooks."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from overseer.engine import Takes, Verb
from overseer.engine.actions import ACTION
from overseer.engine.explanations import summary_of
from overseer.engine.sheet.form import Form
from overseer.markup import GAP, Block, Grid, Heading, Paragraph, Span
from overseer.referee.record.editions import fingerprint
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText, Rules, ready_characters
from overseer.service.rules_page import usage
from overseer.shelf import game_of, house_rules_in, starter_name, starters
from overseer.text.phrasing import counted, listed, shortened

if TYPE_CHECKING:
    from overseer.language.book import Book


def describe_rules(rules: Rules) -> Result:
    """A rulebook is examined too. If it can be played at all it is described, whatever else is wrong with it."""
    if rules.is_by_name and rules.game._source is None:
        return replace(_described(rules, [], {"warnings": rules.doubts}), warnings=rules.doubts)
    source, report = rules.source.text, rules.report()
    found = {"faults": report.faults, "warnings": report.warnings}
    if report.book is None:
        return Result([], found, warnings=report.warnings, refusal=report.refusal)
    described = _described(rules, *_contents(rules, report.book))
    sound = Paragraph.of(_verdict(report.examples, source))
    verdict: list[Block] = [] if report.refusal else [GAP, sound]
    warnings, examples = [*report.warnings, *rules.doubts], None if report.refusal else report.examples
    data = described.data | found | {"warnings": warnings, "examples": examples, "fingerprint": fingerprint(source)}
    return Result([*described.document, *verdict], data, warnings=warnings, refusal=report.refusal)


def source_of(rules: Rules) -> str:
    """A rulebook's text and its house rules, even if they have mistakes."""
    return rules.source.text


def starter_called(name: str) -> Rules:
    if starter_name(name) not in starters():
        raise Refusal(f"There is no starter called “{shortened(name)}”. Choose {listed(starters(), 'or')}.")
    return Rules(RulebookText(starters()[starter_name(name)]))


def list_starters() -> Result:
    games = {name: game_of(name, source) for name, source in starters().items()}
    listing = [{"name": name, "title": game.title, "about": game.credit} for name, game in games.items()]
    rows = [[name, "".join(game.credit.partition(". ")[:2]).strip()] for name, game in games.items()]
    advice = Paragraph.of("To make one your own: overseer starter NAME > mine.rules")
    return Result([Grid(["Starter", "What it is"], rows), GAP, advice], {"starters": listing})


def _verdict(examples: int, source: str) -> str:
    held = f"{counted(examples, 'example')} held"
    if house_rules_in(source):
        sound = f"The house rules have no mistakes, and {f'their {held}' if examples else 'no examples to try'}."
        return f"{sound} With them, the rulebook's fingerprint is {fingerprint(source)}."
    sound = f", and its {held}" if examples else ". It has no examples to try"
    return f"The rulebook has no mistakes{sound}. Its fingerprint is {fingerprint(source)}."


def _contents(rules: Rules, book: "Book") -> tuple[list[Block], dict[str, Any]]:
    """What a rulebook's author wants to see was understood."""
    game = rules.game
    stats = {
        label.title: label.hint
        for label in game.form.labels
        if label not in Form().labels and label.takes is not Takes.TOTAL
    }
    entries: dict[str, list[str]] = {}
    for entry in book.entries.values():
        entries.setdefault(entry.kind, []).append(entry.name)
    grids = {
        ("Order", "When"): [[_usage(verb), _occasion(verb)] for verb in game.verbs],
        ("On a sheet", ""): [list(each) for each in stats.items()],
        ("Kind", "Entries"): [[kind, ", ".join(names)] for kind, names in entries.items()],
        ("Ready character", ""): [
            [name, ", ".join(each.sheet.splitlines()[1:])] for name, each in book.characters.items()
        ],
    }
    blocks: list[Block] = [block for heads, rows in grids.items() if rows for block in (GAP, Grid(list(heads), rows))]
    return blocks, {"stats": stats, "entries": entries}


def _usage(verb: Verb) -> str:
    return usage(verb) + (f" (or {listed(verb.also, 'or')})" if verb.also else "")


def _occasion(verb: Verb) -> str:
    if verb.answers != ACTION:
        return "when asked"
    return "as a free action" if verb.free else "as a turn's action"


def _described(rules: Rules, contents: list[Block], more: dict[str, Any]) -> Result:
    game, rulebook = rules.game, rules.rulebook
    ready = list(ready_characters(game))
    document: list[Block] = [Heading(game.title), Paragraph.of(game.credit), GAP]
    document.append(Paragraph.of(Span("Orders:", "strong"), f" {listed(game.verb)}."))
    settable = filter(None, [game.called("hp"), *(field.name for field in game.fields)])
    document.append(Paragraph.of(Span("The game master can set:", "strong"), f" {listed(settable) or 'nothing'}."))
    document.append(Paragraph.of(Span("Ready characters:", "strong"), f" {listed(ready)}."))
    document += contents
    readings = [
        [f"{ruling.key}={value}", "yes" if rulebook.rulings[ruling.key] == value else "", meaning]
        for ruling in game.rulings
        for value, meaning in {rulebook.rulings[ruling.key]: "As agreed.", **ruling.readings}.items()
    ]
    if readings:
        document += [
            GAP,
            Heading("Rulings: our readings of unclear rules"),
            Grid(["Ruling", "In force", "Meaning"], readings),
        ]
    for kind in game.entries:
        rows = [[entry.name, summary_of(game, entry), entry.about] for entry in rulebook.catalogue.all(kind)]
        document += [GAP, Heading(f"Catalogue: {kind.section}"), Grid(["", "", ""], rows)]
    data = {
        "game": game.id,
        "title": game.title,
        "credit": game.credit,
        "verbs": list(game.verb),
        "ready": ready,
        "rulings": {
            r.key: {"value": rulebook.rulings[r.key], "default": r.default, "readings": r.readings}
            for r in game.rulings
        },
        "catalogue": {section: list(entries.values()) for section, entries in rulebook.catalogue.sections.items()},
    }
    return Result(document, data | more)
