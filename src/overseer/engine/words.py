"""Text as people type it: stray characters, accents, phone punctuation and slips of the finger."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

MAX_NUMBER = 100_000
MAX_REASON = 500

# What may start a line of orders, besides a fighter's name.
FOR_THE_GM = ("gm", "game master")
FOR_THE_POSTER = ("action", "actions")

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
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]{0,30}m|"  # Color codes, which Discord's code blocks take.
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)
# Emoji and some scripts need their joiners. Beside a plain letter, one is only litter from an editor.
_STRAY_JOINERS = re.compile("(?<![^\n-~])[\u200c\u200d]+|(?<=[A-Za-z])[\ufe0e\ufe0f]+")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u2800\u3000\u3164]")
_LONG_RUN = re.compile(r"([^\x00-\x7f]{200})")

_STRUCK = re.compile(r"~~(?!~)[^~\n]{1,200}~~|\[(s|strike)\][^\n]{0,200}?\[/\1\]", re.IGNORECASE)
_NOT_WORDS = re.compile(
    r"\[img[^\[\]\n]{0,200}\][^\[\]\n]{0,500}\[/img\]|!\[[^\[\]\n]{0,200}\]\([^()\s]{1,500}\)"  # Pictures
    r"|<a?:\w{1,32}:\d{1,20}>"  # A Discord server's own emoji
    r"|^```\w{1,12}$(?=\n)"  # The language of a code block
    r"|^\[\d\d?:\d\d(?: ?[ap]m)?\]| ?\(edited\)",  # What Discord adds to a message that is copied
    re.IGNORECASE | re.MULTILINE,
)
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(<?https?://[^()\s]{1,500}\)")
_BREAK = re.compile(r"\[(?:/tr|\*|br|hr|/?li)\]|<(?:br ?/?|/p|/li)>", re.IGNORECASE)
_CELL = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
_TAG = re.compile(
    r"\[/?(?:[biu]|(?:bg)?colou?r|size|font|center|left|right|align|justify|indent|list|[ou]l|table|t[rdht]|quote|pre"
    r"|code|spoiler|hide|url|img|h[1-6]|heading|sub|sup|highlight|user|glow|shadow|div|span)(?:[= ][^\[\]\n]{0,200})?\]"
    r"|</?(?:[biup]|strong|em|li|[ou]l|center|(?:span|div|font)(?: [^<>\n]{0,200})?)>",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"\*\*|__|`+|\|\||(?<![\w*])[*_](?=\w)|(?<=[\w:.)!])[*_](?![\w*])|(?<!\\)\\++(?=[-+:.=#!])")
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|gt|lt|#39);")
# U+F0xx and "o" are what Word's bullets become as plain text.
_BULLET = re.compile(
    r"(?:[ \t]*(?:[-+–—][ \t]|-#|[*•·‣⁃>#■-◿→⇒✓✦❖➔-➾\uf000-\uf0ff]|(?:o|[a-z][.)])\t|\d\d?[.)][ \t]))*"
)
_ORNAMENT = re.compile(r"(?<!\w):[a-z_]\w{1,31}:(?!\w)|[\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")


def printable(text: str) -> str:
    """The text with plain line ends and spaces, and nothing that could drive a terminal."""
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


def _normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """In pieces, since a pile of accents takes time by the square of its height."""
    return "".join(unicodedata.normalize(form, piece) for piece in _LONG_RUN.split(text))


def without_markup(text: str) -> str:
    """The text without its BBCode, Markdown and common HTML, and without pictures and what is struck out."""
    text = _LINK.sub(r"\1", _NOT_WORDS.sub("", _STRUCK.sub("", printable(text)))).replace("：", ":")
    text = _EMPHASIS.sub("", _TAG.sub("", _CELL.sub(" | ", _BREAK.sub("\n", text))))
    return _ENTITY.sub(lambda entity: printable(html.unescape(entity[0])), text)


def unbulleted(text: str) -> list[str]:
    return [_BULLET.sub("", line, count=1).strip() for line in text.split("\n")]


def unmarked(text: str) -> list[str]:
    """The lines of a text, without markup or bullets."""
    return unbulleted(without_markup(text))


def unadorned(words: str) -> str:
    """The words without emoji, whether those are pictures or codes such as :fire:."""
    return " ".join(_ORNAMENT.sub(" ", words).split())


def one_slip(typed: str, word: str) -> bool:
    """Whether one letter added, dropped, changed or swapped with its neighbour parts the two."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    a, b = typed[same:], word[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def listed(words: Iterable[str], joined_by: str = "and") -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} {joined_by} {last}" if first else last


def as_text(value: int | str | bool) -> str:
    """A value as a sheet or a post would give it: a flag is yes or no."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def as_reason(text: str) -> str:
    """The text as it reads after the word "because"."""
    return shortened(one_line(text).removeprefix("because ").strip(" .:"), MAX_REASON)
