"""From a rulebook's text to a `Game`."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from overseer.engine import Refusal
from overseer.engine.game import AnyGame
from overseer.language import cache
from overseer.language.book import Book
from overseer.language.faults import Fault, Faults, TooManyMistakes
from overseer.language.limits import MAX_FAULTS, MAX_LENGTH
from overseer.language.running.game import Rules
from overseer.text.phrasing import counted, shortened


@dataclass(frozen=True)
class Report:
    """There is a `game` if the rules can be played, even though a ready character or an example is wrong."""

    text: str
    faults: list[Fault]
    game: AnyGame | None = None
    book: Book | None = None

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
        errors, lines = self.errors, ["", *self.text.splitlines()]
        told = [f"The rulebook has {counted(len(errors), 'mistake')}."] if errors else []
        for fault in errors[:MAX_FAULTS]:
            has_line = 0 < fault.line < len(lines)
            told += ["", f"Line {fault.line}: {shortened(lines[fault.line].strip(), 100)}"] if has_line else [""]
            told.append(f"  {fault.message}")
        return "\n".join([*told, "", "There may be more."] if len(errors) >= MAX_FAULTS else told)


@lru_cache(maxsize=32)
def game_from(text: str) -> AnyGame:
    """The game, or a refusal that gives every mistake. Its ready characters and examples are not tried."""
    book, faults = _checked(text)
    if book is None:
        raise Refusal(Report(text, faults).refusal)
    return Rules(book, text).game()


def examine(text: str) -> Report:
    """All that is wrong or doubtful in a rulebook, its ready characters and its examples."""
    from overseer.language.running.examples import try_characters, try_examples

    book, faults = _checked(text)
    if book is None:
        return Report(text, faults)
    rules = Rules(book, text)
    game = rules.game()
    faults = [*faults, *try_characters(rules, game)]
    if all(fault.warning for fault in faults):
        faults += try_examples(rules, game)
    return Report(text, sorted(faults), game, book)


def _checked(text: str) -> tuple[Book | None, list[Fault]]:
    if len(text) > MAX_LENGTH:
        return None, [Fault(0, f"It has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")]
    if book := cache.recall(text):
        return book, book.warnings
    from overseer.language.checking.rulebook import check_rulebook  # Slow to import, and a post finds the book cached.
    from overseer.language.syntax.outline import outline, past_a_limit

    if fault := past_a_limit(text):
        return None, [fault]
    faults, book = Faults(), None
    with suppress(TooManyMistakes):
        book = check_rulebook(outline(text, faults), faults)
    if book is None or faults.mistakes:
        return None, list(faults)
    book.warnings = list(faults)
    cache.keep(text, book)
    return book, book.warnings
