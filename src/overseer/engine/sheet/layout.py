"""Tables, parallel lists and values under their labels, rewritten as lines of `label: value`."""

import re
from collections.abc import Iterator

from overseer.engine.sheet.form import Form, Takes
from overseer.engine.sheet.pairs import REMARK, head_at
from overseer.engine.sheet.sheet import Sheet
from overseer.engine.words import shortened

_WORD = r"[^\W\d_]{1,20}"
_PARALLEL = [
    re.compile(
        rf"\b((?:{_WORD}(?: {_WORD})? ?{mark} ?){{1,11}}{_WORD}(?: {_WORD})?) ?{colon} ?"
        rf"(-?\d{{1,9}}(?: ?[/,] ?-?\d{{1,9}}){{{fewest},11}})"
    )
    for mark, colon, fewest in (("/", "[:=-]?", 0), (",", "[:=]", 1))
]
_CELLS = re.compile(r"[|\t,;/]")


def flattened(sheet: Sheet, lines: list[str]) -> Iterator[str]:
    rows = [line for line in lines if line.strip("|:+=_─- \t") or not line]
    rows.reverse()
    while rows:
        line = rows.pop()
        if columns := _header(sheet.form, line):
            line = _with_values(sheet, line, columns, rows)
        elif (head := head_at(sheet.form, line, 0)) and head.end == len(line):
            line = _with_lines_below(sheet.form, line, rows)
        else:
            line = _two_cells(sheet.form, line)
        line = " ".join(line.replace("\t", " ").split())
        for pattern in _PARALLEL:
            line = pattern.sub(lambda match: _parallel(sheet, match), line)
        if line:
            yield line


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _CELLS.split(REMARK.sub("", line).strip("| \t"))]


def _header(form: Form, line: str) -> list[str]:
    """The columns of a line that is mostly labels."""
    if any(letter.isdigit() for letter in line) or ":" in line.rstrip(":"):
        return []
    columns = _cells(line.rstrip(":"))
    if len(columns) == 1:
        words, columns = columns[0].split(), []
        while words:
            length = next((length for length in (3, 2) if form.find(" ".join(words[:length]))), 1)
            columns.append(" ".join(words[:length]))
            del words[:length]
    known = sum(any(label.numeric for label in form.find(column)) for column in columns)
    return columns if known >= max(2, len(columns) / 2) else []


def _with_values(sheet: Sheet, line: str, columns: list[str], rows: list[str]) -> str:
    while rows and not rows[-1]:
        rows.pop()
    if not rows or ":" in rows[-1] or not re.search(r"\d", rows[-1]):
        return line
    values = _cells(rows[-1])
    return _paired(sheet, columns, values if len(values) > 1 else values[0].split(), f"{line} / {rows.pop()}")


def _parallel(sheet: Sheet, match: re.Match[str]) -> str:
    labels = _cells(match[1])
    if not any(label.takes is Takes.STAT for typed in labels for label in sheet.form.find(typed)):
        return match[0]
    return _paired(sheet, labels, _cells(match[2]), match[0])


def _paired(sheet: Sheet, labels: list[str], values: list[str], typed: str) -> str:
    if len(labels) == len(values):
        return " | ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True) if label)
    sheet.problems.append(
        f"“{shortened(' '.join(typed.split()))}” has {len(labels)} labels but {len(values)} values. "
        "Give one value for each label."
    )
    return ""


def _with_lines_below(form: Form, line: str, rows: list[str]) -> str:
    """A label alone on its line takes the value below it or, for a list, the entries below it."""
    head = head_at(form, line, 0)
    assert head
    label = head.labels[0]
    entries: list[str] = []
    while rows and rows[-1] and label.takes is not Takes.FLAG and (label.takes is Takes.LIST or not entries):
        below = head_at(form, rows[-1], 0)
        labelled = below and (below.explicit or re.match(r"\d|$", rows[-1][below.end :]))
        if labelled or re.search(r":(?! ?\d)", rows[-1]) or (label.numeric and not re.match(r"[+-]?\d", rows[-1])):
            break
        entries.append(rows.pop().replace(":", " "))
    return f"{head.typed}: {', '.join(entries)}" if entries else line


def _two_cells(form: Form, line: str) -> str:
    """A row of a table that has labels down its side."""
    label, *rest = (cell.strip() for cell in re.split(r"[|\t]+", line.strip("| \t")))
    if rest and form.find(REMARK.sub("", label).rstrip(":")) and not head_at(form, rest[0], 0):
        return f"{label.rstrip(':')}: {' | '.join(rest)}"
    return line
