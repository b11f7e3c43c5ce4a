"""Checking words in quotation marks that have values in braces."""

import re
from typing import Any, Protocol

from overseer.language.checking.arithmetic import as_number
from overseer.language.checking.comparisons import as_fighter
from overseer.language.checking.names import NO_ANSWER, Typed
from overseer.language.checking.scope import Scope
from overseer.language.faults import Mistake
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    DICE,
    FIGHTER,
    NUMBER,
    Apply,
    Aside,
    Blank,
    Call,
    Constant,
    Local,
    Read,
    Value,
    Wording,
)
from overseer.text.patterns import regex

_BLANK = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_BLANKS = regex(f"({_BLANK})")
_BLANKS_AND_ASIDES = regex(rf"(\[[^\[\]{{}}]*(?:{_BLANK}[^\[\]{{}}]*)+\]|{_BLANK})")
_QUOTED = regex(r"(?<![\w)])'([^']*)'(?!\w)")  # Double quotes would end the wording.


class _Values(Protocol):
    scope: Scope

    def any(self, parsed: Parsed) -> Typed: ...


class Wordings:
    def __init__(self, values: _Values) -> None:
        self.values, self.scope = values, values.scope

    def wording(self, text: str, pattern: re.Pattern[str] = _BLANKS_AND_ASIDES) -> Wording:
        pieces = pattern.split(text)
        if any("{" in piece or "}" in piece for piece in pieces[::2]):
            raise Mistake("The braces do not pair up. A name goes between them, as in {target}.")
        return Wording(tuple(pieces[::2]), tuple(map(self._piece, pieces[1::2])))

    def joined(self, text: str) -> Value:
        """The words as a value."""
        wording = self.wording(text, _BLANKS)
        pieces: list[Value] = [Constant(wording.texts[0])]
        for blank, after in zip(wording.blanks, wording.texts[1:], strict=True):
            assert isinstance(blank, Blank)
            pieces += [Apply("spelled out", (blank.value, Constant(blank.type))), Constant(after)]
        return Apply("joined", tuple(pieces)) if wording.blanks else pieces[0]

    def _piece(self, piece: str) -> Blank | Aside:
        if piece.startswith("{"):
            return self.blank(self.scope.names.parser.parse(_QUOTED.sub(r'"\1"', piece[1:-1]), "value"))
        within, bar, instead = piece[1:-1].rpartition("|")
        return Aside(self.wording(within, _BLANKS), instead) if bar else Aside(self.wording(instead, _BLANKS))

    def blank(self, parsed: Any) -> Blank:
        if parsed.data == "function" and parsed.children[0] in ("health", "openly"):
            return self._told(parsed.children[0], *parsed.children[1].children)
        deeds, value = self.scope.routine.deeds, self.values.any(parsed)
        if value.type == NO_ANSWER or (value.type == DICE and not isinstance(value.node, Read | Local)):
            value = as_number(self.scope, value)
        node = value.node
        owner = node.holder if isinstance(node, Read) else node.arguments[0] if isinstance(node, Call) else None
        is_from_a_sheet = value.type not in (NUMBER, FIGHTER) and self.scope.routine.deeds == deeds
        return Blank(node, value.type, owner if is_from_a_sheet else None)

    def _told(self, how: str, parsed: Parsed, *more: Parsed) -> Blank:
        if more:
            raise Mistake(f"“{how}” takes one value in its brackets.")
        if how == "openly":
            return Blank(as_number(self.scope, self.values.any(parsed)).node, NUMBER, how="openly")
        self.scope.names.find("Health")
        return Blank(as_fighter(self.values.any(parsed)), FIGHTER, how="health")
