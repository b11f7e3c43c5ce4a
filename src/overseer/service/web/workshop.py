"""A rulebook on the designer's bench. Nothing is stored until it is saved, so each request brings the text."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from overseer.language import Fault
from overseer.language.book import EVENTS, EVENTS_OF_DAMAGE
from overseer.language.faults import HOUSE_RULES, RULEBOOK
from overseer.language.syntax import forms
from overseer.language.syntax.house_files import heading_of
from overseer.language.syntax.parser import keywords
from overseer.referee.record.campaigns import GivenRules
from overseer.service.campaigns import RuleChange
from overseer.service.campaigns.rule_changes import HOUSE_FILE, built
from overseer.service.rulebooks import RulebookText, Rules, ready_characters
from overseer.shelf import game_named

RECIPES = {
    "A poison": """\
action "poison" a foe, 2 uses
    give target Poisoned for 3 turns

status Poisoned
    when my turn starts
        damage me by 2 as "poison\"""",
    "A heal with a cost": """\
pool Faith, up to 5

action "bless" an ally, costs 2 Faith
    heal target by 1d6""",
    "A risky blow": """\
action "lunge" at a foe, cooldown 1
    if 1d6 >= 4
        damage target by 2d6
    otherwise
        damage me by 1""",
}
"""Each can be added as it stands to a game that has hit points."""


@cache
def vocabulary() -> dict[str, object]:
    """For an editor to colour and complete: how each line is written, by its place and first word, and every word."""
    events = {event: event for event in (*EVENTS, *EVENTS_OF_DAMAGE)}
    lines = {"margin": forms.AT_THE_MARGIN | events, "below": forms.TRAITS, "example": forms.STEPS}
    return lines | {"keywords": keywords(), "known": ["target", "foe", "ally", "fighter", "attacker", "harm", "amount"]}


class Example(NamedTuple):
    """`holds` is None if a mistake elsewhere kept it from being played."""

    title: str
    holds: bool | None


class Verdict(NamedTuple):
    """A fault that is not in the text being edited has a `file`. `names` are those that the rules declare."""

    faults: list[Fault]
    examples: list[Example]
    names: list[str]
    cast: dict[str, str]
    is_playable: bool


@dataclass(frozen=True)
class Bench:
    """`given` are the rest of a campaign's rules. Its own rulebook is what is edited or, if it plays one of our games,
    its first house rules."""

    text: str
    given: GivenRules | None = None

    @staticmethod
    def of_campaign(given: GivenRules) -> "Bench":
        blank = f"house rules for {game_named(given.game).title}\n\n" if given.game else ""
        return Bench(given.rulebook or next(iter(given.house_rules.values()), blank), given)

    @property
    def house_file(self) -> str:
        """Nothing, if a whole rulebook is being edited."""
        return next(iter(self.given.house_rules), HOUSE_FILE) if self.given and self.given.game else ""

    @property
    def change(self) -> RuleChange:
        if self.house_file:
            return RuleChange(house_rules=[(self.house_file, self.text)])
        return RuleChange(RulebookText(self.text))

    @cached_property
    def rules(self) -> Rules:
        """With a campaign's rulings and catalogues."""
        if not self.given:
            return self._as_written
        made = built(self.given, self.change)
        return Rules.kept(made.game.id, made.game._source, made.rulebook)

    def verdict(self) -> Verdict:
        report = self._as_written.report()
        edited = self.house_file or (RULEBOOK if heading_of(self.text) is None else HOUSE_RULES)
        faults = [Fault(it.line, it.message, it.warning) if it.file == edited else it for it in report.faults]
        if not (report.book and report.game):
            return Verdict(faults, [], [], {}, is_playable=False)
        book, wrong = report.book, {fault.line for fault in report.found if not fault.warning}
        spans = [{example.line, *(step.line for step in example.steps)} for example in book.examples]
        were_played = wrong <= set().union(*spans)
        examples = [
            Example(example.title, wrong.isdisjoint(span) if were_played else None)
            for example, span in zip(book.examples, spans, strict=True)
        ]
        names = [*(it.title for it in book.variables.values()), *book.numbers, *book.entries, *book.characters]
        cast = {key: self._as_written.check(it).sheet.name for key, it in ready_characters(report.game).items()}
        return Verdict(faults, examples, names, cast, is_playable=True)

    @cached_property
    def _as_written(self) -> Rules:
        files = self.given.house_rules if self.given else {}
        if self.given and self.house_file:
            return Rules(self.given.game, house_rules=[*(files | {self.house_file: self.text}).items()])
        return Rules(RulebookText(self.text), house_rules=[*files.items()])
