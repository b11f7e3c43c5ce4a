"""Reading a sheet: its layout is flattened, each line is cut into phrases, and each phrase is a pair or a note."""

import re
from itertools import zip_longest
from typing import TypeVar

from overseer.engine.phrasing import as_text, listed, shortened
from overseer.engine.sheet.english import COMPANION, LINKING_WORDS, NOTHING, TITLE, YES_OR_NO, count_words
from overseer.engine.sheet.form import NAME, Form, Label, Takes
from overseer.engine.sheet.layout import flattened
from overseer.engine.sheet.naming import settle_name
from overseer.engine.sheet.notes import warn_of_mentions
from overseer.engine.sheet.pairs import REMARK, Head, Number, number_in, starts_with_digit, trimmed
from overseer.engine.sheet.phrases import NEARBY, Phrase, interrupts, phrases
from overseer.engine.sheet.sheet import NOTE, Sheet
from overseer.engine.words import MAX_NUMBER, fold
from overseer.refusal import Refusal

MAX_LENGTH = 20_000
MAX_ENTRIES = 200

V = TypeVar("V", int, str, bool)


def read_sheet(form: Form, text: str, fallback_name: str = "") -> Sheet:
    """What the text says. Whatever cannot be read is noted on the sheet, and the reading goes on."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That sheet has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. Shorten it.")
    sheet = _read(form, text, fallback_name)
    if not sheet.problems:
        # A character is stored as its printed sheet, so that must say the same.
        printed = sheet.printed(notes=False)
        lines = zip_longest(printed.split("\n"), _read(form, printed, "").printed().split("\n"), fillvalue="")
        if unsteady := next((line or again for line, again in lines if line != again), ""):
            sheet.problems.append(f"“{shortened(unsteady)}” can be read in two ways. Take out any stray marks.")
    return sheet


def _read(form: Form, text: str, fallback_name: str) -> Sheet:
    sheet = Sheet(form)
    reader = _Reader(sheet)
    for line in flattened(sheet, text):
        reader.read_line(line)
    for label, doubt in reader.described.items():
        (sheet.warnings if label.key in sheet.numbers else sheet.problems).append(doubt)
    settle_name(sheet, reader.opening_notes, fallback_name)
    warn_of_mentions(sheet, reader.doubted)
    if sum(map(len, sheet.lists.values())) > MAX_ENTRIES:
        raise Refusal(f"That sheet's lists are past the limit of {MAX_ENTRIES} entries. Shorten them.")
    sheet.warnings[:] = dict.fromkeys(sheet.warnings)
    return sheet


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.opening_notes: list[str] = []
        self.described: dict[Label, str] = {}  # As in "Speed: fast", which is harmless if a number is given too.
        self.doubted: set[str] = set()
        self.last_head: Head | None = None  # The pair just read, and its value.
        self.last_value = ""
        self.in_mid_sentence = False  # Whether the line above broke off in prose.

    @property
    def opening(self) -> bool:
        return not (self.sheet.numbers or self.sheet.lists or self.sheet.name)

    def read_line(self, line: str) -> None:
        if not line or line.startswith(NOTE) or (self.last_head and self.last_head.takes is not Takes.STAT):
            self.last_head = None
        wrapped, self.in_mid_sentence = self.in_mid_sentence, False
        if line.startswith(NOTE) or ((other := COMPANION.match(line)) and not self.sheet.form.find(other[1])):
            self._note(line.removeprefix(NOTE), opening=False)
            return
        unread, opening = 0, self.opening
        for phrase in phrases(self.sheet.form, line, opening=opening):
            if wrapped and not phrase.start and self._goes_on_with_prose(phrase):
                continue
            if self._take(phrase, line[max(unread, phrase.start - NEARBY) : phrase.start]):
                self._note(line[unread : phrase.start], opening=opening)
                unread, opening = phrase.end, self.opening
            elif phrase.text:
                self.last_head = None
        self.in_mid_sentence = _in_a_sentence(line[unread:][-NEARBY:])
        self._note(line[unread:], opening=opening)

    def _goes_on_with_prose(self, phrase: Phrase) -> bool:
        """Whether a line starts with a label only by the chance of wrapping: "for 3", or "armor off at night"."""
        head = phrase.head
        if not head or not head.labels or head.colon or not head.typed.islower():
            return False
        label, number = head.labels[0], number_in(phrase.value)
        if label.numeric:
            by_chance = head.little and number is not None and number.alone
        else:
            by_chance = _serves_without_colon(phrase.value, label) and not re.search(r"[\dA-Z]", phrase.value)
        if by_chance:
            self.sheet.warnings.append(
                f"“{shortened(phrase.text)}” seems to go on from the line above, so is only a note. "
                f"If it gives {label.title}, write “{label.title}:”."
            )
            self.doubted.add(label.key)
        return by_chance

    def _note(self, text: str, *, opening: bool) -> None:
        note = text.strip(" ,;|•·")
        if re.search(r"[^\W_]", note) and note != "and":
            self.sheet.notes.append(note)
            if opening:
                self.opening_notes.append(note)

    def _take(self, phrase: Phrase, before: str) -> bool:
        """Read the phrase if it is a pair, or more of the last one. `before` is the note that leads up to it."""
        if self.last_head and self._take_more(self.last_head, phrase):
            return True
        head = phrase.head
        if head is None or (_in_a_sentence(before) and not _stands_out(head)):
            return False
        if head.slip:
            return self._take_slip(phrase, head, head.slip)
        if head.label is None:
            return self._pass_over(phrase, head)
        self.last_head, self.last_value = head, phrase.value
        if head.label.numeric:
            return self._take_number(phrase, head, head.label, after_note=bool(count_words(before)))
        return self._take_words(phrase.value, head, head.label)

    def _take_more(self, last: Head, phrase: Phrase) -> bool:
        """A list's next entry, or a second number after a stat's first."""
        if last.takes is Takes.STAT and phrase.text.isdecimal() and (number := number_in(phrase.text)):
            self._set_number(last, number)
            return True
        head = phrase.head
        like_the_last = head and not head.label and not head.biographical and ":" in self.last_value  # "Stealth: 1"
        if last.takes is not Takes.LIST or (head and not like_the_last and interrupts(head, phrase.value, last)):
            return False
        self._add_entry(last, phrase.text)
        return True

    def _take_slip(self, phrase: Phrase, head: Head, meant: Label) -> bool:
        number = number_in(phrase.value)
        if not head.colon and not (number and number.alone):
            return False
        self.sheet.problems.append(f"“{head.typed}” is not a label. Did you mean {meant.title}?")
        self.last_head = None
        return True

    def _pass_over(self, phrase: Phrase, head: Head) -> bool:
        """A label of the player's own is a note, with a warning if it looks like a stat."""
        number = number_in(phrase.value)
        name_or_prose = not head.marked and (self.opening or head.typed.split()[-1] in LINKING_WORDS)
        # "Age 41" is plainly a note, but "History 1" at the end of a list of skills is not.
        in_a_list = self.last_head is not None and self.last_head.takes is Takes.LIST and not head.colon
        if number and number.alone and (in_a_list or not head.biographical) and not name_or_prose:
            self.sheet.warnings.append(f"“{head.typed}” is not one of this game's stats, so is only a note.")
        return False

    def _take_number(self, phrase: Phrase, head: Head, label: Label, *, after_note: bool) -> bool:
        number = number_in(phrase.value)
        if number is None:
            prose = head.little and not head.typed.isupper() and (after_note or count_words(phrase.value))
            return not prose and self._doubt(phrase, head, label)
        if not _gives_number(head, number, after_note=after_note):
            return False
        self._set_number(head, number)
        self._note(number.rest, opening=False)
        return True

    def _doubt(self, phrase: Phrase, head: Head, label: Label) -> bool:
        """Remark on a number's label that has no one number, and say whether that is the end of it."""
        doubt = f"“{shortened(phrase.text)}” does not give {label.title} as one whole number."
        garbled, blank = starts_with_digit(phrase.value), fold(phrase.value).strip("._") in NOTHING
        if not (garbled or head.marked):
            return False
        if blank or label.takes is Takes.TOTAL:
            self.sheet.warnings.append(doubt)
        elif garbled:
            self.sheet.problems.append(doubt)
        else:
            self.described[label] = doubt
        self.last_head = None
        return blank or (garbled and label.takes is not Takes.TOTAL)

    def _set_number(self, head: Head, number: Number) -> None:
        if len(head.labels) > 1:
            titles = listed((label.title for label in head.labels), "or")
            self.sheet.problems.append(f"“{head.typed}” could be {titles}. Spell it out.")
        elif abs(number.value) > MAX_NUMBER:
            self.sheet.problems.append(f"{head.labels[0].title} is past the limit of {MAX_NUMBER:,}.")
        else:
            self._set(self.sheet.numbers, head.labels[0], number.value)

    def _take_words(self, typed: str, head: Head, label: Label) -> bool:
        value = trimmed(typed)
        if not head.colon and not _serves_without_colon(value, label):
            return False
        if label.takes is Takes.LIST:
            self._add_entry(head, value)
        elif label.takes is Takes.FLAG:
            self._set_flag(label, fold(REMARK.sub("", value)) or ("" if head.colon else "yes"))
        elif value and (label is NAME or fold(value) not in NOTHING):
            self._set(self.sheet.texts, label, value)
        return True

    def _add_entry(self, head: Head, typed: str) -> None:
        entry = trimmed(re.sub(r" ?: ?(?=[+-]?\d)", " ", typed))
        if fold(entry) not in NOTHING:
            # "Weapon (DEX): Rapier 7" says something of the rapier, but "Items (2/3):" and "Item(s):" do not.
            remark = f" {head.remark}" if re.fullmatch(r"\D{4,}", head.remark) else ""
            self.sheet.lists.setdefault(head.labels[0].key, []).append(entry + remark)

    def _set_flag(self, label: Label, typed: str) -> None:
        if typed in YES_OR_NO:
            self._set(self.sheet.flags, label, YES_OR_NO[typed])
        elif typed not in NOTHING:
            self.sheet.problems.append(f"{label.title} must be yes or no, not “{shortened(typed)}”.")

    def _set(self, values: dict[str, V], label: Label, value: V) -> None:
        first, second = (shortened(as_text(each)) for each in (values.setdefault(label.key, value), value))
        if fold(first) != fold(second):
            self.sheet.problems.append(f"{label.title} is given twice, as {first} and as {second}. Keep one.")


def _in_a_sentence(before: str) -> bool:
    return count_words(re.split(r"[:|.!?]", before)[-1]) > 2


def _stands_out(head: Head) -> bool:
    """Whether a label is to be believed even in the middle of a sentence."""
    return head.marked or (head.takes is Takes.STAT and head.typed[0].isupper())


def _gives_number(head: Head, number: Number, *, after_note: bool) -> bool:
    if head.little and not (head.colon and head.typed.isupper()):
        return number.alone and (head.marked or not after_note or head.typed.istitle())
    return head.marked or number.alone


def _serves_without_colon(value: str, label: Label) -> bool:
    if label.takes is Takes.FLAG:
        return fold(value or "yes") in YES_OR_NO
    words = fold(REMARK.sub("", value) or value).split()
    return 0 < len(words) <= 5 and words[0] not in LINKING_WORDS and not TITLE.search(value)
