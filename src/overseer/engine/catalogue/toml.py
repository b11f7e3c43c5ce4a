"""TOML as it is pasted from a forum, or saved from a word processor."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened
from overseer.text.words import printable

MAX_DEPTH = 20  # tomllib takes time and memory by the square of a dotted key's length.

_DEEP_KEY = regex(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_FENCE = regex(r"^[ \t]*+(?:```\w*|\[/?code\])[ \t]*$", re.MULTILINE | re.IGNORECASE)
_TITLE = regex(r"\A(?:[^\[=\n]*+\n|[=#][^\[\n]*+\n)++(?=[ \t]*\[)")
_HEADING = regex(r'^[ \t]*+\[(\w++\.[^\[\]\n"]++)\]', re.MULTILINE)
_CURLY_EDGE = regex(r"(?:^|[=\[{,]) *+[“”„‘’]|[“”‘’](?= *+(?:[=\]},#]|$))", re.MULTILINE)
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_ADVICE = 'Write a heading as [section.Name], words in "quotation marks", and true or false in lower case.'


def read_toml(file: str, text: str) -> dict[str, Any]:
    text = printable(text)
    with suppress(Refusal):
        return _parsed(file, text)
    return _parsed(file, _mended(text))


def _parsed(file: str, text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise Refusal(f"{file} has a key past the limit of {MAX_DEPTH} dots.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = shortened(text.split("\n")[int(number[1]) - 1 if number else -1].strip())
        raise Refusal(f"{file} is not valid TOML: {shortened(str(error), 200)}, in “{line}”. {_ADVICE}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{file} has a number too long, or brackets too deep, to be read.") from None


def _mended(text: str) -> str:
    """Without a title, a code block's marks or curly quotes, and with its names in quotes. Lines keep their numbers."""
    text = _TITLE.sub(lambda title: "\n" * title[0].count("\n"), _FENCE.sub("", text))
    text = _HEADING.sub(lambda heading: f"[{'.'.join(map(_quoted, heading[1].split('.')))}]", text)
    return _CURLY_EDGE.sub(lambda edge: edge[0].translate(_STRAIGHT), text)


def _quoted(key: str) -> str:
    return '"' + key.strip(" '‘’“”") + '"'
