"""A game under a game master's rulings and catalogues, and what can be asked of it without a fight."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING

from overseer.engine import RulesInForce
from overseer.engine.catalogue.doubts import TO_HOUSE_RULES, doubts_in
from overseer.engine.catalogue.reader import Unsayable
from overseer.engine.game import AnyGame
from overseer.engine.rulings import rulings_in_force
from overseer.engine.sheet.form import KEPT_AS_NOTES
from overseer.markup import GAP, Block, Grid, Heading, Paragraph, Span
from overseer.referee.play.admission import Checked, SheetText, check
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.shelf import RulebookText as RulebookText
from overseer.shelf import Source, assembled, game_named, game_of
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

if TYPE_CHECKING:
    from overseer.language import Report


@dataclass(frozen=True)
class Rules:
    """A rulebook or a game's or starter's name, `KEY=VALUE` rulings, and catalogues and house rules as (name, text).

    What is `chosen` may itself be house rules, which name their game.
    """

    chosen: str | RulebookText
    rulings: Sequence[str] = ()
    catalogues: Sequence[tuple[str, str]] = ()
    house_rules: Sequence[tuple[str, str]] = ()

    @staticmethod
    def kept(game_id: str, source: str | None, rulebook: RulesInForce) -> "Rules":
        """Those of a fight or a stored character."""
        return _KeptRules(game_id if source is None else RulebookText(source), copy=rulebook)

    @staticmethod
    def of_campaign(uuid: str, game_id: str, source: str | None, rulebook: RulesInForce) -> "Rules":
        """A campaign's, or those of one of its fights."""
        rulings = [f"{key}={value}" for key, value in rulebook.rulings.items()]
        return _CampaignRules(game_id if source is None else RulebookText(source), rulings, copy=rulebook, uuid=uuid)

    @property
    def campaign(self) -> str:
        """The UUID of the campaign whose characters are meant under these rules, and that a new fight goes into."""
        return ""

    @cached_property
    def game(self) -> AnyGame:
        if self.is_by_name:
            return game_named(str(self.chosen))
        try:
            return game_of("", self.source.text)
        except Refusal:
            raise Refusal(self.report().refusal) from None

    @property
    def is_by_name(self) -> bool:
        """Whether the game is played just as it is installed."""
        return isinstance(self.chosen, str) and not self.house_rules

    @cached_property
    def source(self) -> Source:
        """The whole text, even if it has mistakes."""
        return assembled(self.chosen, self.house_rules)

    def changed_to(self, given: RulebookText | None, house_rules: Sequence[tuple[str, str]] = ()) -> "Rules":
        """Another whole rulebook or, if none is `given`, the same one with these house rules in place of any others."""
        from overseer.language.faults import HOUSE_RULES
        from overseer.language.syntax.house_files import parted, title_of

        own = RulebookText(parted(self.source.text)[0])
        if given and title_of(given.tidy):
            return Rules(given, house_rules=house_rules)
        first = [(given.file or HOUSE_RULES, given.text)] if given else []
        return Rules(own, house_rules=[*first, *house_rules])

    def report(self) -> "Report":
        from overseer.language import examine

        return examine(*self.source)

    def __getstate__(self) -> dict[str, object]:
        """Another process is sent the text, and makes the game for itself."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def examined(self) -> list[str]:
        """The warnings of a rulebook and of catalogues. What is to be kept must have no mistake, even in an example."""
        if self.is_by_name:
            return self.doubts
        report = self.report()
        if report.refusal:
            raise Refusal(report.refusal)
        return [*report.warnings, *self.doubts]

    @cached_property
    def doubts(self) -> list[str]:
        """Where the catalogues may not mean what they seem to."""
        return catalogue_doubts(self.game, self.catalogues)

    @cached_property
    def rulebook(self) -> RulesInForce:
        with pointing_to_house_rules(self.game):
            return self.game.rulebook(self.rulings, self.catalogues)

    def check(self, sheet: SheetText) -> Checked:
        return check(self.game, self.rulebook, sheet)


@dataclass(frozen=True, kw_only=True)
class _KeptRules(Rules):
    """What is kept is the rulings and the catalogue, and not the files that they were made from."""

    copy: RulesInForce

    @cached_property
    def source(self) -> Source:
        return Source(self.chosen.text) if isinstance(self.chosen, RulebookText) else assembled(self.chosen)

    @cached_property
    def rulebook(self) -> RulesInForce:
        return self.copy


@dataclass(frozen=True, kw_only=True)
class _CampaignRules(_KeptRules):
    """The lab may put other `rulings` in place of the campaign's."""

    uuid: str

    @property
    def campaign(self) -> str:
        return self.uuid

    @cached_property
    def rulebook(self) -> RulesInForce:
        chosen = (each for each in self.rulings if each.partition("=")[0] in self.game.default_rulings)
        return RulesInForce(rulings_in_force(self.game.rulings, chosen), self.copy.catalogue)

    def examined(self) -> list[str]:
        """They were examined as the campaign took them."""
        return []


def catalogue_doubts(game: AnyGame, catalogues: Sequence[tuple[str, str]]) -> list[str]:
    if not (catalogues and game._doubts):
        return []
    with pointing_to_house_rules(game):
        return doubts_in(game.entries, game.shipped("catalogue.toml"), catalogues, game._listed, game._doubts)


@contextmanager
def pointing_to_house_rules(game: AnyGame) -> Iterator[None]:
    try:
        yield
    except Unsayable as refusal:
        if game._text is None:
            raise
        raise Refusal(f"{refusal}\n{TO_HOUSE_RULES}") from None


def unnamed(house_rules: Sequence[str]) -> list[tuple[str, str]]:
    """With something to call each, where they did not come as files."""
    several = len(house_rules) > 1
    return [(f"house rules {n}" if several else "the house rules", text) for n, text in enumerate(house_rules, 1)]


def ready_characters(game: AnyGame) -> dict[str, SheetText]:
    """The sheets that ship with a game, by their short names."""
    shipped = {file.removesuffix(".txt"): text for file, text in game.shipped("ready/*.txt")}
    return {fold(name): SheetText(text) for name, text in {**shipped, **game.ready}.items()}


def ready_character(game: AnyGame, name: str, sought: str = "character") -> SheetText:
    """This is the last place to look, so `sought` is all that the name could have been."""
    ready = ready_characters(game)
    if fold(name) not in ready:
        choice = f" The ready characters are {listed(ready)}." if ready else ""
        raise Refusal(f"There is no {sought} called “{shortened(name, 200)}”.{choice}")
    return ready[fold(name)]


def sheet_blocks(checked: Checked) -> list[Block]:
    """The sheet as it is understood, the sums that follow from it, and its notes. `own_copy` reads this back."""
    sheet = checked.sheet
    lines = sheet.printed(notes=False).splitlines()
    notes: list[Block] = [GAP, Paragraph.of(Span(KEPT_AS_NOTES, "strong")), *map(Paragraph.of, sheet.notes)]
    sums = Grid(["", ""], list(checked.character.sums.items()))
    return [*map(Paragraph.of, lines), GAP, sums, *(notes if sheet.notes else ())]


def sheet_warnings(checked: Checked, *, withheld: bool) -> list[str]:
    """A warning can quote a number, so of those that are `withheld` it is only said that there are some."""
    warnings = checked.sheet.warnings
    return ["The sheet has warnings, which checking it will show."] if warnings and withheld else warnings


def warnings_by_name(sheets: Iterable[Checked]) -> list[str]:
    """For whoever gave these sheets, and so may know their numbers. Copies of a sheet share its warnings."""
    return list(dict.fromkeys(f"{each.sheet.name}: {warning}" for each in sheets for warning in each.sheet.warnings))


def check_sheet(rules: Rules, typed: SheetText) -> Result:
    checked = rules.check(typed)
    sheet, character = checked.sheet, checked.character
    verdict = f"{sheet.name or 'This'} is {'not ' if sheet.problems else ''}a legal {rules.game.title} character"
    warnings = [*rules.doubts, *sheet.warnings]
    data = {
        "name": sheet.name,
        "legal": not sheet.problems,
        "problems": sheet.problems,
        "warnings": warnings,
        "values": character.values,
        "notes": sheet.notes,
        "sheet": sheet.printed(),
    }
    return Result([Heading(verdict), *sheet_blocks(checked)], data, warnings=warnings, refusal=checked.refusal)
