"""The parser of the form that Overseer prints. It guesses nothing.

    Name: Ilse
    Strength: 2
    Weapon: Rapier 7 (DEX, light), Dirk 2
    HP: 40/60
    NPC: yes

    Note: raised by wolves

Each line is blank, a note, or a label's exact title with its value. Only a list's label may add to an earlier line.
"""

from typing import TypeVar

from overseer.engine.sheet.form import NOTE, REMARK, Form, Label, Takes
from overseer.engine.sheet.sheet import Sheet
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import as_text, shortened
from overseer.text.words import FOR_THE_GM, FOR_THE_POSTER, MAX_NUMBER, fold

MAX_ENTRIES = 200
MAX_NAME = 60

_NUMBER = regex(r"(?:(?P<left>-?\d{1,18})/)?(?P<whole>-?\d{1,18})")
_ENTRY = regex(rf"((?:{REMARK.pattern}|(?!, ).)+)(?:, |$)")
_FLAGS = {"yes": True, "no": False}

V = TypeVar("V", int, str, bool)


def parse(form: Form, text: str) -> Sheet:
    """A line that is not in the printed form is a problem on the sheet, and the reading goes on."""
    sheet = Sheet(form)
    for line in filter(None, text.split("\n")):
        if line.startswith(NOTE):
            sheet.notes.append(line.removeprefix(NOTE).strip())
        elif label := label_of(form, line):
            _read_value(sheet, label, line.removeprefix(f"{label.title}: "))
        else:
            sheet.problems.append(f"“{shortened(line)}” is not a label with its value.")
    if sum(map(len, sheet.lists.values())) > MAX_ENTRIES:
        raise Refusal(f"That sheet's lists are past the limit of {MAX_ENTRIES} entries. Shorten them.")
    _check_name(sheet)
    return sheet


def label_of(form: Form, line: str) -> Label | None:
    """The label that a printed line starts with."""
    return next((label for label in form.labels if line.startswith(f"{label.title}: ")), None)


def _read_value(sheet: Sheet, label: Label, value: str) -> None:
    if label.numeric:
        _read_number(sheet, label, value)
    elif label.takes is Takes.LIST:
        sheet.lists.setdefault(label.key, []).extend(_ENTRY.findall(value))
    elif label.takes is Takes.TEXT:
        _keep(sheet, sheet.texts, label, value)
    elif value in _FLAGS:
        _keep(sheet, sheet.flags, label, _FLAGS[value])
    else:
        sheet.problems.append(f"{label.title} must be yes or no, not “{shortened(value)}”.")


def _read_number(sheet: Sheet, label: Label, value: str) -> None:
    number = _NUMBER.fullmatch(value)
    if not number or (number["left"] and not label.pool):
        sheet.problems.append(f"{label.title} must be one whole number, not “{shortened(value)}”.")
        return
    whole, left = int(number["whole"]), int(number["left"] or number["whole"])
    if max(abs(whole), abs(left)) > MAX_NUMBER:
        sheet.problems.append(f"{label.title} is past the limit of {MAX_NUMBER:,}.")
    elif left > whole:
        sheet.problems.append(f"{label.title} is {value}, which is more than full. Give what is left first.")
    else:
        _keep(sheet, sheet.numbers, label, whole)
        if left < whole:
            _keep(sheet, sheet.condition, label, left)


def _keep(sheet: Sheet, values: dict[str, V], label: Label, value: V) -> None:
    first, second = as_text(values.setdefault(label.key, value)), as_text(value)
    if fold(first) != fold(second):
        sheet.problems.append(
            f"{label.title} is given twice, as {shortened(first)} and as {shortened(second)}. Keep one."
        )


def _check_name(sheet: Sheet) -> None:
    if not sheet.name:
        sheet.problems.append("The sheet has no name. Add a line such as “Name: Ilse”.")
    elif len(sheet.name) > MAX_NAME or ":" in sheet.name or fold(sheet.name) in FOR_THE_GM + FOR_THE_POSTER:
        sheet.problems.append(
            f"“{shortened(sheet.name)}” cannot be a name, since it must start a line of orders. A name has "
            f"no colon, is not GM, Game Master or Action, and is within the limit of {MAX_NAME} characters."
        )
