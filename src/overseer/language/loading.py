"""From a rulebook's text to a `Game`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from overseer.engine import Refusal
from overseer.engine.game import AnyGame
from overseer.engine.registry import find_game, installed_names
from overseer.language import cache
from overseer.language.book import Book
from overseer.language.faults import RULEBOOK, Fault, Faults, Places, TooManyMistakes
from overseer.language.limits import MAX_FAULTS, MAX_LENGTH
from overseer.language.running import fitting
from overseer.language.running.game import Rules
from overseer.language.running.own_sheets import OwnRules, OwnSheets
from overseer.language.syntax.house_files import parts_of
from overseer.text.phrasing import counted, shortened

_UNDER_HOUSE_RULES = "With the house rules that follow: "
_MAY_BE_THE_CAUSE = (
    "A line of the rulebook goes wrong if house rules remove or change what it uses. "
    "They can then replace what that line belongs to."
)


@dataclass(frozen=True)
class Report:
    """There is a `game` if the rules can be played, even though a ready character or an example is wrong."""

    text: str
    places: Places
    found: list[Fault]
    game: AnyGame | None = None
    book: Book | None = None

    @property
    def faults(self) -> list[Fault]:
        return list(map(self.places.placed, self.found))

    @property
    def examples(self) -> int:
        return len(self.book.examples) if self.book else 0

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.warning]

    @property
    def warnings(self) -> list[str]:
        return [str(fault) for fault in self.faults if fault.warning]

    @property
    def refusal(self) -> str:
        """Every error at once, each under its line, or nothing if there are none."""
        errors, lines = [fault for fault in self.found if not fault.warning], ["", *self.text.splitlines()]
        subject = "The rules have" if len(self.places.files) > 1 else "The rulebook has"
        told = [f"{subject} {counted(len(errors), 'mistake')}."] if errors else []
        for fault in errors[:MAX_FAULTS]:
            placed, has_line = self.places.placed(fault), 0 < fault.line < len(lines)
            told += ["", f"{placed.place}: {shortened(lines[fault.line].strip(), 100)}"] if has_line else [""]
            told.append(f"  {placed.message}")
        if any(fault.file == RULEBOOK for fault in self.errors):
            told += ["", _MAY_BE_THE_CAUSE]
        return "\n".join([*told, "", "There may be more."] if len(errors) >= MAX_FAULTS else told)


@lru_cache(maxsize=32)
def game_from(text: str) -> AnyGame:
    """The game, or a refusal that gives every mistake. Its ready characters and examples are not tried."""
    rules, faults = _rules_of(text)
    if rules is None:
        raise Refusal(Report(text, Places.of(text), faults).refusal)
    return rules.game()


def installed_game(own: OwnSheets) -> AnyGame:
    """A game whose package holds its rulebook, in a file of the same name."""
    text = files(own.package).joinpath(f"{own.package.rpartition('.')[2]}.rules").read_text("utf-8")
    book, faults = _checked(text)
    assert book, faults
    return OwnRules(book, text, own, book).game()


def examine(text: str, places: Places | None = None) -> Report:
    """All that is wrong or doubtful in a rulebook, its ready characters and its examples."""
    from overseer.language.running.examples import try_characters, try_examples

    places = places or Places.of(text)
    rules, faults = _rules_of(text)
    if rules is None:
        return Report(text, places, faults)
    game = rules.game()
    headings = [part.after for part in parts_of(text)]
    faults = _excused([*faults, *try_characters(rules, game)], headings)
    if all(fault.warning for fault in faults):
        faults += _excused(try_examples(rules, game), headings)
    if isinstance(rules, OwnRules):
        faults += fitting.doubts(rules)
    return Report(text, places, sorted(faults), game, rules.book)


def _excused(faults: Iterable[Fault], headings: list[int]) -> list[Fault]:
    """House rules need not keep earlier characters legal or earlier examples true, nor use all that a rulebook has."""
    if len(headings) == 1:
        return list(faults)
    return [
        fault
        if fault.warning or fault.line > headings[-1]
        else Fault(fault.line, _UNDER_HOUSE_RULES + fault.message, True)
        for fault in faults
        if not fault.warning or fault.line > headings[1]
    ]


def _rules_of(text: str) -> tuple[Rules | None, list[Fault]]:
    book, faults = _checked(text)
    if book is None or not book.sheets_as_in:
        return Rules(book, text) if book else None, faults
    installed = find_game(book.sheets_as_in)._rules if book.sheets_as_in in installed_names() else None
    if not isinstance(installed, OwnRules):
        return None, [*faults, Fault(0, f"No installed game called “{book.sheets_as_in}” has sheets to lend.")]
    inherited = {fault.message for fault in installed.book.warnings}  # Such as of a note that is there for house rules.
    faults = [fault for fault in faults if fault.message not in inherited]
    rules = OwnRules(book, text, installed.own, installed.book)
    found = fitting.faults_of(rules)
    return rules if all(fault.warning for fault in found) else None, [*faults, *found]


def _checked(text: str) -> tuple[Book | None, list[Fault]]:
    if len(text) > MAX_LENGTH:
        return None, [Fault(0, f"It has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")]
    if book := cache.recall(text):
        return book, book.warnings
    from overseer.language.checking.rulebook import check_rulebook  # Slow to import, and a post finds the book cached.
    from overseer.language.syntax.house import merged_outline
    from overseer.language.syntax.outline import past_a_limit

    if fault := past_a_limit(text):
        return None, [fault]
    faults, book = Faults(), None
    with suppress(TooManyMistakes):
        book = check_rulebook(merged_outline(text, faults), faults)
    if book is None or faults.mistakes:
        return None, list(faults)
    book.warnings = list(faults)
    cache.keep(text, book)
    return book, book.warnings
