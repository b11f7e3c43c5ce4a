"""A post's own lines, each as it was typed and as it reads, with how it is set off from the rest."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from overseer.referee.reading.quoting import SPEECH, outside_quotes, outside_speech, quoted_lines, several_line_asides
from overseer.referee.reading.roll_runs import DICE, FUDGE_FACES
from overseer.referee.reading.rolls import with_plain_rolls
from overseer.text.patterns import regex
from overseer.text.unmarking import unbulleted, without_markup
from overseer.text.words import FOR_THE_POSTER, fold, printable

BOLD, UNBOLD = "\ue000", "\ue001"
_MARKS = regex(f"[{BOLD}{UNBOLD}{SPEECH}]")

_TAG = regex(
    r"\[(?P<end>/?)(?P<name>[a-z]{1,12})(?:[= ](?P<title>[^\[\]\n]{0,200}))?\]"
    r"|<(?P<html_end>/?)(?P<html_name>[a-z]{1,12})(?P<attributes> [^<>\n]{0,200})?>",
    re.IGNORECASE,
)
_SPANS = {
    **dict.fromkeys(("s", "strike", "del", "strikethrough"), "struck"),
    **dict.fromkeys(("b", "strong", "u"), "bold"),
    **dict.fromkeys(("spoiler", "ispoiler", "sblock", "hider", "hide", "details", "fieldset", "code"), "boxed"),
    "blockquote": "boxed",  # SMF's roller. The HTML tag of that name is a quote, and is gone by now.
}
_END_OF_A_STRIKING = regex(r"[\[<]/(?:s|strike|strikethrough|del|span)[\]>]", re.IGNORECASE)
_MARKDOWN_BOLD = regex(r"(\*\*|__|\|\||`)(?=[^\s_])(.{1,300}?)(?<=\S)\1")
_STRUCK_LETTERS = regex("(?:.[\u0335\u0336])+")
_ASIDE = regex(r"\(\(.{0,500}?\)\)|\(ooc\b[^)]*\)?|^ooc\b.*", re.IGNORECASE)
_HAS_DICE = regex(DICE, re.IGNORECASE)
_REST_OF_A_ROLL = regex(
    r"(?:[-+−=:,.()\[\]{}⇒→0-9 ]|(?<=[0-9])!|total|results?|rolls?|d[0-9]+(?= results?))+", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    """One line of a post.

    plain: without markup or what is struck out.
    marked: the same with a mark for each speech in place of it, and marks where bold type starts and ends.
    listed: whether it has a bullet, or stands in a spoiler or a like box.
    aside: whether it is part of an aside of several lines.
    follows_on: whether there is no blank line above it.
    quoted: whether it looks like a quote, and may not be one.
    in_doubt: whether it is unclear whose line it is.
    """

    typed: str
    plain: str
    marked: str
    listed: bool = False
    aside: bool = False
    follows_on: bool = True
    quoted: bool = False
    in_doubt: bool = False

    @property
    def words(self) -> str:
        """What could be a tidy order: no speech, and no aside."""
        return "" if self.aside or self.quoted else _ASIDE.sub(" ", _MARKS.sub(_space_for_speech, self.marked)).strip()

    @property
    def asides(self) -> "Line":
        """The line without its `words`."""
        return replace(self, typed="", marked=" ".join(_ASIDE.findall(_MARKS.sub(_space_for_speech, self.marked))))

    def after_its_prefix(self) -> "Line":
        """An "Action:" stays, since it is the label of a form's field."""
        prefix, _, rest = self.marked.partition(":")
        return replace(
            self, marked=self.marked if fold(_MARKS.sub("", prefix)) in FOR_THE_POSTER else rest, listed=True
        )


def lines_of(text: str, names: Collection[str], things: Collection[str]) -> list[Line]:
    """`names` may start with what looks like a bullet or hold quotation marks, and `things` may be put in them."""
    lines = list(_unmarked(outside_quotes(_MARKS.sub("", printable(text)))))
    quoted = quoted_lines([line.plain for line in lines])
    for at in _quoted_at_the_end(lines, quoted):
        quoted.remove(at)
        # No site quotes with ">>" or ">word", so those are bullets, unless a speaker's name follows.
        lines[at] = replace(
            lines[at], quoted=lines[at].plain.startswith(("> ", ">>>")) or _has_a_name(lines[at], names)
        )
    lines = [Line("", "", "") if at in quoted else line for at, line in enumerate(lines)]
    unspoken = outside_speech([line.marked for line in lines], names, things)
    asides = several_line_asides([line.plain for line in lines])
    starts = tuple(map(fold, names))
    kept: list[Line] = []
    for at, (line, marked) in enumerate(zip(lines, unspoken, strict=True)):
        if not line.typed:
            continue
        follows_on = bool(at and lines[at - 1].typed)
        line = replace(line, marked=with_plain_rolls(marked), aside=at in asides, follows_on=follows_on)
        is_a_throw = re.fullmatch(rf"(?=.*[+0]){FUDGE_FACES}[^a-z]*", line.plain[:200])
        line = line if is_a_throw or fold(line.plain).startswith(starts) else _unbulleted(line)
        if kept and _HAS_DICE.search(kept[-1].plain[-200:]) and _REST_OF_A_ROLL.fullmatch(line.plain):
            above = kept.pop()
            line = replace(above, plain=f"{above.plain} {line.plain}", marked=f"{above.marked} {line.marked}")
        kept.append(line)
    return kept


def _quoted_at_the_end(lines: Sequence[Line], quoted: Collection[int]) -> list[int]:
    """A quote comes before its answer. So a few lines after ">" that end a post may only be set apart by it."""
    worded = [at for at, line in enumerate(lines) if line.plain]
    last = list(takewhile(quoted.__contains__, reversed(worded)))
    is_set_apart = len(last) < min(len(worded), 6) and all(lines[at].plain.startswith(">") for at in last)
    return last if is_set_apart else []


def _has_a_name(line: Line, names: Collection[str]) -> bool:
    return fold(line.plain.lstrip("> ")).startswith(tuple(f"{fold(name)}:" for name in names))


def _unmarked(text: str) -> Iterator[Line]:
    spans, ends_a_striking = _Spans(), _END_OF_A_STRIKING.search(text)
    for typed in text.split("\n"):
        if not ends_a_striking:
            spans.open["struck"] = 0  # A tag that is never closed strikes out only its own line.
        boxed = bool(spans.open["boxed"])
        parts = without_markup(spans.marked(_STRUCK_LETTERS.sub("", typed))).split("\n")
        for marked in parts:
            plain = _MARKS.sub("", marked).strip()
            yield Line(plain if parts[1:] else typed.strip(), plain, marked.strip(), boxed or spans.has_boxed)


def _unbulleted(line: Line) -> Line:
    (plain,) = unbulleted(line.plain)
    bullet = line.plain.removesuffix(plain).strip()
    marked = line.marked.replace(bullet, "", 1).strip()
    return replace(line, plain=plain, marked=marked, listed=line.listed or bool(bullet))


def _space_for_speech(mark: re.Match[str]) -> str:
    return " " if mark[0] == SPEECH else ""


class _Spans:
    """Follows the tags that strike out, embolden or box up text, which may stay open over several lines."""

    def __init__(self) -> None:
        self.open: Counter[str] = Counter()
        self.has_boxed = False
        self._styled: list[str] = []

    def marked(self, line: str) -> str:
        """The line with marks for its bold type, and without what is struck out. A box's title heads it."""
        self.has_boxed = line.startswith("```")
        if self.has_boxed and line.count("```") == 1:
            self.open["boxed"] = int(not self.open["boxed"])
        pieces, at = [BOLD] if self.open["bold"] else [], 0
        for tag in _TAG.finditer(line):
            pieces.append("" if self.open["struck"] else line[at : tag.start()])
            pieces.append(self._follow(tag))
            at = tag.end()
        pieces.append("" if self.open["struck"] else line[at:])
        return _MARKDOWN_BOLD.sub(rf"{BOLD}\2{UNBOLD}", "".join(pieces))

    def _follow(self, tag: re.Match[str]) -> str:
        name, ends = (tag["name"] or tag["html_name"]).lower(), bool(tag["end"] or tag["html_end"])
        span = _SPANS.get(name)
        if name == "span" and not ends:
            self._styled.append(span := "struck" if "line-through" in tag[0] else "")
        elif name == "span":
            span = self._styled.pop() if self._styled else ""
        if not span:
            return "" if self.open["struck"] else tag[0]
        self.open[span] = max(self.open[span] + (-1 if ends else 1), 0)
        if span == "bold":
            return BOLD if self.open[span] else UNBOLD
        if span == "boxed":
            self.has_boxed = True
            title = (tag["title"] or "").strip("\"' ")
            return f"{title}:\n" if title and name != "code" and not self.open["struck"] else ""
        return ""
