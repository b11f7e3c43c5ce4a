"""A script's plain arguments, as the service layer takes them."""

import re
from collections.abc import Mapping, Sequence

from overseer.referee.play.admission import SheetText
from overseer.service.characters.keeping import Characters
from overseer.service.rulebooks import RulebookText, Rules, ready_character, ready_characters, unnamed
from overseer.text.words import fold

Rulings = Mapping[str, str | int]


def rules_of(game: str, rulings: Rulings | None, catalogues: Sequence[str], house_rules: Sequence[str]) -> Rules:
    """`game` is a name or, if it has several lines, a rulebook."""
    chosen = [f"{key}={value}" for key, value in (rulings or {}).items()]
    texts = _several(catalogues, "catalogues")
    return Rules(
        RulebookText(game) if "\n" in game.strip() else game,
        chosen,
        [(f"Catalogue {number}", text) for number, text in enumerate(texts, 1)],
        named_house_rules(house_rules),
    )


def named_house_rules(given: Sequence[str]) -> list[tuple[str, str]]:
    return unnamed(_several(given, "house_rules"))


def sheets_of(rules: Rules, sides: Sequence[Sequence[str]], stored: Characters | None = None) -> list[list[SheetText]]:
    def sheet_of(text: str) -> SheetText:
        if stored and (character := stored.sheet_of(text, rules)):
            return character
        if re.search(r"[\d:]", text) and fold(text) not in ready_characters(rules.game):
            return SheetText(text)
        return ready_character(rules.game, text)

    return [list(map(sheet_of, _several(side, "A side"))) for side in sides]


def _several(given: Sequence[str], what: str) -> list[str]:
    """A string is a sequence of strings too, so a type checker lets this slip through."""
    texts = list(given)
    if isinstance(given, str) or not all(isinstance(text, str) for text in texts):
        raise TypeError(f"{what} must be a list of texts, even if it has only one.")
    return texts
