"""Taking off what forums, Discord and word processors put around the words."""

import html
import re

from overseer.text.patterns import regex
from overseer.text.words import printable

_STRUCK = regex(r"~~(?!~)[^~\n]{1,200}~~|\[(s|strike)\][^\n]{0,200}?\[/\1\]", re.IGNORECASE)
_NOT_WORDS = regex(
    r"\[img[^\[\]\n]{0,200}\][^\[\]\n]{0,500}\[/img\]|!\[[^\[\]\n]{0,200}\]\([^()\s]{1,500}\)"  # Pictures
    r"|<a?:\w{1,32}:\d{1,20}>"  # A Discord server's own emoji
    r"|^```\w{1,12}$(?=\n)"  # The language of a code block
    r"|^\[\d\d?:\d\d(?: ?[ap]m)?\]| ?\(edited\)",  # What Discord adds to a message that is copied
    re.IGNORECASE | re.MULTILINE,
)
_LINK = regex(r"\[([^\[\]\n]{1,200})\]\(<?https?://[^()\s]{1,500}\)")
_BREAK = regex(r"\[(?:/tr|\*|br|hr|/?li)\]|<(?:br ?/?|/p|/li)>", re.IGNORECASE)
_CELL = regex(r"\[/t[dh]\]", re.IGNORECASE)
_TAG = regex(
    r"\[/?(?:[biu]|(?:bg)?colou?r|size|font|center|left|right|align|justify|indent|list|[ou]l|table|t[rdht]|quote|pre"
    r"|code|spoiler|hide|url|img|h[1-6]|heading|sub|sup|highlight|user|glow|shadow|div|span)(?:[= ][^\[\]\n]{0,200})?\]"
    r"|</?(?:[biup]|strong|em|li|[ou]l|center|(?:span|div|font)(?: [^<>\n]{0,200})?)>",
    re.IGNORECASE,
)
_EMPHASIS = regex(r"\*\*|__|`+|\|\||(?<![\w*])[*_](?=\w)|(?<=[\w:.)!])[*_](?![\w*])|(?<!\\)\\++(?=[-+:.=#!])")
_ENTITY = regex(r"&(?:nbsp|amp|quot|gt|lt|#39);")
# U+F0xx and "o" are what Word's bullets become as plain text.
_BULLET = regex(r"(?:[ \t]*(?:[-+–—][ \t]|-#|[*•·‣⁃>#■-◿→⇒✓✦❖➔-➾\uf000-\uf0ff]|(?:o|[a-z][.)])\t|\d\d?[.)][ \t]))*")
_ORNAMENT = regex(r"(?<!\w):[a-z_]\w{1,31}:(?!\w)|[\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")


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
