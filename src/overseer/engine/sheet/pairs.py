"""The two halves of a pair on a sheet: a label with its colon, and a number."""

import re
from typing import NamedTuple

from overseer.engine.sheet.english import BIOGRAPHY, LITTLE_WORDS
from overseer.engine.sheet.form import REMARK, Form, Label, Takes
from overseer.engine.sheet.slips import mistyped
from overseer.text.patterns import regex
from overseer.text.words import fold

_WORD = r"[^\W\d_](?:[^\W\d_]|['’](?=s\b)){0,30}+"
_ORNAMENTS = regex(r"[^\w(\[{]*+")
_WORDS = regex(rf"({_WORD})(?:\.?[ _-]({_WORD})(?:\.?[ _-]({_WORD}))?)?")
_LEADER = r"\"?(?: ?[.…_]{2,80}| ?…|[._])? ?"
_SYMBOL = "[>»›⟩~\u2190-\u21ff\u2500-\u2bff]"  # Arrows, stars and the like.
_COLON = rf"::?(?:-(?= ))?|=>?|->|→|[-–—]{{1,3}}(?= |$)|[–—]|{_SYMBOL}{{1,3}}"
_AFTER_LABEL = regex(rf"{_LEADER}(?:({REMARK.pattern}) ?(?={_COLON}|[+-]?\d))?({_COLON})? ?")

_LONGEST_VALUE = 100
_DIE_FIRST = regex(r"[dD]\d")
_DIGIT_FIRST = regex(r"[(\[\"]?[+−–-]?\.?\d")
_NUMBER = regex(
    r"[(\[\"]?([+−–-]?)(\d{1,3}(?:,\d{3})++(?!\d)|\d++)(?: ?/ ?\2(?!\d))?"
    rf"(?: ?(?:points?|pts?|cp|chips|lbs?|hp|xp)\b(?! ?[:=]| ?\d))?[)\]\"]?(?: ?(?:{REMARK.pattern}))*+",
    re.IGNORECASE,
)
MORE_OF_A_NUMBER = regex(r"[\w%]|[.,:]\d| ?(?:[-−–—+*x×/=>→]{1,3}|or|to|plus|minus)? ?\d", re.IGNORECASE)


class Head(NamedTuple):
    """The words that open a pair, which ends at `end` with any remark and colon.

    `labels` are those that the words could be. With none, `slip` is the one that was probably meant.
    """

    typed: str
    end: int
    labels: list[Label]
    colon: str = ""
    remark: str = ""
    slip: Label | None = None

    @property
    def label(self) -> Label | None:
        return self.labels[0] if self.labels else self.slip

    @property
    def takes(self) -> Takes | None:
        return self.label.takes if self.label else None

    @property
    def marked(self) -> bool:
        """Whether a colon or capitals set the words apart from prose."""
        return bool(self.colon) or self.typed.isupper()

    @property
    def is_a_stat(self) -> bool:
        return bool(self.label and self.label._is_a_stat)

    def is_given(self, value: str) -> bool:
        """Whether what follows is plainly a value: a number, or the stat's own dice or word."""
        return starts_with_digit(value) or bool(self.label and self.label._may_hold(value))

    @property
    def little(self) -> bool:
        return self.typed.casefold() in LITTLE_WORDS

    @property
    def biographical(self) -> bool:
        """Such as "Age" or "Hair Color:", but not the gear in "Hair pin 1"."""
        return not self.labels and fold(self.typed.split()[0] if self.colon else self.typed) in BIOGRAPHY


class Number(NamedTuple):
    """A whole number, and whatever follows it and its remarks."""

    value: int
    rest: str

    @property
    def alone(self) -> bool:
        return not re.search(r"\w", self.rest)


def head_at(form: Form, text: str, at: int = 0) -> Head | None:
    """The label that starts here: the game's, one of the player's own, or a slip."""
    ornaments = _ORNAMENTS.match(text, at)
    words = ornaments and _WORDS.match(text, ornaments.end())
    if not words:
        return None
    count = words.lastindex or 1
    if count > 1 and starts_with_dice(form, text, words.start(count)):
        count -= 1  # The "d" of "d6".
    whole = _head(form, text, words.start(), words.end(count))
    numbered = starts_with_digit(text, whole.end) or starts_with_dice(form, text, whole.end)
    if whole.labels:
        return whole
    if (whole.colon or numbered) and not whole.biographical:
        whole = whole._replace(slip=mistyped(form, whole.typed, numbered=numbered))
    if whole.slip or whole.colon == ":":
        return whole
    # With no colon, the words may hold the start of the value too: "Weapon Short sword".
    for last in range(count - 1, 0, -1):
        if any(not label.numeric for label in form.find(text[words.start() : words.end(last)])):
            return _head(form, text, words.start(), words.end(last))
    return whole if whole.colon or numbered else None


def _head(form: Form, text: str, start: int, end: int) -> Head:
    typed, after = text[start:end], _AFTER_LABEL.match(text, end)
    assert after
    labels = form.find(typed) or _cut_short(form, typed, text[after.end() : after.end() + _LONGEST_VALUE])
    if labels and labels[0].takes is Takes.STAT and text.startswith("-", end) and not after[2]:
        return Head(typed, end + 1, labels, "-")  # "STR-5" is no minus sign.
    return Head(typed, after.end(), labels, (after[2] or "")[:1], after[1] or "")


def _cut_short(form: Form, typed: str, value: str) -> list[Label]:
    """Such as "STR d8", where Strength holds dice."""
    begun = [label for label in form._holding(value) if fold(label.title).startswith(fold(typed))]
    return begun if len(begun) == 1 and len(typed) > 2 else []


def starts_with_dice(form: Form, text: str, at: int = 0) -> bool:
    """Only in a game that has stats of dice."""
    return bool(_DIE_FIRST.match(text, at) and form._holding(text[at : at + _LONGEST_VALUE]))


def starts_with_digit(text: str, at: int = 0) -> bool:
    return bool(_DIGIT_FIRST.match(text, at))


def number_in(value: str) -> Number | None:
    """The number that a value starts with, unless it is a part of dice, a decimal, a sum or a choice."""
    match = _NUMBER.match(value)
    if not match or MORE_OF_A_NUMBER.match(value, match.end()):
        return None
    size = int(match[2].replace(",", "").lstrip("0")[:18] or 0)
    return Number(size if match[1] in ("", "+") else -size, value[match.end() :])


def unquoted(value: str) -> str:
    quoted = re.fullmatch('["“]([^"“”]*)["”]', value)
    return quoted[1].strip() if quoted else value


def trimmed(value: str) -> str:
    """A value without the punctuation that only parts it from the next, and without enclosing quotes."""
    value = value.rstrip(" -–—/~").lstrip(" /")
    return unquoted(value.removesuffix(".").rstrip(" -–—/~") if value.count(".") == 1 else value)
