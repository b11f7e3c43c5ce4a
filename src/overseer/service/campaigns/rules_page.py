"""A campaign's rules as a player reads them, with every power explained."""

import re
from typing import Any

from overseer.engine.catalogue import without_written
from overseer.engine.game import AnyGame
from overseer.markup import Block, Grid, Heading, Paragraph, Span
from overseer.service.campaigns.campaign import heading_of, section
from overseer.service.campaigns.settings import facts_of
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.shelf import house_rules_in
from overseer.store.campaigns import StoredCampaign
from overseer.text.phrasing import listed

_WITH_ITS_LINES = re.compile(r"^[^\s#].*(?:\n(?:[ \t]*\n)*[ \t]+\S.*)*", re.MULTILINE)


def rules_page(campaign: StoredCampaign, rules: Rules) -> Result:
    game, house_rules, used_up = rules.game, house_rules_in(campaign.rules.source), campaign.rules.used_up
    facts = {"Game": game.title, **facts_of(campaign.settings, rules), "Orders": listed(game.verb)}
    facts |= {"Gone once a fight uses it up": listed(used_up)} if used_up else {}
    rulings, entries = _rulings(rules), [*_catalogued(rules), *_written(game)]
    document: list[Block] = [
        Heading(f"The rules of {campaign.name}, edition {campaign.rules.edition}"),
        *(Paragraph.of(Span(f"{label}:", "strong"), f" {fact}.") for label, fact in facts.items()),
        Paragraph.of(Span(game.credit, "quiet")),
        *section("House rules", _quoted(house_rules)),
        *section("Rulings", [_explained(f"{each['key']}={each['value']}", each["meaning"]) for each in rulings]),
    ]
    for kind in dict.fromkeys(each["kind"] for each in entries):
        document += section(
            kind.capitalize(), [block for each in entries if each["kind"] == kind for block in _entry(each)]
        )
    data = {"title": game.title, "house_rules": house_rules, "rulings": rulings, "entries": entries, "used_up": used_up}
    return Result(document, heading_of(campaign) | data)


def _rulings(rules: Rules) -> list[dict[str, Any]]:
    chosen = ((ruling, rules.rulebook.rulings[ruling.key]) for ruling in rules.game.rulings)
    return [
        {
            "key": ruling.key,
            "value": value,
            "meaning": ruling.readings.get(value, "As agreed."),
            "default": ruling.default,
        }
        for ruling, value in chosen
    ]


def _catalogued(rules: Rules) -> list[dict[str, str]]:
    catalogue, written = without_written(rules.rulebook.catalogue), _entries_of(rules.game)
    return [
        {"kind": kind.section, "name": entry.name, "summary": entry.summary(), "about": entry.about, "lines": ""}
        for kind in rules.game.entries
        for entry in catalogue.all(kind)
        if entry.name not in written
    ]


def _written(game: AnyGame) -> list[dict[str, str]]:
    """A rulebook's entry is explained by its own lines. House rules come last, so theirs are the ones in force."""
    blocks = [block.removeprefix("replace ") for block in _WITH_ITS_LINES.findall(game._text or "")][::-1]
    found = []
    for name, kind in _entries_of(game).items():
        head = re.compile(rf"{re.escape(kind)}\s+[\"“]?{re.escape(name)}[\"”]?\s*(?:[,#\n]|$)", re.IGNORECASE)
        plural = next((each.section for each in game.entries if each.section.startswith(kind[:-1])), _plural(kind))
        lines = next(filter(head.match, blocks), "")
        found.append({"kind": plural, "name": name, "summary": "", "about": "", "lines": lines})
    return found


def _entries_of(game: AnyGame) -> dict[str, str]:
    return {name: entry.kind for name, entry in game._rules.book.entries.items()} if game._rules else {}


def _plural(kind: str) -> str:
    return f"{kind}es" if kind.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", kind) + "s"


def _entry(entry: dict[str, str]) -> list[Block]:
    summary = f"{entry['summary']}." if entry["summary"] else ""
    return [_explained(entry["name"], f"{summary} {entry['about']}".strip()), *_quoted(entry["lines"])]


def _explained(name: str, meaning: str) -> Paragraph:
    return Paragraph.of(Span(f"{name}:", "strong"), f" {meaning}") if meaning else Paragraph.of(Span(name, "strong"))


def _quoted(text: str) -> list[Block]:
    lines = [[line.expandtabs(4)] for line in text.splitlines() if line.strip()]
    return [Grid([""], lines)] if lines else []
