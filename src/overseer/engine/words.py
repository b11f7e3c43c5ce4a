"""Text as people type it: forum markup, accents, phone punctuation and slips of the finger."""

import re
import unicodedata
from collections.abc import Iterable

MAX_NUMBER = 100_000
MAX_REASON = 500

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’ʼ´", "'"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‐‑‒–—−", "-"),
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "æ": "ae",
        "œ": "oe",
    }
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_STRUCK = re.compile(r"~~(?!~)[^~\n]{1,200}~~|\[(s|strike)\][^\n]{0,200}?\[/\1\]", re.IGNORECASE)
_BREAK = re.compile(r"\[(?:/tr|\*|br|hr|/?li)\]", re.IGNORECASE)
_CELL = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
_TAG = re.compile(
    r"\[/?(?:[biu]|colou?r|size|font|center|left|right|align|justify|indent|list|[ou]l|table|t[rdh]|quote"
    r"|code|spoiler|hide|url|img|h[1-6]|heading|sub|sup|highlight|user)(?:[= ][^\[\]\n]{0,200})?\]",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"\*\*|__|`+|\|\||(?<![\w*])[*_](?=\w)|(?<=[\w:.)!])[*_](?![\w*])")
_BULLET = re.compile(r"(?:[ \t]*(?:[-+–—][ \t]|[*•·▪◦‣►▸>#]|\d{1,2}[.)][ \t]))*")


def printable(text: str) -> str:
    """The text with plain line ends and spaces, and nothing that could drive a terminal."""
    whole = text.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _UNPRINTABLE.sub("", "\n".join(whole.splitlines()))))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def unmarked(text: str) -> list[str]:
    """The lines of a text without their BBCode, Markdown and bullets, and without what is struck out."""
    text = _STRUCK.sub("", printable(text)).replace("：", ":")
    text = _EMPHASIS.sub("", _TAG.sub("", _CELL.sub(" | ", _BREAK.sub("\n", text))))
    return [_BULLET.sub("", line, count=1).strip() for line in text.split("\n")]


def fold(text: str) -> str:
    """The form in which words are compared: without case, accents or typographic punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def as_reason(text: str) -> str:
    """The text as it reads after the word "because"."""
    return shortened(one_line(text).removeprefix("because ").strip(" .:"), MAX_REASON)
