"""What a game's moves, powers and numbers mean, for a player who has not read its rules."""

import re
from collections.abc import Collection, Iterator

from overseer.engine.actions import PASS
from overseer.engine.catalogue import Catalogue, Entry, without_written
from overseer.engine.catalogue.entries import Explanation
from overseer.engine.game import AnyGame, Field
from overseer.text.phrasing import punctuated

_PASSING = Explanation(does="Do nothing more in this turn.")


def explain_move(
    game: AnyGame, catalogue: Catalogue, verb: str, thing: str = "", manners: Collection[str] = ()
) -> Explanation:
    """With the power or item that it names, the ways in which it can be done, and any status that these mention."""
    parts = [explain_verb(game, verb), explain_entry(game, catalogue, thing)]
    sentences = [part.does for part in reversed(parts)]
    sentences += [f"With {each}: {told}" for each in manners if (told := str(explain_verb(game, f"with {each}")))]
    sentences += _statuses_in(game, " ".join(sentences))
    return Explanation(", ".join(part.cost for part in parts if part.cost), " ".join(filter(None, sentences)))


def explain_verb(game: AnyGame, word: str) -> Explanation:
    """A manner is asked for as `with luck`."""
    if word == PASS.word:
        return _PASSING
    return game._explanations.get(word) or Explanation(does=game.verb[word].about if word in game.verb else "")


def explain_entry(game: AnyGame, catalogue: Catalogue, name: str) -> Explanation:
    """One that is written in the rulebook takes the place of any in the catalogue."""
    if not name or name in game._explanations:
        return game._explanations.get(name, Explanation())
    catalogued = without_written(catalogue)
    found = (catalogued.find(kind, name) for kind in game.entries)
    return next((entry._explanation() for entry in found if entry), Explanation())


def summary_of(game: AnyGame, entry: Entry) -> str:
    """An entry of the catalogue in a line. One that only stands for a rulebook's has none of its numbers."""
    return str(game._explanations[entry.name]) if entry.name in game._explanations else entry.summary()


def key_to(game: AnyGame) -> dict[str, str]:
    """What each column of the score sheet holds, where its heading does not say."""
    return {field.heading: meaning for field in game.fields if field.heading and (meaning := _meaning(field))}


def statuses_of(game: AnyGame) -> dict[str, str]:
    statuses = game._rules.book.statuses if game._rules else ()
    return {name: does for name in statuses if (does := game._explanations[name].does)}


def _meaning(field: Field) -> str:
    name = field.name.replace("_", " ").title()
    is_plain = name.casefold() == field.heading.casefold()
    return " ".join(filter(None, ["" if is_plain else punctuated(name), field.about]))


def _statuses_in(game: AnyGame, text: str) -> Iterator[str]:
    return (f"{name}: {does}" for name, does in statuses_of(game).items() if re.search(rf"\b{re.escape(name)}\b", text))
