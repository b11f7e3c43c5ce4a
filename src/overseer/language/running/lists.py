"""Words that are lists, such as "melee, Fire" or "+2 Fire, -1 Ice". The empty list is "none"."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from overseer.text.patterns import regex

NONE = "none"

_ITEM = regex(r"(?P<before>[+-]?\d{1,6}) (?P<word>.+)|(?P<first>.+) (?P<after>[+-]\d{1,6})")


@lru_cache(maxsize=1024)
def amounts_in(words: str) -> Mapping[str, int]:
    """Each word, with the number beside it or else 1."""
    amounts: dict[str, int] = {}
    for item in _items(words):
        found = _ITEM.fullmatch(item)
        word = found["word"] or found["first"] if found else item
        amounts[word] = amounts.get(word, 0) + (int(found["before"] or found["after"]) if found else 1)
    return amounts


def amount_of(word: str, words: str) -> int:
    return sum(amount for each, amount in amounts_in(words).items() if each.casefold() == word.casefold())


def lists(words: str, word: str) -> bool:
    return word.casefold() in map(str.casefold, amounts_in(words)) or word == words


def joined(*parts: str) -> str:
    """One list of them all, with nothing in it twice."""
    return ", ".join(dict.fromkeys(item for words in parts for item in _items(words))) or NONE


def with_amounts(amounts: Mapping[Any, int]) -> str:
    return ", ".join(f"{amount:+} {word}" for word, amount in amounts.items()) or NONE


def _items(words: str) -> list[str]:
    return [item for item in map(str.strip, words.split(",")) if item and item != NONE]
