"""Text as people type it: stray characters, accents, phone punctuation and slips of the finger."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from overseer.text.patterns import regex

MAX_NUMBER = 100_000

# What may start a line of orders, besides a fighter's name.
FOR_THE_GM = ("gm", "game master")
FOR_THE_POSTER = ("action", "actions")

# What an order can say in any game, so that no game can have one of these as a verb.
COMMON_ORDERS = ("rolled", "concede", "cut", "clear orders")
JOINING_WORDS = ("always", "next", "when", "if", "with", "without", "using", "or", "and", "then", "from", "roll")
IN_EVERY_GAME = (*COMMON_ORDERS, *JOINING_WORDS, "weakest", "strongest")

_BRITISH = {"defense": "defence", "armor": "armour", "specialty": "speciality"}
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’ʼ´", "'"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict(zip("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnopqrstuvwyz", strict=True)),
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "æ": "ae",
        "œ": "oe",
    }
)
_UNPRINTABLE = regex(
    r"\x1b\[[\d;]{0,30}m|"  # Color codes, which Discord's code blocks take.
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)
# Emoji and some scripts need their joiners. Beside a plain letter, one is only litter from an editor.
_STRAY_JOINERS = regex("(?<![^\n-~])[\u200c\u200d]+|(?<=[A-Za-z])[\ufe0e\ufe0f]+")
_SPACES = regex("[\xa0\u2000-\u200a\u202f\u205f\u2800\u3000\u3164]")
_LONG_RUN = regex(r"([^\x00-\x7f]{200})")


def printable(text: str) -> str:
    """The text with plain line ends and spaces, and nothing that could drive a terminal."""
    if text.isascii() and text.isprintable():
        return text
    lines = "\n".join(text.encode(errors="replace").decode().splitlines())
    return _normalized("NFC", _STRAY_JOINERS.sub("", _SPACES.sub(" ", _UNPRINTABLE.sub("", lines))))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def fold(text: str) -> str:
    """The form in which words are compared: without case, accents, fancy letters or typographic punctuation."""
    if not text.isascii():
        letters = _normalized("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
        text = re.sub("[\u0300-\u036f]", "", letters)
    return " ".join(text.lower().split())


def spellings(*names: str) -> list[str]:
    """The names as they are compared, in American and in British spelling."""
    written = list(map(plain_name, names))
    return written + [" ".join(_BRITISH.get(word, word) for word in name.split()) for name in written]


@lru_cache(maxsize=4096)  # The sheet reader asks about each word several times.
def plain_name(typed: str) -> str:
    return fold(typed.replace("_", " ").replace("-", " ").replace(".", ""))


def key_of(title: str) -> str:
    """In snake case."""
    return plain_name(title).replace(" ", "_")


def _normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """In pieces, since a pile of accents takes time by the square of its height."""
    return "".join(unicodedata.normalize(form, piece) for piece in _LONG_RUN.split(text))


def one_slip(typed: str, word: str) -> bool:
    """Whether one letter added, dropped, changed or swapped with its neighbour parts the two."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    ours, theirs = typed[same:], word[same:]
    added, changed, dropped = ours[1:] == theirs, ours[1:] == theirs[1:], ours == theirs[1:]
    swapped = ours[:2] == theirs[:2][::-1] and ours[2:] == theirs[2:]
    return added or changed or dropped or swapped
