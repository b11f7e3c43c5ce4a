"""How far a roll runs: over dice, numbers, signs and brackets, and a few words of its own."""

import re
from collections.abc import Callable
from dataclasses import replace

from overseer.referee.reading.roll_sums import DiceTerm, Figures, Number
from overseer.text.patterns import regex

_MAX_TOKENS = 500
_MAX_TOKENS_BEFORE_A_NUMBER = 40  # Or else a line of dice with no results would be read again from each.

DICE = (
    r"(?<![^\W_])(?![^\W_]{16})"  # So long a word is a code or a hash, whatever it starts with.
    r"(?:[0-9]{0,3}d(?:[0-9]{1,4}|%|\{[0-9, -]{1,600}\})|[0-9]{1,3}d[fF](?![^\W\dkc]))"
    r"|[0-9]{1,3} {1,3}[0-9]{1,4}[- ]{1,3}(?:sided|faced) di(?:ce|e)"
)
_FUDGE_FACE = r"\[[+−–0 -]?\]|[+−–0-]"
FUDGE_FACES = rf"(?:(?:{_FUDGE_FACE})[ ,]{{0,2}}){{2,99}}(?:\[[+−–0 -]?\]|0(?![0-9])|[+−–-](?! ?[1-9]|>))"
_OPTION = (
    r"(?:!!?[0-9]{0,4}|e[0-9]{1,4}|x(?=\b|cs|k))?(?:(?:k[hl]?|[dp][hl]|ro?)[0-9]{1,3}|k[hl]\b)?"
    r"(?:(?:(?:cs)?>=?|≥)-?[0-9]{1,4}(?:!!)?)?"
)
NAMED_DIE = r"['‘][^'‘’]{1,40}['’] : (?=[0-9])"  # Forumotion lets each forum name its dice.
_TOKEN = regex(
    r"[ `*]*(?:"
    rf"(?P<named>{NAMED_DIE})|(?P<dice>{DICE})(?P<option>{_OPTION})s?"
    r"|(?P<range>\([0-9]{1,4} ?- ?[0-9]{1,4}\)$)"  # Gaia ends a roll with what it could have been.
    r"|(?P<number>[0-9]{1,9})(?![0-9]|[./][0-9]|%|(?:st|nd|rd|th)\b| ?[a-tv-z]p\b)"  # Not 2.5, 4/10, 2nd or 3 AP.
    r"|(?P<equals>[=-]>|[=⇒→⟶])|(?P<sign>[+−–-]|plus\b|minus\b)|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<word>[^\W\d_]+|🎲|:game_die:)|(?P<pause>[:,&|]|\.(?: reason: .{0,80}?)?(?= ?(?:total|result)))"
    r")",
    re.IGNORECASE,
)
_FUDGE_FACES = regex(rf"[ `*]*({FUDGE_FACES})")
_EXPLODED = regex(r"!{0,2}")
_SUM_GOES_ON = regex(r"[)\] ]*(?:[+−=-] ?[0-9])")
_RESULT_FOLLOWS = regex(r"[ `*]*[+−(\[=:⇒→0-9-]")
_NUMBER_FOLLOWS = regex(r"[ :=]{0,20}(?:of )?[0-9]")

_TOTAL_WORDS = {
    "total",
    "totals",
    "totalling",
    "totaling",
    "sum",
    "equals",
    "altogether",
    "modified",
    "makes",
    "making",
}
_FACE_WORDS = {"nat", "natural", "raw"}
_TELLING_WORDS = {"rolled", "threw"}
_BEFORE_DICE = {"on", "using", "with", "from"}
_OPENING_WORDS = {"roll", "rolled", "rolling", "got", "threw", "🎲", ":game_die:"}
_ROLL_WORDS = {
    *("rolls", "get", "gets", "dice", "die", "result", "results", "a", "an", "the", "my", "i", "of", "and", "for"),
    *("is", "was", "were", "came", "to", "up", "so"),
    *_OPENING_WORDS,
    *_TOTAL_WORDS,
    *_FACE_WORDS,
    *_BEFORE_DICE,
}

IsOrder = Callable[[str], bool]


class Run:
    """Reads tokens for as long as they can belong to one roll. `end` is just past the last that counted."""

    def __init__(self, text: str, start: int, is_order: IsOrder) -> None:
        self.text, self.is_order, self.end = text, is_order, start
        self.figures = Figures()
        self._in_formula = self._after_modifier = False
        self._depth = self._brackets = 0
        self._between: list[str] = []  # The kinds of token, and the words, since the last dice or number.
        self._sign = ""
        at = start
        for count in range(_MAX_TOKENS):
            if end := self._fudge_faces(at):
                at = end
                continue
            token = _TOKEN.match(text, at) if self.figures.shown or count < _MAX_TOKENS_BEFORE_A_NUMBER else None
            if not token or not self._take(token):
                break
            at = max(token.end(), self.end)

    def _fudge_faces(self, at: int) -> int | None:
        """Where a run such as "+ - 0 +" ends. Unless Fudge dice are named, plain dashes are only dashes."""
        figures, run = self.figures, _FUDGE_FACES.match(self.text, at)
        if not run or len(figures.shown) > 1 or not re.search("[+−–-]", run[1]):
            return None
        is_named = any(term.is_signed for term in figures.terms)
        if not is_named and (figures.terms or figures.shown or not re.search(r"[+0 ,\[]", run[1])):
            return None
        bracket = self._brackets = self._brackets + (not self._depth)
        for face in re.findall(_FUDGE_FACE, run[1]):
            value = 1 if "+" in face else -1 if face.strip("[ 0]") else 0
            figures.shown.append(Number(value, False, bracket, False, False, False))
        figures.as_symbols, self._in_formula = True, False
        self._advance(run.end())
        return run.end()

    def _take(self, token: re.Match[str]) -> bool:
        kind = "dice" if token["dice"] else token.lastgroup or ""
        if kind in ("dice", "named"):
            return self._dice(token)
        if kind == "number":
            return self._number(token)
        if kind == "word":
            return self._word(token)
        if token["pause"] == "|" and (self.figures.shown or self.figures.terms):
            return False  # It may part a table's label from its number, and otherwise ends a field.
        if kind == "range":
            self.end = token.end()
            return False
        if kind == "sign":
            self._sign = "+" if token["sign"].lower() in ("+", "plus") else "-"
        elif kind == "open":
            self._brackets += 0 if self._depth else 1
            self._depth += 1
            self._sign = "" if self.figures.terms else self._sign
        elif kind == "close" and self._depth:
            self._depth -= 1
            self.end = token.end() if self.end == token.start() else self.end
        elif kind == "equals" or token[0].strip() == ":":
            self._in_formula = False
        self._between.append(token[0].strip() if kind == "pause" else kind)
        return True

    def _dice(self, token: re.Match[str]) -> bool:
        figures, term = self.figures, DiceTerm.of(token["dice"] or token["named"], token["option"] or "")
        is_a_cheer = term.option == "!" and not _RESULT_FOLLOWS.match(self.text, token.end())
        term = replace(term, option="", cheered=True) if is_a_cheer else term
        if figures.terms and not self._sign:
            # Some rollers name the dice again beside their faces.
            again = term.sides == figures.terms[-1].sides and (not figures.shown or self._between[-1:] == ["open"])
            self._in_formula, self._between = False, []
            return again and len(figures.terms) == 1
        if figures.terms and not self._in_formula:
            return False
        if figures.shown and not {*_BEFORE_DICE, "open", "close"} & set(self._between):
            return False
        if self._between[-1:] == ["close"]:
            figures.shown = [number._replace(natural=True) for number in figures.shown]
        figures.terms.append(replace(term, bracketed=self._between[-1:] == ["open"]))
        self._advance(token.end())
        self._in_formula = True
        return True

    def _number(self, token: re.Match[str]) -> bool:
        figures, between, is_signed = self.figures, set(self._between), bool(self._sign)
        value = -int(token["number"]) if self._sign == "-" else int(token["number"])
        if self._in_formula and is_signed and not ("open" in between and figures.terms[-1].is_signed):
            figures.terms[-1].added.append(value)
        elif is_signed and self._is_a_signed_throw(token):
            figures.shown.append(Number(value, False, self._brackets if self._depth else 0, False, False, False))
            figures.with_a_sign, self._in_formula, is_signed = True, False, False
        elif self._starts_something_else():
            return False
        else:
            is_total, bracket = self._announces_a_total(), self._brackets if self._depth else 0
            natural, named = bool(between & _FACE_WORDS), "label" in between
            figures.shown.append(Number(value, is_signed and not is_total, bracket, is_total, natural, named))
            self._in_formula = False
        self._advance(token.end())
        if any(term.option for term in figures.terms) and (marks := _EXPLODED.match(self.text, self.end)):
            self.end = marks.end()  # Rollers mark a die that explodes as "6!".
        self._after_modifier = is_signed
        return True

    def _is_a_signed_throw(self, token: re.Match[str]) -> bool:
        """Such as "rolled -2" or "4dF: +1". A dash that stands apart from the first number is no minus."""
        if self.figures.shown or self._announces_a_total() or self.text[token.start("number") - 1] not in "+−–-":
            return False
        if self.figures.terms:
            return self.figures.terms[-1].is_signed
        is_apart = not self.text[: token.start("number") - 1][-1:].isalpha()
        return is_apart and (self._between == ["sign"] or not _TELLING_WORDS.isdisjoint(self._between))

    def _announces_a_total(self) -> bool:
        """Orokos puts only a space between the dice and their total."""
        words = {"equals", *_TOTAL_WORDS, *(("for", "so", "is") if self.figures.shown else ())}
        return not words.isdisjoint(self._between) or (self._in_formula and not self._between)

    def _starts_something_else(self) -> bool:
        """Whether the next number follows a finished sum, or only a comma after the dice, or a dash."""
        shown = self.figures.shown
        if self._sign:
            return not shown and not self._announces_a_total()
        is_finished = bool(shown[1:]) and shown[-1].is_total and not self._depth
        return is_finished or (self._in_formula and set(self._between) == {","})

    def _word(self, token: re.Match[str]) -> bool:
        word, shown = token["word"].lower(), self.figures.shown
        if word in _OPENING_WORDS and shown and not self._in_formula:
            return False
        if word in ("success", "successes") and shown and not self._between:
            return self._successes(token.end())
        if word not in _ROLL_WORDS:
            return self._name_of_a_number(word, token.end())
        ends_a_list = bool(shown[1:]) and not (self._between or shown[-1].signed)
        if word in _TOTAL_WORDS and ends_a_list and not _NUMBER_FOLLOWS.match(self.text, token.end()):
            shown[-1], self.end = shown[-1]._replace(is_total=True), token.end()  # As in "14, 23 total".
        self._between.append(word)
        self._after_modifier = False
        return True

    def _successes(self, end: int) -> bool:
        """A count after the faces is only their total, and "15 success" is no count at all."""
        shown = self.figures.shown
        if shown[-1].value != 1 and not self.text[:end].lower().endswith("es"):
            return False
        self.figures.counts_successes, self.end = True, end
        shown[-1] = shown[-1]._replace(is_total=True)
        return True

    def _name_of_a_number(self, word: str, end: int) -> bool:
        """Such as "+ 5 STR" or "+ STR 5". Any word may be one if the sum goes on after it."""
        shown, goes_on = self.figures.shown, _SUM_GOES_ON.match(self.text, end)
        is_by_a_modifier = self._sign or (self._after_modifier and set(self._between) <= {"open", "label"})
        is_by_a_face = goes_on and shown and not self._between
        if not (is_by_a_modifier or is_by_a_face) or (self.is_order(word) and not goes_on):
            return False
        if self._after_modifier and not self._sign:
            self.end = end
            if shown and not self._in_formula:
                shown[-1] = shown[-1]._replace(named=True)
        self._between.append("label")
        return True

    def _advance(self, end: int) -> None:
        self.end, self._sign, self._between, self._after_modifier = end, "", [], False
