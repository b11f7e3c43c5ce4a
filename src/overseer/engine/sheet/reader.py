"""Reading a sheet line by line, telling its pairs from its prose."""

import re

from overseer.engine.sheet.form import NAME, Form, Label, Takes
from overseer.engine.sheet.layout import flattened
from overseer.engine.sheet.pairs import REMARK, Head, head_at, number_at, possible_heads
from overseer.engine.sheet.sheet import Sheet
from overseer.engine.words import fold, listed, shortened, unmarked
from overseer.refusal import Refusal

MAX_LENGTH = 20_000
MAX_NUMBER = 100_000
MAX_NAME = 60

_YES_OR_NO = {"yes": True, "y": True, "true": True, "": True, "no": False, "n": False, "false": False}
_NOTHING = {"", "-", "none", "n/a", "na", "no", "nothing"}
_BIOGRAPHY = {"age", "height", "weight", "born", "birthday", "dob", "year", "date", "posts", "id", "version", "page"}
_LITTLE_WORDS = {"for", "per", "in", "me", "re"}
_TITLE = re.compile(r"\b(?:sheet|stats|statistics|attributes|character|profile)\b", re.IGNORECASE)
_BETWEEN_PAIRS = re.compile(r"(?:[ ,;|/•·.&~]|[-–—] |and )*")
_CLAUSE_END = re.compile(r" ?(?:$|[,;|/•·.])")
_PIECE = re.compile(rf"{REMARK.pattern}|[^\W\d_]+|\d+|.")
_VALUE_FIRST = re.compile(r"\d{1,9} ([^\W\d_]+(?: [^\W\d_]+)?)")


def read_sheet(form: Form, text: str, fallback_name: str = "") -> Sheet:
    """What the text says. Whatever cannot be read is noted on the sheet, and the reading goes on."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That sheet has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. Shorten it.")
    reader = _Reader(Sheet(form))
    for line in flattened(reader.sheet, unmarked(text)):
        reader.read_line(_labels_first(form, line))
    return reader.finish(fallback_name)


def _labels_first(form: Form, line: str) -> str:
    """A line such as `5 STR, 3 DEX`, turned round."""
    clauses = [_VALUE_FIRST.fullmatch(clause.strip(" .")) for clause in re.split(r"[,;|/]|(?<=\w )(?=\d)", line)]
    if all(clause and any(label.numeric for label in form.find(clause[1])) for clause in clauses):
        return ", ".join(f"{clause[1]}: {clause[0].split()[0]}" for clause in clauses if clause)
    return line


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.form = sheet.form
        self.bare_name: str | None = None
        # Mentions of a label that were not read. They matter only if the label is given nowhere else.
        self.unread: dict[Label, tuple[list[str], str]] = {}

    def read_line(self, line: str) -> None:
        prose, in_prose, clause, at = "", False, 0, 0
        while at < len(line):
            lead = prose[clause:].strip()
            fresh = not in_prose and (not lead or lead.endswith((":", " -")))
            if end := self._pair(line, at, lead, fresh=fresh):
                self._note(prose, line[at:])
                prose, in_prose, clause = "", False, 0
                at = _end(_BETWEEN_PAIRS, line, end)
                continue
            piece = line[at : _end(_PIECE, line, at)]
            prose, at = prose + piece, at + len(piece)
            if piece in ",;|":
                in_prose = piece != "|" and (in_prose or len(lead.rpartition(":")[2].split()) > 2)
            if piece in ",;|" or len(lead) > 200:
                in_prose, clause = in_prose or len(lead) > 200, len(prose)
        self._note(prose, "")

    def finish(self, fallback_name: str) -> Sheet:
        sheet = self.sheet
        given = {*sheet.numbers, *sheet.texts, *sheet.lists, *sheet.flags}
        for label, (remarks, remark) in self.unread.items():
            if label.key not in given:
                remarks.append(remark)
        if not sheet.name and self.bare_name:
            sheet.notes.remove(self.bare_name)
        name = sheet.texts["name"] = sheet.name or (self.bare_name or "").strip("~=-*: ") or fallback_name
        if not name:
            sheet.problems.append("The sheet has no name. Add a line such as “Name: Ilse”.")
        elif len(name) > MAX_NAME or ":" in name or fold(name) in ("gm", "action"):
            sheet.problems.append(
                f"“{shortened(name)}” cannot be a name, since it must start a line of orders. A name has "
                f"no colon, is not GM or Action, and is within the limit of {MAX_NAME} characters."
            )
        return sheet

    def _note(self, prose: str, rest: str) -> None:
        note = prose.strip(" ,;|")
        if not any(letter.isalnum() for letter in note):
            return
        self.sheet.notes.append(note)
        first = self.bare_name is None and not _TITLE.search(note)
        if first:
            opens = len(self.sheet.numbers) <= bool(rest) and not self.sheet.lists
            wordy = len(note.split()) > 4 or re.search(r"[\d,]|:.|\.$", note)
            self.bare_name = note if opens and not wordy else ""

    def _pair(self, line: str, at: int, lead: str, *, fresh: bool) -> int:
        """Read the pair that starts here, if one does, and return where it ends.

        `lead` is the clause so far; `fresh` is whether a pair could be expected here.
        """
        if not line[at].isalpha():
            return 0
        head = head_at(self.form, line, at)
        if head and head.labels[0].numeric and (end := self._number(line, at, head, lead, fresh=fresh)):
            return end
        if head and not head.labels[0].numeric and (end := self._words(line, head, lead, fresh=fresh)):
            return end
        return self._stranger(line, at) if fresh or re.search(r"\d$", lead) else 0

    def _number(self, line: str, at: int, head: Head, lead: str, *, fresh: bool) -> int:
        label, number = head.labels[0], number_at(line, head.end)
        quoted = f"“{shortened(re.split('[;|]|, ', line[at : at + 80])[0])}”"
        marked = head.explicit or head.typed.isupper()
        if number is None:
            value = line[head.end : head.end + 80]
            if fresh and (head.explicit or re.match(r"[+−-]?\d", value)) and head.typed not in _LITTLE_WORDS:
                blank = fold(re.split("[,;|]", value)[0]) in _NOTHING
                remarks = self.sheet.warnings if blank or label.takes is Takes.TOTAL else self.sheet.problems
                self.unread[label] = remarks, f"{quoted} does not give {label.title} as one whole number."
            return 0
        closed = self._closes(line, number[1])
        # "Magic Defense: 4" is a label of the player's own, but "Vex PP 5 Def 3" opens with a name.
        after_name = self.bare_name is None and not self.sheet.name and closed and line[number[1] :].strip(" .")
        longer_label = bool(re.fullmatch(r"[^\d:]*[^\W\d]", lead)) and not after_name
        if (marked or closed) if fresh else (closed and (marked or after_name) and not longer_label):
            self._set_number(head, number[0])
            return number[1]
        if closed or (fresh and fold(head.typed) not in _LITTLE_WORDS):
            advice = f"{quoted} was taken as prose. If it gives {label.title}, put it on a line of its own."
            self.unread.setdefault(label, (self.sheet.warnings, advice))
        return 0

    def _closes(self, line: str, end: int) -> bool:
        """Whether a number ends its clause, or has only another pair after it."""
        if _CLAUSE_END.match(line, end):
            return True
        heads = possible_heads(self.form, line, _end(_BETWEEN_PAIRS, line, end))
        return any(head.explicit or (head.labels and line[head.end :][:1]) or self._caps(line, head) for head in heads)

    def _caps(self, line: str, head: Head) -> bool:
        return head.typed[0].isupper() and bool(number_at(line, head.end))

    def _set_number(self, head: Head, value: int) -> None:
        label = head.labels[0]
        if len(head.labels) > 1:
            titles = listed((label.title for label in head.labels), "or")
            self.sheet.problems.append(f"“{head.typed}” could be {titles}. Spell it out.")
        elif abs(value) > MAX_NUMBER:
            self.sheet.problems.append(f"{label.title} is past the limit of {MAX_NUMBER:,}.")
        elif self.sheet.numbers.setdefault(label.key, value) != value:
            self._twice(label, self.sheet.numbers[label.key], value)

    def _twice(self, label: Label, first: object, second: object) -> None:
        self.sheet.problems.append(f"{label.title} is given twice, as {first} and as {second}. Keep one.")

    def _words(self, line: str, head: Head, lead: str, *, fresh: bool) -> int:
        label = head.labels[0]
        if not fresh and not (head.explicit and re.search(r"[\d:]", lead)):
            if head.explicit and label.takes is Takes.LIST:
                advice = f"“{shortened(f'{lead} {head.typed}')}” was kept as a note, not read as {label.title}."
                self.unread.setdefault(label, (self.sheet.warnings, advice))
            return 0
        entries, end = self._entries(line, head.end, label)
        first = fold(entries[0]).rstrip(".") if entries else ""
        if not head.explicit and (len(first.split()) > 4 or (label.takes is Takes.FLAG and first not in _YES_OR_NO)):
            return 0
        if label.takes is Takes.FLAG:
            self._set_flag(label, first, blank=head.explicit)
        elif label.takes is Takes.LIST:
            kept = [entry.rstrip(".") for entry in entries if fold(entry).rstrip(".") not in _NOTHING]
            self.sheet.lists[label.key] = self.sheet.lists.get(label.key, []) + kept
        elif entries and (label is NAME or first not in _NOTHING):
            self._set_text(label, entries[0])
        return end

    def _set_text(self, label: Label, text: str) -> None:
        if fold(self.sheet.texts.setdefault(label.key, text)) != fold(text):
            self._twice(label, self.sheet.texts[label.key], text)

    def _set_flag(self, label: Label, typed: str, *, blank: bool) -> None:
        if typed not in _YES_OR_NO:
            self.sheet.problems.append(f"{label.title} must be yes or no, not “{shortened(typed)}”.")
        elif (typed or not blank) and self.sheet.flags.setdefault(label.key, _YES_OR_NO[typed]) != _YES_OR_NO[typed]:
            self._twice(label, "yes", "no")

    def _entries(self, line: str, at: int, label: Label) -> tuple[list[str], int]:
        """The entries of a value, which runs to the next label or the line's end."""
        entries: list[str] = []
        entry = ""
        while at < len(line) and not self._starts_pair(line, at, entry, label, first=not entries):
            piece = line[at : _end(_PIECE, line, at)]
            at += len(piece)
            if piece not in ",;|":
                entry += piece
            elif label.takes is Takes.LIST:
                entries, entry = [*entries, entry], ""
            else:
                break
        return [entry.strip(" /•·") for entry in [*entries, entry] if entry.strip(" /•·")], at

    def _starts_pair(self, line: str, at: int, entry: str, label: Label, *, first: bool) -> bool:
        if not line[at].isalpha() or (entry and not entry.endswith(" ")):
            return False
        heads, lead = possible_heads(self.form, line, at), entry.strip()
        between_entries = (not lead and not first) or bool(re.search(r"[\d)]b?$", lead[-2:]))
        if between_entries and any(line[head.end - 2 : head.end].strip().endswith(":") for head in heads):
            return True
        head = next((head for head in heads if head.labels), None)
        if head is None:
            return between_entries and any(self._mistyped(line, head) for head in heads if head.typed.isupper())
        if head.explicit:
            return bool(lead) or not first or line[head.end - 2 : head.end].strip().endswith(":")
        if not head.labels[0].numeric:
            return between_entries and self.form.spelled_out(head.typed) and head.labels[0] is not label
        # "Sword of Strength 4" is a weapon; "Sword 4 Strength 5" and "Vex STR 5" are two pairs.
        apart = between_entries or (
            bool(lead) and ((head.typed.isupper() and not lead.isupper()) or label.takes is not Takes.LIST)
        )
        return apart and bool(number_at(line, head.end))

    def _mistyped(self, line: str, head: Head) -> Label | None:
        numbered = bool(number_at(line, head.end))
        if head.labels or fold(head.typed) in _BIOGRAPHY or not (numbered or head.explicit):
            return None
        return self.form.mistyped(head.typed, numbered=numbered)

    def _stranger(self, line: str, at: int) -> int:
        """Remark on a label that is not the game's, if it was probably meant to be."""
        for head in possible_heads(self.form, line, at):
            number = number_at(line, head.end)
            if label := self._mistyped(line, head):
                if head.explicit or (number and self._closes(line, number[1])):
                    self.sheet.problems.append(f"“{head.typed}” is not a label. Did you mean {label.title}?")
                    return number[1] if number else head.end
            elif number and not head.labels and fold(head.typed) not in _BIOGRAPHY:
                if (head.explicit or head.typed.isupper()) and self._closes(line, number[1]):
                    self.sheet.warnings.append(f"“{head.typed}” is not one of this game's stats, so is only a note.")
                return 0
        return 0


def _end(pattern: re.Pattern[str], line: str, at: int) -> int:
    match = pattern.match(line, at)
    return match.end() if match else at
