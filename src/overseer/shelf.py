"""Every game that can be played: those that are installed, the starters, and any rulebook or house rules."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from overseer.engine.game import AnyGame
from overseer.engine.registry import find_game, installed_names
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, printable

if TYPE_CHECKING:
    from overseer.language.faults import Places

SUFFIX = ".rules"


class RulebookText(NamedTuple):
    """A rulebook, or house rules, as written. `file` is what to call it, if it has a name."""

    text: str
    file: str = ""

    @property
    def tidy(self) -> str:
        """As it is kept: the same from any editor or browser, line for line."""
        return printable(self.text).rstrip() + "\n"


class Source(NamedTuple):
    """All of a game's rules as one text and, if they are known, the files that it was made from."""

    text: str
    places: "Places | None" = None


def game_of(game_id: str, source: str | None) -> AnyGame:
    """The game of a fight, a character or a trial. A rulebook's id is only its title, and never picks the rules."""
    if source is None:
        return find_game(game_id)
    from overseer.language import game_from  # Slow to import, and an installed game has no need of it.

    return game_from(source)


def game_named(name: str) -> AnyGame:
    """An installed game or, failing that, a starter."""
    if fold(name) in installed_names():
        return find_game(name)
    if source := starters().get(starter_name(name)):
        return game_of(name, source)
    raise Refusal(
        f"No game called “{shortened(name)}” is installed. Choose {listed(installed_names(), 'or')}, "
        f"or one of the starters: {listed(starters(), 'or')}."
    )


def assembled(chosen: str | RulebookText, house_rules: Sequence[tuple[str, str]] = ()) -> Source:
    """A game's rulebook, and then house rules given as (name, text). What is `chosen` may be the first of those."""
    from overseer.language.faults import HOUSE_RULES
    from overseer.language.syntax.house_files import heading_of, joined

    if isinstance(chosen, str):
        rulebook = rulebook_of(game_named(chosen))
    elif (title := heading_of(chosen.text)) is None:
        rulebook = chosen.tidy
    elif is_a_name(title):
        return assembled(title, [(chosen.file or HOUSE_RULES, chosen.text), *house_rules])
    else:
        whose = f"are for {shortened(title)}, which is neither installed nor a starter" if title else "name no game"
        raise Refusal(f"These house rules {whose}. Give them along with their game, as in: mine.rules --rules FILE")
    return Source(*joined(rulebook, [(name, RulebookText(text).tidy) for name, text in house_rules]))


def rulebook_of(game: AnyGame) -> str:
    if game._text is None:
        raise Refusal(
            f"{game.title} is written in Python, so it has no rulebook to print or to change with house rules. "
            "For rulebooks to start from, run: overseer starter"
        )
    return RulebookText(game._text).tidy


def house_rules_in(source: str | None) -> str:
    """As they are to be read, or nothing if a fight or a character has none."""
    if source is None:
        return ""
    from overseer.language.syntax.house_files import parted

    return parted(source)[1]


def is_a_name(typed: str) -> bool:
    return fold(typed) in installed_names() or starter_name(typed) in starters()


@cache
def starters() -> dict[str, str]:
    """The text of each starter, by its name."""
    found = (file for file in files("overseer").joinpath("games", "starters").iterdir() if file.name.endswith(SUFFIX))
    return dict(sorted((file.name.removesuffix(SUFFIX), file.read_text("utf-8")) for file in found))


def starter_name(typed: str) -> str:
    """A starter may be asked for by its title."""
    return fold(typed).replace(" ", "-")
