"""A game's rules as a player reads them, made from its rulebook, its catalogue and the rulings in force."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from overseer.engine import Takes, Verb
from overseer.engine.actions import ACTION, PASS
from overseer.engine.catalogue import without_written
from overseer.engine.explanations import explain_verb, key_to, summary_of
from overseer.engine.game import AnyGame
from overseer.engine.sheet.form import Form
from overseer.language.book import Step
from overseer.markup import GAP, Block, Grid, Heading, Outline, Paragraph, Span
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.shelf import house_rules_in
from overseer.text.phrasing import plural, punctuated

_HOW_TO_PLAY = (
    "Overseer says whose turn it is, and lists what they can do. Post one of those orders, with any story that you "
    "like. It does the sums, and says who is next."
)
_BY_NAME = "Name one that is on your sheet. What each does is told below."


def rules_page(rules: Rules, title: str = "", facts: Mapping[str, str] | None = None) -> Result:
    """`facts` go at the top, each under its label."""
    game, house_rules = rules.game, house_rules_in(rules.game._source)
    book = game._rules.book if game._rules else None
    rulings, entries = _rulings(rules), [*_catalogued(rules), *_written(game)]
    sections: dict[str, list[Block]] = {
        "How a fight goes": [Paragraph.of(_HOW_TO_PLAY), *_outlined(book.course if book else ())],
        "On your turn": _explained(_orders(game, as_actions=True)),
        "When you are asked": _explained(_orders(game, as_actions=False)),
        "Ways to do it": _explained({way: str(explain_verb(game, way)) for way in map("with {}".format, game.manners)}),
        "Your sheet": _explained(_labels(game)),
        "How it is worked out": [*_outlined(book.terms if book else ())],
        "The score sheet": _explained(key_to(game)),
        **{
            kind.capitalize(): _explained({each["name"]: each["about"] for each in entries if each["kind"] == kind})
            for kind in dict.fromkeys(each["kind"] for each in entries)
        },
        "Step by step": [*_outlined(book.in_full if book else ())],
        **{f"The table {name}": [Grid(head, rows)] for name, (head, *rows) in _tables(game).items()},
        "Rulings": _explained({each["title"]: each["meaning"] for each in rulings}),
        "House rules": _quoted(house_rules),
    }
    document: list[Block] = [
        Heading(title or f"The rules of {game.title}"),
        *_explained({label: f"{fact}." for label, fact in (facts or {}).items()}),
        Paragraph.of(Span(game.credit, "quiet")),
        *(block for heading, blocks in sections.items() if blocks for block in (GAP, Heading(heading), *blocks)),
    ]
    return Result(document, {"title": game.title, "house_rules": house_rules, "rulings": rulings, "entries": entries})


def usage(verb: Verb) -> str:
    target = "" if verb.target is None else f"{verb.target} FIGHTER".strip()
    return " ".join(filter(None, [verb.word, "NAME" if verb.thing else "", "AMOUNT" if verb.amount else "", target]))


def _orders(game: AnyGame, *, as_actions: bool) -> dict[str, str]:
    may_pass = not game._rules or (game._rules.book.passing and game._rules.book.actions)
    verbs = (verb for verb in (*game.verbs, *([PASS] if may_pass else [])) if (verb.answers == ACTION) is as_actions)
    return {usage(verb): str(explain_verb(game, verb.word)) or (_BY_NAME if verb.thing else "") for verb in verbs}


def _labels(game: AnyGame) -> dict[str, str]:
    own = (label for label in game.form.labels if label not in Form().labels)
    return {label.title: label.hint for label in own if label.hint or label.takes is Takes.STAT}


def _tables(game: AnyGame) -> dict[str, list[list[str]]]:
    """Our own games' tables hold formulas, which would tell a player nothing."""
    return game._rules.book.tables if game._rules and not game._rules.book.sheets_as_in else {}


def _rulings(rules: Rules) -> list[dict[str, Any]]:
    chosen = ((ruling, rules.rulebook.rulings[ruling.key]) for ruling in rules.game.rulings)
    return [
        {"key": it.key, "title": it.title, "value": value, "meaning": it.meaning(value), "default": it.default}
        for it, value in chosen
    ]


def _catalogued(rules: Rules) -> Iterator[dict[str, str]]:
    game, catalogue = rules.game, without_written(rules.rulebook.catalogue)
    for kind in game.entries:
        for entry in (entry for entry in catalogue.all(kind) if entry.name not in game._explanations):
            about = " ".join(filter(None, [entry.about, punctuated(summary_of(game, entry))]))
            yield {"kind": kind.section, "name": entry.name, "about": about}


def _written(game: AnyGame) -> Iterator[dict[str, str]]:
    for name, entry in game._rules.book.entries.items() if game._rules else ():
        kind = next((it.section for it in game.entries if it.section.startswith(entry.kind[:-1])), plural(entry.kind))
        price = "" if entry.price is None else f"Its price is {entry.price}."
        yield {"kind": kind, "name": name, "about": f"{game._explanations[name]} {price}".strip()}


def _outlined(steps: Sequence[Step]) -> Iterator[Block]:
    for step in steps:
        yield Paragraph.of(step.words)
        if step.below:
            yield _outline(step.below)


def _outline(steps: Sequence[Step]) -> Outline:
    return Outline([(step.words, _outline(step.below)) for step in steps])


def _explained(meanings: Mapping[str, str]) -> list[Block]:
    return [
        Paragraph.of(Span(f"{name}:", "strong"), f" {meaning}") if meaning else Paragraph.of(Span(name, "strong"))
        for name, meaning in meanings.items()
    ]


def _quoted(text: str) -> list[Block]:
    lines = [[line.expandtabs(4)] for line in text.splitlines() if line.strip()]
    return [Grid([""], lines)] if lines else []
