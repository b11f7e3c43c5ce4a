"""The few everyday words that help to tell a sheet's pairs from its prose."""

import re

YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NOTHING = {"", "-", "none", "none yet", "n/a", "na", "nil", "no", "nothing"}

LITTLE_WORDS = {"for", "per", "in", "me", "men", "re"}
"""Each is also the start of a stat's name."""

LINKING_WORDS = {"is", "are", "was", "were", "has", "have", "of", "and", "in", "to", "include", "includes"}
"""After a label's word, these begin a sentence and not a value: "Armor is for cowards"."""

BIOGRAPHY = {
    *("age", "born", "birthday", "dob", "height", "weight", "gender", "sex", "race", "species", "class", "alias"),
    *("hair", "eyes", "looks", "appearance", "description", "personality", "likes", "dislikes", "note", "notes"),
    *("history", "background", "backstory", "bio", "biography", "year", "date", "posts", "id", "version", "page"),
    *("gold", "money", "coins", "occupation", "alignment"),
}
"""Labels that belong to no game, so are never taken for a slip or an entry in a list."""

COMPANION = re.compile(r"(companion|pet|familiar|mount) ?:", re.IGNORECASE)
"""The rest of such a line is about someone else, stats and all."""

KIT = re.compile(r"(?:equipment|equipped|gear|loadout|weapons?|armou?r|items?|spells?|powers|abilities) ?:", re.I)
"""Labels under which players list what they fight with, whether or not the game has them."""

TITLE = re.compile(
    r"\b(?:sheet|stats?|statistics|attributes?|character|profile|template|application|value)\b", re.IGNORECASE
)

EPITHET = re.compile(r" ?(?:[Tt]he [^\W\d_a-z]|(?:[^\W\d_]+ )?of (?:the )?[^\W\d_a-z]|[JS]r\b|[IVX]{2,4}\b)")
"""After a comma, more of a name: "the Bold", "Queen of Rats", "Jr"."""


def count_words(text: str) -> int:
    return len(re.findall(r"[^\W\d_][\w'’]*", text))
