"""Parsing one line, and saying what is wrong with one that will not parse."""

import re
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedToken

from overseer.language.faults import Mistake, nearest
from overseer.language.limits import MAX_DEPTH
from overseer.language.syntax import forms
from overseer.language.syntax.habits import mended
from overseer.language.syntax.tokens import Scanner, Vocabulary
from overseer.text.parsing import ONE_AT_A_TIME
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened


class Parsed(NamedTuple):
    """`data` is the grammar's name for it. Each child is more of the same, text, or None for a part left out."""

    data: str
    children: list[Any]


class _Stuck(NamedTuple):
    """The part of a line that could not be read, and the terminals that were wanted there."""

    left: str
    wanted: Collection[str]


_HABITUAL_ENDING = regex(r"(?:[:.;]| then){1,3}$")
_FEW = 5
_TERMINALS = {
    "NAME": "a name with a capital letter",
    "TITLE": "a name",
    "WORD": "a word",
    "TEXT": "words in quotation marks",
    "DIGITS": "a number",
}


@cache
def _grammar() -> tuple[Lark, dict[str, str]]:
    """The parser, and the terminal of each keyword."""
    text = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    with ONE_AT_A_TIME:
        lark = Lark(text, parser="lalr", lexer="basic", start=list(forms.OTHERS))
    return lark, {terminal.pattern.value: terminal.name for terminal in lark.terminals}


def keywords() -> list[str]:
    return [keyword for keyword in _grammar()[1] if keyword[0].isalpha()]


class Parser:
    """`names` are the rulebook's own, folded."""

    def __init__(self, names: Collection[str]) -> None:
        self._lark, self._keywords = _grammar()
        self._vocabulary, self.names = Vocabulary(self._keywords), names

    def parse(self, text: str, start: str) -> Parsed:
        """`start` is the grammar's name for the kind of line that is expected."""
        text = _HABITUAL_ENDING.sub("", text)
        first, space, rest = text.partition(" ")
        parsed = self._parse(text, start)
        if isinstance(parsed, _Stuck) and first.lower() in forms.BY_FIRST_WORD.get(start, ()):
            text = first.lower() + space + rest  # It may not be a name, but have its capital from habit.
            parsed = self._parse(text, start)
        if isinstance(parsed, _Stuck):
            raise Mistake(self._explained(text, start, parsed))
        return _plain(parsed)

    def _parse(self, text: str, start: str) -> "Tree[Token] | _Stuck":
        parsing: Any = self._lark.parse_interactive(start=start)
        scanner = Scanner(text, self._vocabulary, self.names)
        while True:
            stuck = _Stuck(scanner.rest.strip(), parsing.choices())
            try:
                if not stuck.left:
                    return parsing.feed_eof()  # type: ignore[no-any-return]
                if not (token := scanner.take(stuck.wanted)):
                    return stuck
                parsing.feed_token(Token(*token))
            except UnexpectedToken:
                return stuck

    def _can_parse(self, text: str, start: str) -> bool:
        try:
            parsed = self._parse(text, start)
        except Mistake:
            return False
        is_a_kind = text.partition(" ")[0] not in forms.STATEMENTS  # Any word and a name would pass for an entry.
        return not isinstance(parsed, _Stuck) and (parsed.data != "entry" or is_a_kind)

    def _explained(self, text: str, start: str, stuck: _Stuck) -> str:
        first, known = re.split(r"\W", text.lower())[0], forms.BY_FIRST_WORD.get(start, {})
        read = text[: len(text) - len(stuck.left)].strip()
        if meant := next(
            (line for line in dict.fromkeys(mended(text, stuck.left)) if self._can_parse(line, start)), ""
        ):
            return f"This cannot be read as it stands. Did you mean this? {meant}"
        if first in ("if", "otherwise", "for") and self._can_parse(
            after := re.sub(r"^[,:]? ?(?:then )?", "", stuck.left), "statement"
        ):
            return f"What is done goes on a line of its own. End this one at “{read}”, and indent “{after}” under it."
        if first in known:
            return f"{self._what_is_wrong(read, stuck)} Such a line is written like this: {known[first]}"
        if misplaced := _misplaced(first, start):
            return misplaced
        if len(read.split()) > 1:
            general = forms.ENTRY if start == "declaration" and "," in read else forms.OTHERS[start]
            return f"{self._what_is_wrong(read, stuck)} {general}"
        if close := nearest(first, known):
            return f"“{first}” cannot start a line. Did you mean “{close}”? As in: {known[close]}"
        return f"“{shortened(text, 30)}” cannot be read. {forms.OTHERS[start]}{forms.REMARK if known else ''}"

    def _what_is_wrong(self, read: str, stuck: _Stuck) -> str:
        if (read + stuck.left).count("(") != (read + stuck.left).count(")"):
            return "The brackets do not pair up."
        fault = f"“{shortened(stuck.left, 30)}” cannot follow" if stuck.left else "The line stops short after"
        return f"{fault} “{read if len(read) < 40 else '…' + read[-39:]}”.{self._advice(read, stuck)}"

    def _advice(self, read: str, stuck: _Stuck) -> str:
        left, wanted = stuck
        keywords = [keyword for keyword, terminal in self._keywords.items() if terminal in wanted]
        word = re.split(r"\W", left)[0]
        if len(word) > 2 and word not in keywords and (close := nearest(word, keywords)):
            return f" Did you mean “{close}”?"
        if " if " in read and "otherwise" in keywords:
            return (
                " A choice of values needs its “otherwise”, as in: 4 if Level > 9 otherwise 2 if Level > 4 otherwise 1."
            )
        if "nobody" in keywords and "*" not in keywords:
            return " A number, dice or a name must come next."
        next_up = [f"“{keyword}”" for keyword in keywords] + [_TERMINALS[each] for each in _TERMINALS if each in wanted]
        return f" It needs {listed(next_up, 'or')} there." if 0 < len(next_up) <= _FEW else ""


def _misplaced(first: str, start: str) -> str:
    if start == "declaration" and first in forms.TRAITS:
        return f"A line that starts with “{first}” belongs under an action, an event or an entry. Indent it under one."
    if start in ("statement", "trait") and first in forms.AT_THE_MARGIN:
        return f"A line that starts with “{first}” belongs at the margin. Take out the spaces before it."
    return ""


def _plain(tree: Any, depth: int = 0) -> Parsed:
    if depth > MAX_DEPTH:
        raise Mistake(f"This line is past the limit of {MAX_DEPTH} steps, one within another. Make it several.")
    plain = (_plain(child, depth + 1) if isinstance(child, Tree) else _leaf(child) for child in tree.children)
    return Parsed(str(tree.data), list(plain))


def _leaf(token: Token | None) -> str | None:
    return None if token is None else str(token)
