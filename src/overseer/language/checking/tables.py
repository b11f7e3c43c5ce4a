"""Tables, which look a value up by one key, and grids, which do so by two. Both are checked for gaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Any

from overseer.language.checking.clauses import span_of, whole
from overseer.language.checking.comparisons import either_of
from overseer.language.checking.names import Names, Rule, Typed
from overseer.language.checking.scope import Scope
from overseer.language.checking.statements import answering
from overseer.language.checking.values import Values
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_RESULT
from overseer.language.syntax.outline import Line
from overseer.language.tree import BLANKS, NUMBER, WORD, Apply, Body, Constant, Match, Row
from overseer.text.patterns import regex
from overseer.text.phrasing import counted, listed
from overseer.text.words import fold

_ROW = regex(r'((?:"[^"]*"|[^":])+):(.+)')
_RULE_OF_A_GRID = regex(r"[-|:+= \t]+")
_BARE_WORDS = regex(r"[^\W\d]+(?:[ '-][^\W\d]+)*")
_SEPARATORS = ("|", "\t", ",", " ")


@dataclass(frozen=True)
class _Key:
    """The heading of a row or a column. With neither words nor a span, it is `otherwise`."""

    line: int
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None


class _Keys:
    """All the headings of a table's rows, or of a grid's rows or columns."""

    def __init__(self, names: Names, title: str, what: str, keys: Sequence[_Key]) -> None:
        self.names, self.title, self.what, self.keys = names, title, what, keys
        self.words = [word for key in keys for word in key.words]
        self.spans = sorted((key.span, key.line) for key in keys if key.span)
        self.is_open = any(not key.words and not key.span for key in keys)
        if bool(self.words) == bool(self.spans):
            raise Mistake(f"The {what}s of {title} must be headed by numbers or by words, and not by both.")
        seen: set[str] = set()
        for key in keys:
            if twice := seen.intersection(key.words):
                names.faults.error(f"{title} has two {what}s for “{min(twice)}”. Keep one.", key.line)
            seen.update(key.words)
        for ((_, end), _), ((start, _), line) in pairwise(self.spans):
            if start <= end:
                names.faults.error(f"{title} has two {what}s for {max(start, -MAX_RESULT + 1)}. Keep one.", line)
            elif start > end + 1 and not self.is_open:
                gap = _range(end + 1, start - 1)
                advice = f"Add one, or widen this one, as in “{end + 1} to {start}”."
                names.faults.error(f"{title} has no {what} for {gap}. {advice}", line)

    def checked(self, key: Typed) -> Typed:
        """The key that is given where the table is used."""
        if key.kind and self.words:
            entries = (entry.name for entry in self.names.book.entries.values() if entry.kind == key.kind)
            key = Typed(Apply("name", (key.node,)), WORD, words=tuple(entries))
        wanted = WORD if self.words else NUMBER
        if key.type != wanted:
            raise Mistake(f"The {self.what}s of {self.title} are looked up by {wanted}, and this is {key.type}.")
        if self.is_open:
            return key
        if missing := [f"“{word}”" for word in key.words if word not in self.words]:
            passing = ", or forbid it with the line “no passing”" if "“pass”" in missing else ""
            advice = f"Add what is missing, or one headed “otherwise”{passing}."
            raise Mistake(f"{self.title} has no {self.what} for {listed(missing[:8], 'or')}. {advice}")
        lowest, highest = (self.spans[0][0][0], self.spans[-1][0][1]) if self.spans else (0, 0)
        if key.span and not lowest <= key.span[0] <= key.span[1] <= highest:
            beyond = key.span[0] if key.span[0] < lowest else key.span[1]
            advice = "The nearest is used. If that is meant, head it “… or less” or “… or more”."
            self.names.faults.warn(f"This can be {beyond}, for which {self.title} has no {self.what}. {advice}")
        return key

    def match(self, key: Typed, cells: Sequence[Typed]) -> Typed:
        """The cell for a key. Past either end of the numbers, that is the nearest."""
        headed, like = list(zip(self.keys, cells, strict=True)), reduce(either_of, cells)
        other = next((cell.node for heading, cell in headed if not heading.words and not heading.span), None)
        rows = [Row(cell.node, heading.words) for heading, cell in headed if heading.words]
        spans = sorted(((heading.span, cell) for heading, cell in headed if heading.span), key=lambda pair: pair[0])
        for (lowest, highest), cell in spans:
            if other and (not rows or rows[-1].highest != lowest - 1):
                rows.append(Row(other, highest=lowest - 1))
            rows.append(Row(cell.node, highest=highest))
        otherwise = other or (rows.pop().value if spans else Constant(BLANKS.get(like.type)))
        return replace(like, node=Match(key.node, tuple(rows), otherwise))


def table(names: Names, title: str, line: Line) -> Rule:
    keys, cells = [], []
    for row in _rows_of(title, line):
        with names.faults.at(row.number):
            parted = _ROW.fullmatch(row.text)
            if not parted:
                raise Mistake('A row has a heading, a colon and a value, as in: 1 to 5: "miss"')
            key, cell = _key(names, parted[1], row.number), names.parser.parse(parted[2], "value")
            keys.append(key)
            cells.append((row.number, cell))
            names.book.tables.setdefault(title, [["", title]]).append([_unquoted(parted[1]), _unquoted(parted[2])])
    if len(keys) < len(line.below):
        raise Mistake
    rows = _Keys(names, title, "row", keys)

    def build(scope: Scope) -> Body:
        key = scope.known["key"]
        return _answered(scope, title, rows.match(key, _cells(scope, cells)), [key])

    return Rule(
        title, line.number, build, ("key",), is_a_table=True, check_arguments=lambda given: [rows.checked(given[0])]
    )


def grid(names: Names, title: str, line: Line) -> Rule:
    head, *body = [row for row in _rows_of(title, line) if not _RULE_OF_A_GRID.fullmatch(row.text)] or [line]
    if not body:
        raise Mistake(f"{title} needs a line of headings, and under it a line for each row.")
    headings = _split(re.sub(r"^against ", "", head.text))
    widths = [len(_split(row.text)) - 1 for row in body]
    headings = headings[max(set(widths), key=widths.count) == len(headings) - 1 :]  # The corner may have a heading.
    names.book.tables[title] = [["", *map(_unquoted, headings)], *([*map(_unquoted, _split(row.text))] for row in body)]
    keys, cells = [], []
    for row in body:
        with names.faults.at(row.number):
            heading, *typed = _split(row.text)
            if len(typed) != len(headings) or not all(typed):
                has = counted(sum(map(bool, typed)), "cell")
                raise Mistake(f"This row has {has}, and {title} has {counted(len(headings), 'column')}. Fill in each.")
            key, parsed = _key(names, heading, row.number), [(row.number, _cell(names, cell)) for cell in typed]
            keys.append(key)
            cells.append(parsed)
    if len(keys) < len(body):
        raise Mistake
    rows = _Keys(names, title, "row", keys)
    columns = _Keys(names, title, "column", [_key(names, heading, head.number) for heading in headings])

    def build(scope: Scope) -> Body:
        row, column = scope.known["row"], scope.known["column"]
        found = rows.match(row, [columns.match(column, _cells(scope, each)) for each in cells])
        return _answered(scope, title, found, [row, column])

    def check(given: list[Typed]) -> list[Typed]:
        return [rows.checked(given[0]), columns.checked(given[1])]

    return Rule(title, line.number, build, ("row", "column"), is_a_table=True, check_arguments=check)


def _rows_of(title: str, line: Line) -> list[Line]:
    if not line.below:
        raise Mistake(f"{title} has no rows. Indent them under this line.")
    if inner := next((row.below[0] for row in line.below if row.below), None):
        raise Mistake(f"The rows of {title} must line up, and line {inner.number} is indented further than the rest.")
    return line.below


def _split(row: str) -> list[str]:
    """As pasted from a forum, a spreadsheet or Markdown."""
    unquoted = re.sub(r'"[^"]*"|\([^()]*\)', lambda found: "_" * len(found[0]), row)
    if 0 < (colon := unquoted.find(":")) < len(row) - 1:
        return [row[:colon], *_split(row[colon + 1 :].strip())]
    separator = next((each for each in _SEPARATORS if each in unquoted), ",")
    cuts = [found.span() for found in re.finditer(" +" if separator == " " else re.escape(separator), unquoted)]
    cells = [row[start:end].strip() for (_, start), (end, _) in pairwise([(0, 0), *cuts, (len(row), 0)])]
    return cells[row.startswith("|") : len(cells) - row.endswith(("|", ","))]


def _key(names: Names, typed: str, line: int) -> _Key:
    text = re.sub(r"^(\d+) ?- ?(\d+)$", r"\1 to \2", re.sub(r"^(-?\d+) ?\+$", r"\1 or more", typed.strip(" *")))
    words = re.split(r",? or |, *", text)
    if all(map(_BARE_WORDS.fullmatch, words)) and fold(text) not in ("otherwise", "else"):
        return _Key(line, tuple(map(names.word, words)))
    parsed = names.parser.parse(text, "key")
    match parsed.data:
        case "in_words":
            return _Key(line, tuple(map(names.word, parsed.children[0].children)))
        case "between":
            lowest, highest = span_of(parsed.children)
            return _Key(line, span=(lowest, lowest if highest is None else highest))
        case "or_more":
            return _Key(line, span=(whole(parsed.children[0]), MAX_RESULT))
        case "or_less":
            return _Key(line, span=(-MAX_RESULT, whole(parsed.children[0])))
    return _Key(line)


def _cell(names: Names, typed: str) -> Any:
    """In a grid, a word needs no quotation marks."""
    is_known = fold(typed) in (*names.parser.names, "yes", "no", "df")
    return names.parser.parse(f'"{typed}"' if _BARE_WORDS.fullmatch(typed) and not is_known else typed, "value")


def _cells(scope: Scope, cells: Sequence[tuple[int, Any]]) -> list[Typed]:
    """A table that has “no dice” in it hands its dice on unthrown."""
    checked: list[Typed] = []
    values = Values(scope)
    check = values.any if any(parsed.data == "no_dice" for _, parsed in cells) else values.settled
    for line, parsed in cells:
        with scope.names.faults.at(line):
            cell = check(parsed)
            either_of(checked[0] if checked else cell, cell)
            checked.append(cell)
    if len(checked) < len(cells):
        raise Mistake
    return checked


def _answered(scope: Scope, title: str, found: Typed, keys: Sequence[Typed]) -> Body:
    """A number from a table tells of its keys, so it is as secret as they are."""
    if found.type == NUMBER:
        sources = (key.node for key in keys)
        found = replace(found, node=Apply("labelled", (found.node, Constant(title), *sources)))
    return (answering(scope, found),)


def _range(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest} to {highest}"


def _unquoted(cell: str) -> str:
    return cell.replace('"', "").strip()
