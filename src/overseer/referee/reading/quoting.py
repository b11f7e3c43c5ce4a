"""The parts of a post that are never orders: quoted posts, speech, and asides of several lines."""

import re
from collections.abc import Collection, Sequence

from overseer.referee.reading.roll_runs import NAMED_DIE
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.words import fold

SPEECH = "\ue002"
"""Stands where a speech was."""

_QUOTE_TAG = regex(r"(\[/?quote(?:[= ][^\]\n]{0,200})?\]|</?blockquote[^>\n]{0,200}>)", re.IGNORECASE)
_FROM_A_ROLLER = regex(
    r"\[quote=\W{0,2}(?:dice|die|roller|discobot)\b[^\]\n]{0,40}\]((?:(?!\[/?quote).){1,300})\[/quote\]",
    re.IGNORECASE | re.DOTALL,
)
# A face such as >_< starts no quote, and nor do >> arrows << or the die that Discourse rolls.
_NO_QUOTE = r"[_.:;=wW/]{1,3}[<>()]|<|>.*<<$|[ \t]*(?::game_die:|🎲)"
_MARKDOWN_QUOTE = regex(rf"^[ \t]*>>> (?s:.*)|^(?:.{{1,120}} wrote:\n+)?[-*• \t]*>(?!{_NO_QUOTE}).*$", re.MULTILINE)
_XENFORO_QUOTE = regex(r"^.{1,60} said:\n(?:(?!.{1,60} said:\n).*\n){0,100}?Click to expand(?:\.\.\.|…)$", re.MULTILINE)
_MARKS = '"“”„«»「」'
_IN_MARKS = rf"(?<![0-9])[{_MARKS}][^{_MARKS}]*[{_MARKS}]?"
_IN_SINGLE_MARKS = r"(?<!\w)['‘](?=[\w\ue000]).{0,500}?['’](?!\w)"
_ASIDES = {"((": "))", "[[": "]]", "[ooc]": "[/ooc]", "(ooc": ")", "[ooc:": "]"}
_ASIDE_OPENING = regex("|".join(map(re.escape, _ASIDES)))

COPIED_QUOTE = regex(r".{1,60} wrote:|.{0,40}\d.{0,20}, .{1,40} said:|(?:Originally Posted by|Quote from:) .{1,90}")
"""What a quote's heading becomes when a page is copied. Nothing then shows where the quote ends."""


def outside_quotes(text: str) -> str:
    """The text without what stands in quote tags."""
    kept, depth = [], 0
    for at, piece in enumerate(_QUOTE_TAG.split(_FROM_A_ROLLER.sub(r"\n\1\n", text))):
        if at % 2:
            depth += -1 if piece[1] == "/" else 1
        elif not depth:
            kept.append(piece)
        if depth < 0:
            break
    if depth:
        raise Refusal("The post's [quote] and [/quote] tags do not pair up, so it is not clear what is quoted.")
    return "\n".join(kept)


def quoted_lines(lines: Sequence[str]) -> set[int]:
    """The lines that Markdown or a copied XenForo page shows to be quoted."""
    text, quoted = "\n".join(lines), set[int]()
    for pattern in (_XENFORO_QUOTE, _MARKDOWN_QUOTE):
        line = at = 0
        for quote in pattern.finditer(text):
            line, at = line + text.count("\n", at, quote.start()), quote.start()
            quoted.update(range(line, line + quote[0].count("\n") + 1))
    return quoted


def outside_speech(lines: Sequence[str], names: Collection[str], things: Collection[str]) -> list[str]:
    """Each line without its speech. Marks that are part of a fighter's name, or go round a thing's, are not speech."""
    quoted_names = [
        re.sub(f"[{_MARKS}]", f"[{_MARKS}]", re.escape(name)) for name in names if re.search(f"[{_MARKS}'‘]", name)
    ]
    speech = re.compile(f"({'|'.join([*quoted_names, NAMED_DIE])})|{_IN_MARKS}|{_IN_SINGLE_MARKS}", re.IGNORECASE)
    spanned, folded = _within_one_speech(lines), set(map(fold, things))

    def unspoken(match: re.Match[str]) -> str:
        inside = match[0][1:-1]
        return match[1] or (inside if fold(inside) in folded else SPEECH)

    return ["" if at in spanned else speech.sub(unspoken, line) for at, line in enumerate(lines)]


def _within_one_speech(lines: Sequence[str]) -> set[int]:
    """The lines after one that opens a speech, up to the one that closes it."""
    spanned: set[int] = set()
    opened = None
    for at, line in enumerate(lines):
        marks = list(re.finditer(f"(?<!\\d)[{_MARKS}]", line))
        if len(marks) % 2 == 0:
            continue
        if opened is not None and line[: marks[0].start()][-1:].strip():
            spanned.update(range(opened + 1, at + 1))
            opened = None
        elif not line[: marks[-1].start()][-1:].strip("\ue000 "):
            opened = at
    return spanned


def several_line_asides(lines: Sequence[str]) -> set[int]:
    """The lines of each aside that has words on more than one. An aside that is never closed ends with its line."""
    spanned: set[int] = set()
    opened, closing = 0, ""
    for at, line in enumerate(map(str.lower, lines)):
        if closing and _closes(line, closing):
            worded = [each for each in lines[opened : at + 1] if re.search(r"\w", re.sub(r"(?i)\booc\b", "", each))]
            spanned.update(range(opened, at + 1) if worded[1:] else ())
            closing = ""
        elif openings := list(_ASIDE_OPENING.finditer(line)):
            last = openings[-1]
            if not _closes(line[last.end() :], _ASIDES[last[0]]):
                opened, closing = at, _ASIDES[last[0]]
    return spanned


def _closes(text: str, closing: str) -> bool:
    """A single round bracket may only close a remark within the aside."""
    return text.count(")") > text.count("(") if closing == ")" else closing in text
