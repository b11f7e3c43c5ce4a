"""The few everyday words that help to tell a sheet's pairs from its prose."""

import re

from overseer.text.patterns import regex
from overseer.text.words import plain_name

YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NOTHING = {"", "-", "none", "none yet", "n/a", "na", "nil", "no", "nothing"}

LITTLE_WORDS = {"for", "per", "in", "me", "men", "re"}
"""Each is also the start of a stat's name."""

LINKING_WORDS = {"is", "are", "was", "were", "has", "have", "of", "and", "in", "to", "include", "includes"}
"""After a label's word, these begin a sentence and not a value: "Armor is for cowards"."""

IN_USE = ("equipped", "current", "main", "primary", "worn", "known", "learned")
AT_FULL = ("max", "maximum", "total")
SCORE = ("score", "rating", "stat")
LEFT = ("current", "remaining", "left")

CHATTER = {"i", "i'm", "my", "here", "here's", "hi", "hello", "hey", "ok", "okay", "please", "thanks"}
"""These show that a short line above a sheet is talk, and no name."""

# The rest of these sets sort the labels that players add to a sheet.

FACTS = {
    *("age", "born", "birthday", "dob", "height", "weight", "gender", "sex", "race", "species", "class", "alias"),
    *("hair", "eyes", "year", "date", "posts", "id", "version", "page", "gold", "money", "coins", "occupation"),
    *("alignment", "pronouns"),
}
"""A word or two follows each, so a pair after that is the character's own."""

BIOGRAPHY = FACTS | {
    *("looks", "appearance", "description", "personality", "likes", "dislikes", "note", "notes"),
    *("history", "background", "backstory", "bio", "biography"),
}
"""These belong to no game, so are never taken for a slip or an entry in a list."""

KIT = {
    *("equipment", "equipped", "gear", "loadout", "kit", "inventory", "inv", "possessions", "belongings", "wielding"),
    *("wearing", "worn", "weapon", "weapons", "armor", "armour", "item", "items", "shield", "hand", "sidearm"),
    *(
        "bag",
        "backpack",
        "stuff",
        "loot",
        "move",
        "moves",
        "offhand",
        "mainhand",
        "spell",
        "spells",
        "powers",
        "abilities",
    ),
}
"""Under these players list what they fight with, whether or not the game has them."""

HEADINGS = KIT | {
    *("combat", "physical", "mental", "primary", "secondary", "core", "base", "derived", "scores", "numbers", "build"),
    *("offense", "offence", "defenses", "defences", "saves", "saving", "vitals", "other", "misc"),
}
"""These only group the character's own pairs."""

COMPANIONS = {"companion", "companions", "pet", "pets", "familiar", "mount", "steed", "summon", "sidekick", "minion"}
"""What follows is about someone else, stats and all."""

NOT_NOW = {
    *("goal", "goals", "aim", "aims", "ambition", "dream", "wants", "wish", "wishlist", "plan", "plans", "planned"),
    *("next", "future", "upgrades", "target", "needs", "requires", "before", "previous", "previously", "formerly"),
    *("someday", "eventually", "later", "hope", "hopes", "want", "wanted", "soon", "former"),
    *("had", "sold", "stolen"),
}
"""What follows is not yet so, or no longer."""

TITLE = regex(
    r"\b(?:sheet|stats?|statistics|attributes?|character|profile|template|application|value)\b", re.IGNORECASE
)

EPITHET = regex(r" ?(?:[Tt]he [^\W\d_a-z]|(?:[^\W\d_]+ )?of (?:the )?[^\W\d_a-z]|[JS]r\b|[IVX]{2,4}\b)")
"""After a comma, more of a name: "the Bold", "Queen of Rats", "Jr"."""


def words_of(label: str) -> set[str]:
    return set(plain_name(label).split())


def count_words(text: str) -> int:
    return len(re.findall(r"[^\W\d_][\w'’]*", text))
