"""Short ways of writing several pairs, or one label, within a line: `PP/DEF: 7/6`, `5 STR`, `Strength/STR: 6`."""

import re

from overseer.engine.sheet.draft import Draft
from overseer.engine.sheet.form import NAME, Form, Takes
from overseer.engine.sheet.pairs import head_at
from overseer.text.patterns import regex
from overseer.text.phrasing import counted, shortened

_DIGIT = regex(r"\d")
LABEL = r"[^\W\d_]{1,20}+\.?(?: (?!and\b)[^\W\d_]{1,20}+)?"


def _parallel(between: str, colon: str, fewest: int) -> re.Pattern[str]:
    """Labels, perhaps in brackets, then at least `fewest` values."""
    labels = rf"(?:\((?=[^()\d]{{1,200}}\)))?\b((?:{LABEL} ?{between} ?){{1,11}}{LABEL})\)?"
    return re.compile(rf"{labels} ?{colon} ?([+-]?\d++(?: ?[/,|] ?[+-]?\d++){{{fewest - 1},11}})")


_PARALLEL = [_parallel("/", "[:=]", 1), _parallel("/", "[-–—]?", 2), _parallel("[,|]", "[:=]", 2)]
_PARALLEL_BY_HYPHENS = regex(r"\b(?:[A-Z]{2,4}-){2,11}[A-Z]{2,4}:? \d++(?:-\d++){2,11}")
_SHARED_ENDING = regex(rf"\b([^\W\d_]{{1,20}}+)(?: ?[/&] ?| and )([^\W\d_]{{1,20}}+) ({LABEL})")
_TWO_LABELS = regex(rf"\b({LABEL})(?: ?[/\\] ?| [-–—|] |, | or | )({LABEL})(?= ?[:=]| [-–—|] | \d)")
_VALUE_FIRST = regex(rf"(?<!\d)(\d++) ({LABEL})(?: ?[,;|/.] ?(?:and )?| and | |$)")


def with_plain_labels(form: Form, row: str) -> str:
    return _said_once(form, _unbracketed(form, row))


def spelled_out(draft: Draft, line: str) -> str:
    """The line with each label before its own value."""
    return _labels_first(draft.form, _parallel_lists(draft, line)) if _DIGIT.search(line) else line


def spaced(line: str) -> str:
    return " ".join(line.split())


def _unbracketed(form: Form, row: str) -> str:
    """`[STR] 5` or `[STR 5] [DEX 3]`."""
    head = head_at(form, row, 1) if row.startswith("[") else None
    return spaced(row.replace("[", " ").replace("]", " ")) if head and head.labels else row


def _said_once(form: Form, row: str) -> str:
    """`Strength/STR: 6`, `STR - Strength: 6`, `Name/Alias: Ketta` or `Current/Max HP: 40/60`."""

    def of_two_starts(match: re.Match[str]) -> str:
        first, second = f"{match[1]} {match[3]}", f"{match[2]} {match[3]}"
        return second if form.find(first) and form.find(first) == form.find(second) else match[0]

    def of_two_names(match: re.Match[str]) -> str:
        first, second = form.find(match[1]), form.find(match[2])
        if first == [NAME] and "/" in match[0] and not second:
            return match[1]
        is_one_label = form.find(match[0]) or len(first) != 1
        return match[1] if first == second and not is_one_label and first[0].takes is not Takes.TEXT else match[0]

    return _TWO_LABELS.sub(of_two_names, _SHARED_ENDING.sub(of_two_starts, row))


def _parallel_lists(draft: Draft, line: str) -> str:
    """`PP/DEF/CD: 7/7/6` or `Saves (Fort/Ref/Will): +3/+2/+1`."""

    def rewritten(match: re.Match[str]) -> str:
        labels, values = (list(map(str.strip, re.split("[/,|]", half))) for half in match.groups())
        heading = ""
        if " " in labels[0] and not draft.form.find(labels[0]) and draft.form.find(labels[0].split()[1]):
            heading, labels[0] = labels[0].split()
        known = [found[0] for found in map(draft.form.find, labels) if found]
        are_labels = len(known) > len(labels) / 2 or any(label.takes is Takes.STAT for label in known)
        if not are_labels:
            return match[0]
        pairs = paired(draft, labels, values, match[0])
        return f"{heading} | {pairs}".lstrip() if heading or match[0].startswith("(") else pairs

    line = _PARALLEL_BY_HYPHENS.sub(lambda lists: lists[0].replace("-", "/"), line)
    for pattern in _PARALLEL:
        line = pattern.sub(rewritten, line)
    return line


def paired(draft: Draft, labels: list[str], values: list[str], typed: str) -> str:
    if len(labels) == len(values):
        return " | ".join(f"{label}: {value}" if label else value for label, value in zip(labels, values, strict=True))
    draft.problems.append(
        f"“{shortened(spaced(typed))}” has {len(labels)} labels but {counted(len(values), 'value')}. "
        "Give one value for each label."
    )
    return ""


def _labels_first(form: Form, line: str) -> str:
    """`5 STR, 3 DEX`, turned round."""
    lead, pairs = _DIGIT.split(line, maxsplit=1)[0], list(_VALUE_FIRST.finditer(line))
    if lead + "".join(pair[0] for pair in pairs) != line or not re.search(r"(?:^|[:,;|] )$", lead):
        return line
    if lead.endswith(": ") and (head := head_at(form, lead)) and head.label:
        return line
    stats = sum(any(label.numeric for label in form.find(pair[2])) for pair in pairs)
    return lead + ", ".join(f"{pair[2]}: {pair[1]}" for pair in pairs) if stats > len(pairs) / 2 else line
