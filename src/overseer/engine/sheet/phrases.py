"""Cutting a line into phrases, each of which is at most one pair.

Commas, semicolons and bars cut, except within a name such as "Vex, the Bold". Where only a space parts two pairs,
it depends on what came before.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from overseer.engine.sheet.english import EPITHET, YES_OR_NO
from overseer.engine.sheet.form import NAME, REMARK, Form, Takes
from overseer.engine.sheet.pairs import Head, head_at, number_in, starts_with_dice, starts_with_digit
from overseer.text.patterns import regex
from overseer.text.words import fold

NEARBY = 100  # Characters. No decision looks further, so a long line is read in linear time.
MOST_WORDS_IN_A_NAME = 4

_CUT = regex(rf"{REMARK.pattern}|([;|•·]|(?<!\d),|,(?!\d)|(?<=[\d)]) (?:and|&) )")
_WORD_START = regex(rf"{REMARK.pattern}|(?<![\w'’])(?<!\w-)([^\W\d_])")
_MORE_THAN_WORDS = regex(r"[\d:=)/–—-]")
_SOMETHING = regex(r"[\w)\]}]")
_SCORE_LAST = regex(r"(?:\db?|[)\]}])\W*$")


class Statement(NamedTuple):
    """`value` is the text after the head."""

    start: int
    end: int
    text: str
    head: Head | None
    value: str

    @property
    def is_one_number(self) -> bool:
        number = number_in(self.value)
        return number is not None and number.alone


def phrases(form: Form, line: str, *, opening: bool = False) -> Iterator[Statement]:
    """`opening` is whether the line may start with a bare name."""
    named = opening and _is_stat_line(line)
    listing: Head | None = None
    for start, clause in _clauses(form, line):
        at = 0
        while at < len(clause):
            head = head_at(form, clause, at)
            if listing and not (head and _closes_list(head, clause[head.end : head.end + NEARBY], listing)):
                end = _phrase_end(form, clause, listing._replace(end=at))
            else:
                listing = head if head and head.takes is Takes.LIST else None
                labelled = head and (head.label or (head.colon and not named))
                end = _phrase_end(form, clause, head if head and labelled else Head("", at, []), named=named)
            text = clause[at:end].strip()
            if head and head.end <= end:
                yield Statement(start + at, start + end, text, head, clause[head.end : end].strip())
            else:
                yield Statement(start + at, start + end, text, None, text)
            at, named = end, False


def _clauses(form: Form, line: str) -> Iterator[tuple[int, str]]:
    start = 0
    for cut in _CUT.finditer(line):
        head = cut[1] == "," and EPITHET.match(line, cut.end()) and head_at(form, line[start : start + NEARBY])
        if cut[1] and not (head and head.label is NAME):
            yield start, line[start : cut.start()]
            start = cut.end()
    yield start, line[start:]


def _closes_list(head: Head, value: str, listing: Head) -> bool:
    """An unknown label may be an entry and a label run together, as in "Flight, Fury Powers: Switch"."""
    return bool(head.label or head.biographical) and interrupts(head, value, listing)


def interrupts(head: Head, value: str, current: Head) -> bool:
    """Whether words that are met among the entries of `current` are a label, and not one more entry."""
    if head.label is None:
        return head.colon == ":" or head.biographical
    if head.slip:
        return head.marked or len(head.typed) > 4  # "Lock 2" is gear, and no slip for Luck.
    if head.colon:
        return True
    if head.label.numeric or head.label._may_hold(value):
        return head.is_given(value)
    if head.label.takes is Takes.FLAG:
        return fold(value or "yes") in YES_OR_NO
    return bool(value) and (not current.colon or bool(re.search(r"\d", value)))


def _is_stat_line(line: str) -> bool:
    """Whether "Vex Defense 4" would open with a name, and not be a label such as "Magic Defense"."""
    return bool(re.search(r"\d\D+\d|[A-Z]{2}:? ?\d", line[:NEARBY]))


def _phrase_end(form: Form, clause: str, current: Head, *, named: bool = False) -> int:
    """Where the next pair starts. Prose comes under a head with no words."""
    if (current.colon or not current.label) and not (form._worded or _MORE_THAN_WORDS.search(clause, current.end)):
        return len(clause)
    for word in _WORD_START.finditer(clause, current.end):
        lead = clause[max(current.end, word.start() - NEARBY) : word.start()].strip()
        has_begun = current.colon or _SOMETHING.search(lead)
        head = head_at(form, clause, word.start()) if word[1] and has_begun else None
        if head is None:
            continue
        value = clause[head.end : head.end + NEARBY]
        if current.label is None:
            cuts = _ends_prose(lead, head, value, labelled=named or bool(current.colon))
        elif current.label.numeric:
            cuts = _ends_number(lead, head, value)
        elif " " not in lead and starts_with_dice(form, lead) and starts_with_dice(form, value):
            cuts = True  # As in "Fighting d8 Notice d6".
        else:
            cuts = _ends_words(lead, head, value, current)
        if cuts:
            return word.start()
    return len(clause)


def _ends_number(lead: str, head: Head, value: str) -> bool:
    """As in "STR 5 DEX 3" or "STR 5 Honor 2", but not "for 3 years in 1990"."""
    number = number_in(lead)
    if number and number.alone:
        return bool(head.colon or (head.label and value) or (head.typed[0].isupper() and " " not in head.typed))
    return bool(head.label) and head.marked and bool(head.colon or starts_with_digit(value))


def _ends_words(lead: str, head: Head, value: str, current: Head) -> bool:
    """As in "Sword 4 Strength 5" or "Name: Vex Life 5", but not "Sword of Strength 4"."""
    if head.label and head.colon == ":":
        named_for_its_kind = head.labels == current.labels and lead[-1:].isalpha()  # "Armor: Leather Armor: 10"
        return bool(lead or head.labels) and not named_for_its_kind
    if not lead or not interrupts(head, value, current):
        return False
    if _SCORE_LAST.search(lead) or lead.endswith(("-", "–", "—", "/")):
        return True
    if head.label is None:
        return head.biographical and head.colon == ":"
    if head.colon == "=" or not (current.colon or head.label.numeric):
        return True
    if current.takes is Takes.LIST:
        return head.label.numeric and head.typed.isupper() and not lead.isupper()
    return head.marked or head.takes is Takes.STAT or (head.is_a_stat and head.is_given(value))


def _ends_prose(lead: str, head: Head, value: str, *, labelled: bool) -> bool:
    """As in "Stats: STR 5" or "Race: Elf STR 5", but not "Magic Defense 4" or "she once had Strength 18".

    `labelled` is whether the lead is a name, or the value of a label of the player's own.
    """
    if head.label is None or not (head.colon or head.is_given(value)):
        return False
    if not lead[-1:].isalpha():
        return True
    *others, last = lead.split()
    like_a_name = len(others) < MOST_WORDS_IN_A_NAME and (not others or last[0].isupper())
    return labelled and like_a_name and (head.marked or head.is_a_stat)
