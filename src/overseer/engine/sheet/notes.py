"""A second look at what was kept as notes. Whatever may have been meant to count must not pass in silence."""

import re
from collections.abc import Iterator

from overseer.engine.catalogue import Catalogue
from overseer.engine.sheet.english import COMPANIONS, KIT, LINKING_WORDS, LITTLE_WORDS, NOT_NOW, NOTHING, words_of
from overseer.engine.sheet.form import REMARK, Form, Label, Takes
from overseer.engine.sheet.pairs import Head, head_at, number_in, starts_with_digit
from overseer.engine.sheet.phrases import NEARBY
from overseer.engine.sheet.sheet import Sheet
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.unmarking import unadorned
from overseer.text.words import fold

_WORD_START = regex(r"\b[^\W\d_]")
_IN_WORDS = regex(
    r"\b(?:(?:is|of|at) (?=\d)|(?:is )?(?=(?:one|two|three|four|five|six|seven|eight|nine|ten)\b))", re.IGNORECASE
)
_VALUE_FIRST = regex(r"(?<![\w.])\d++ ?(?:(?:points? |pts? )?(?:in|into) )?([^\W\d_]++)( [^\W\d_]++)?")
_THING_WITH_A_SCORE = regex(
    r"(?:[^\W\d_][^\W\d]*+[:'’-]? ?){1,7}(?<= )[(\[+-]? ?\d{1,3}(?: ?\+ ?\d{1,3}\w*)?[)\]]?(?: ?\(.*\))?"
)
_BETWEEN_THINGS = regex(r"[:,;|/&+.=•·]| [-–—] |\band\b|\bx?\d+x?\b")


def warn_of_mentions(sheet: Sheet) -> None:
    """Of each note that seems to give a label which the sheet lacks. A total counts only on an NPC's sheet."""
    given = {*sheet.numbers, *sheet.lists, *sheet.flags, *sheet.texts}
    for note in _unremarked(sheet):
        lacking = (label for label in _mentioned(sheet.form, note) if label.key not in given)
        if titles := [label.title for label in lacking if sheet.npc or label.takes is not Takes.TOTAL]:
            sheet.warnings.append(
                f"“{shortened(note)}” is only a note. "
                f"If it gives {listed(dict.fromkeys(titles))}, put that on a line of its own."
            )


def warn_of_strays(sheet: Sheet, catalogue: Catalogue) -> None:
    """Of each note that lists gear, or names something in the catalogue that the sheet does not list."""
    lists = [label for label in sheet.form.labels if label.takes is Takes.LIST]
    unlisted = _unlisted(sheet, catalogue)
    for note in _unremarked(sheet) if lists else ():
        head = head_at(sheet.form, note)
        if head and (head.biographical or words_of(head.typed) & (COMPANIONS | NOT_NOW)):
            continue
        things = _things_in(note, labelled=bool(head and head.colon))
        strays = dict(unlisted[thing] for thing in things if thing in unlisted)
        if strays or _is_like_gear(sheet.form, note):
            places = [label for label in lists if label.section in strays.values()] or lists
            sheet.warnings.append(
                f"“{shortened(note)}” is only a note. To use {shortened(listed(strays), 200) if strays else 'it'}, "
                f"put it under {listed((label.title for label in places), 'or')}."
            )


def _things_in(note: str, *, labelled: bool) -> Iterator[str]:
    """What could be an entry's name. In prose, one word such as "fury" is likelier just a word."""
    for clause in _BETWEEN_THINGS.split(REMARK.sub("", note)):
        words = fold(unadorned(clause)).split()
        yield " ".join(words)
        for length in (3, 2, 1) if labelled else (3, 2):
            yield from (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))


def _unlisted(sheet: Sheet, catalogue: Catalogue) -> dict[str, tuple[str, str]]:
    """The name and section of each entry that the sheet lacks, by its folded name."""
    on_the_sheet = fold(" ".join(entry for entries in sheet.lists.values() for entry in entries))
    return {
        name: (entry["name"], section)
        for section, entries in catalogue.sections.items()
        for name, entry in entries.items()
        if name not in NOTHING and name not in on_the_sheet
    }


def _unremarked(sheet: Sheet) -> list[str]:
    """The notes of which no warning yet says that they are only notes."""
    remarked = {warning.partition("” ")[0] for warning in sheet.warnings if "only a note" in warning}
    return [note for note in dict.fromkeys(sheet.notes) if f"“{shortened(note)}" not in remarked]


def _is_like_gear(form: Form, note: str) -> bool:
    """`Equipment: a sword`, `Favorite: Sabre 8` or `Sabre 7+2b`. `Honor: 4` has had its warning already."""
    head = head_at(form, note)
    if head and number_in(note[head.end :]):
        return False
    if head and head.colon and fold(note[head.end :]) not in NOTHING:
        words = words_of(head.typed)
        if words & KIT or any(label.takes is Takes.LIST for word in words for label in form.find(word)):
            return True
    return bool(_THING_WITH_A_SCORE.fullmatch(note))


def _mentioned(form: Form, note: str) -> Iterator[Label]:
    text, at = _IN_WORDS.sub("0 ", note), 0
    if not (form._worded or re.search(r"[\d:]|NPC", text)):
        return
    while word := _WORD_START.search(text, at):
        head = head_at(form, text, word.start())
        at = head.end if head and head.labels else word.end()
        before = text[max(0, word.start() - NEARBY) : word.start()]
        if head and head.labels and _seems_given(head, before, text[at : at + NEARBY]):
            yield head.labels[0]
    for word, next_word in _VALUE_FIRST.findall(note):
        if word not in LITTLE_WORDS:
            labels = form.find(word + next_word) or form.find(word)
            yield from (label for label in labels[:1] if label.numeric or label.takes is Takes.LIST)


def _seems_given(head: Head, before: str, value: str) -> bool:
    takes = head.labels[0].takes
    if head.little and not head.marked:
        number = number_in(value)
        return head.typed == "for" and number is not None and number.alone and value[0] != "0"
    if takes is Takes.TEXT:
        return head.labels[0]._may_hold(value)
    if takes is Takes.FLAG:
        return head.marked
    if takes is Takes.LIST and head.colon == ":":
        return fold(value) not in NOTHING
    # Other labels are often everyday words: "born in Fort 9", "he will 1 day".
    in_prose = not head.marked and (value.startswith("0 ") or bool(LINKING_WORDS.intersection(before.split()[-1:])))
    runs_on = head.typed.islower() and bool(re.match(r"\d+ [a-z]", value))
    return starts_with_digit(value) and (takes is Takes.STAT or not (in_prose or runs_on))
