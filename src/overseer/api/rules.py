"""A script's plain arguments, as the service layer takes them."""

from collections.abc import Mapping, Sequence

from overseer.engine.words import fold
from overseer.referee.admission import SheetText
from overseer.service.rulebooks import Rules, ready_characters

Rulings = Mapping[str, str | int]


def rules_of(game: str, rulings: Rulings | None, catalogues: Sequence[str]) -> Rules:
    chosen = [f"{key}={value}" for key, value in (rulings or {}).items()]
    texts = _several(catalogues, "catalogues")
    return Rules(game, chosen, [(f"Catalogue {number}", text) for number, text in enumerate(texts, 1)])


def sheets_of(rules: Rules, sides: Sequence[Sequence[str]]) -> list[list[SheetText]]:
    ready = ready_characters(rules.game)
    return [[ready.get(fold(sheet), SheetText(sheet)) for sheet in _several(side, "A side")] for side in sides]


def _several(texts: Sequence[str], what: str) -> Sequence[str]:
    """A string is a sequence of strings too, so a type checker lets this slip through."""
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise TypeError(f"{what} must be a list of texts, even if it has only one.")
    return texts
