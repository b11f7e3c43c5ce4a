"""The game master's line of orders."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec.structs import replace

from overseer.engine import Field, Kind
from overseer.engine.fighter import EachRound
from overseer.engine.game import AnyGame
from overseer.engine.rulings import read_ruling
from overseer.referee.reading.cursor import FILLER, IN_WORDS, Cursor, Names, NotUnderstood
from overseer.referee.reading.groups import SIDE, side_number
from overseer.referee.reading.improvising import CURING, GIVING, LASTING, OUTCOMES, ImprovisingGrammar
from overseer.referee.reading.items import Afflict, Answer, Change, Harm, Improvised, Item, Reveal, with_reason
from overseer.referee.record import inputs
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.words import MAX_NUMBER, fold, one_slip, spellings

MAX_ROUNDS = 1_000

_USAGE = {
    "set": "set NAME FIELD VALUE",
    "damage": "damage NAME N",
    "heal": "heal NAME N",
    "effect": "effect NAME STAT +N for R rounds",
    "skip": "skip NAME",
    "reveal": "reveal NAME",
    "remove": "remove NAME",
    "move": "move NAME to side N",
    "continue": "continue",
    "ruling": "ruling KEY=VALUE",
    "end": "end draw, or end side N",
}
_TO_A_SIDE = rf"to side ?#?(?:-?\d|(?:{'|'.join(IN_WORDS)})\b)"
_TO_A_SIDE_UNCLEARLY = regex(r"(?:over to )?(?:side \w+|\d+|(?:other|new|\w+(?:'s|st|nd|rd|th)) side)\W*$")
# Story is full of moving, so "move" opens an edit only where a side's number follows.
_OPENING = regex("|".join(rf"{verb}\b" + (f"(?=[^;]*{_TO_A_SIDE})" if verb == "move" else "") for verb in _USAGE))
_HEALTH = [Field("hp", kind=Kind.POOL, lowest=-MAX_NUMBER), Field("max_hp", kind=Kind.POOL, lowest=1)]
_OF_NO_FIGHTER = (inputs.Rule, inputs.Continue, inputs.End)
_A_CONDITION = regex(r"[^\W\d_][\w'’ -]{0,39}")
_BECAUSE = regex(r"(?i)\bbecause\b")
_RULING = regex(r"[\w -]{1,40}= ?[\w-]{1,40}")


class EditGrammar:
    """`answers` are those of the question that the rules have put to the game master, if they have.

    `conditions` are the game's own statuses, and whatever else a fighter has been given.
    """

    def __init__(
        self, game: AnyGame, fighters: Names, answers: Sequence[str] = (), conditions: Collection[str] = ()
    ) -> None:
        self.game, self.fighters, self.answers = game, fighters, answers
        self.improvising = ImprovisingGrammar(game, fighters, conditions)
        self.health = _HEALTH if game.health else []

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {spelling: field for field in (*self.game.fields, *self.health) for spelling in self._spellings(field)}

    @cached_property
    def reserved(self) -> set[str]:
        return {*FILLER, *_USAGE, *self.fields, "for", "by", "and", "then"}

    def is_order(self, text: str) -> bool:
        """Narration is full of words like "end" and "set", so one counts only if it opens the line. Further on,
        or one slip away, it counts only if it makes a whole edit: "sett Ilse hp 4" does, and "Let Ilse rest" not."""
        if self._answer(text) or self._opens_an_edit(Cursor(text, self.reserved)) or self._is_a_condition(text):
            return True
        for clause in re.split(r"[,;.]| then | and ", fold(text)):
            if self._is_a_timed_condition(clause):
                return True
            word = Cursor(clause, ()).word
            with suppress(Refusal):
                if (verb := word if word in _USAGE else self._slip(word)) and self.read(clause.replace(word, verb, 1)):
                    return True
        return False

    def has_verb(self, text: str) -> bool:
        return Cursor(text, ()).word in _USAGE

    def read(self, text: str) -> list[Item]:
        """A reason runs to the line's end, or to a semicolon that another edit follows."""
        if answer := self._answer(text):
            return [Answer(answer)]
        parts: list[str] = []
        for piece in text.split(";"):
            opens = _OPENING.match(piece.lstrip(" ").lower()) or self._answer(piece) or self._is_a_condition(piece)
            parts.append(piece if opens or not parts else f"{parts.pop()};{piece}")
        return [item for part in parts for item in self._edits(*_BECAUSE.split(part, maxsplit=1))]

    def _answer(self, text: str) -> str | None:
        """An answer stands alone, or before its reason."""
        answers = {_bare(answer): answer for answer in self.answers}
        return answers.get(_bare(text)) or answers.get(_bare(fold(text).partition(" because ")[0]))

    def _is_a_condition(self, text: str) -> bool:
        """With no time in it, it is story unless all of it reads as edits."""
        orders = _BECAUSE.split(text.partition(";")[0], maxsplit=1)[0]
        try:
            if not self.improvising.condition(Cursor(orders, self.reserved)):
                return False
            with suppress(NotUnderstood):
                return bool(self._edits(orders))
        except Refusal:
            return True
        return bool(LASTING.search(fold(orders)))

    def _is_a_timed_condition(self, clause: str) -> bool:
        with suppress(Refusal):
            change = self.improvising.condition(Cursor(clause, self.reserved))
            return isinstance(change, Afflict) and bool(change.rounds is not None or change.each_round)
        return False

    def _opens_an_edit(self, cursor: Cursor) -> bool:
        if cursor.word in _USAGE and cursor.match(_OPENING):
            return True
        with suppress(Refusal):  # "Move Ilse to the other side" is meant as one, and is told how to say it.
            return bool(cursor.take("move") and cursor.name(self.fighters) and cursor.match(_TO_A_SIDE_UNCLEARLY))
        return False

    def _edits(self, orders: str, because: str = "") -> list[Item]:
        for clause in re.split(r",| then | and ", because)[1:]:
            if Cursor(clause, ()).word in _USAGE and self._is_an_edit(clause):
                raise Refusal(
                    f"“{shortened(clause.strip())}” is inside a reason. To make that edit, put a ; before it."
                )
        cursor = Cursor(re.sub(r"(?<=\w)['’]s\b(?= )", self._possessive, orders), self.reserved)
        changes: list[Change] = []
        cursor.separator()
        while cursor.rest and not self._answer(cursor.rest):
            changes.append(self.checked(self._next(cursor, changes)))
        changes[-1:] = [with_reason(change, because) for change in changes[-1:]]
        return [*changes, Answer(answer)] if (answer := self._answer(cursor.rest)) else [*changes]

    def _next(self, cursor: Cursor, before: Sequence[Change]) -> Change:
        change: Change | None = self.improvising.condition(cursor)
        usage = GIVING if isinstance(change, Afflict) else CURING
        if change is None:
            verb = cursor.take(*_USAGE)
            if verb is None:
                cursor.fail(self._advice(cursor.word, before))
            change, usage = self._edit(cursor, verb), _USAGE[verb]
        if change is None or not cursor.separator():
            cursor.fail(f"Write “GM: {usage}”, and put story on a line of its own.")
        return change

    def _advice(self, word: str, before: Sequence[Change]) -> str:
        if slip := self._slip(word):
            return f"Did you mean “{slip}”?"
        if word == "give" or (before and isinstance(before[-1], Afflict)):
            return f"Write “GM: {GIVING}” for each condition, and put story on a line of its own."
        return f"The game master can say {listed([*_USAGE, 'give', 'cure'], 'or')}."

    def checked(self, edit: Change) -> Change:
        """An edit, typed or from a form, once its fighters, field and numbers are known to be this fight's."""
        named = (*edit.whom.names, *edit.whom.but) if isinstance(edit, Improvised) else [edit.fighter]
        for name in () if isinstance(edit, _OF_NO_FIGHTER) else named:
            if name not in self.fighters.spellings.values():
                raise Refusal(f"“{shortened(name)}” is not in this fight.")
        match edit:
            case Harm():
                self._check_amount(edit)
            case Afflict():
                return self._checked_condition(edit)
            case inputs.Set():
                field = self._named(edit.field, *Kind)
                if isinstance(edit.value, bool) != (field.kind is Kind.FLAG):
                    raise Refusal(f"{field.name} is {'yes or no' if field.kind is Kind.FLAG else 'a whole number'}.")
                _within(field.name, edit.value, field.lowest, field.highest)
            case inputs.Affect():
                field = self._named(edit.stat, Kind.STAT)
                _within("The change", edit.change, -field.highest, field.highest)
                _within("The number of rounds", edit.rounds, 1, MAX_ROUNDS)
            case inputs.Rule():
                ruling, value = read_ruling(self.game.rulings, f"{edit.key}={edit.value}")
                if ruling.before_start:
                    raise Refusal(
                        f"The ruling {ruling.key} is fixed once a fight begins. Set each fighter's number instead."
                    )
                return inputs.Rule(ruling.key, value, because=edit.because)
        return edit

    def _check_amount(self, amount: Harm | EachRound) -> None:
        if not self.game.health:
            raise Refusal(f"{self.game.title} has no hit points. Use “set” to change a number, or “remove”.")
        _within("The amount", amount.plus, -MAX_NUMBER if amount.dice else 0, MAX_NUMBER)

    def _checked_condition(self, change: Afflict) -> Afflict:
        """A mere note must not pass for something that the game has a rule for."""
        if change.rounds is not None:
            _within("The number of rounds", change.rounds, 1, MAX_ROUNDS)
        if change.each_round:
            self._check_amount(change.each_round)
        name = fold(change.name)
        if known := self.improvising.known.get(name):
            return replace(change, name=known)
        if (name or not change.each_round) and not _A_CONDITION.fullmatch(change.name):
            raise Refusal("Name the condition in up to 40 letters, such as Poisoned.")
        if name in OUTCOMES:
            raise Refusal(f"As a condition, {change.name} would be only a note. Use “damage”, “skip” or “remove”.")
        if name in self.fields and not change.each_round:
            field = self.fields[name]
            value = "yes" if field.kind is Kind.FLAG else "N"
            raise Refusal(f"This game keeps {change.name} for itself. Write “GM: set NAME {field.name} {value}”.")
        return change

    def _named(self, name: str, *kinds: Kind) -> Field:
        fields = {field.name: field for field in (*self.health, *self.game.fields) if field.kind in kinds}
        if name not in fields:
            raise Refusal(f"“{shortened(name)}” cannot be changed so. This can change {self._any_of(fields)}.")
        return fields[name]

    def _any_of(self, fields: Iterable[str]) -> str:
        return listed((self.game.called(name).replace(" ", "_") for name in fields), "or") or "nothing in this game"

    def _is_an_edit(self, clause: str) -> bool:
        with suppress(Refusal):
            return bool(self._edits(clause))
        return False

    def _possessive(self, match: re.Match[str]) -> str:
        """Drop the ending of "Ilse's hp", but not of a fighter called "Hob's Bane"."""
        owner = fold(match.string[: match.end()].split()[-1])
        return match[0] if any(owner in spelling.split() for spelling in self.fighters.spellings) else ""

    def _slip(self, word: str) -> str | None:
        return next((verb for verb in _USAGE if one_slip(word, verb)), None)

    def _spellings(self, field: Field) -> tuple[str, ...]:
        on_sheet = [name for label in self.game.form.labels if label.key == field.name for name in label.also]
        return _spaced_or_joined(field.name, self.game.called(field.name), field.heading, *on_sheet)

    def _edit(self, cursor: Cursor, verb: str) -> Change | None:
        match verb:
            case "continue":
                return inputs.Continue()
            case "ruling":
                return self._ruling(cursor)
            case "end":
                return self._end(cursor)
            case "damage" | "heal":
                return self.improvising.harm(cursor, verb)
        fighter = cursor.name(self.fighters)
        if fighter is None:
            cursor.fail(f"“{_USAGE[verb]}” takes one of {listed(self.fighters.names, 'or')}.")
        match verb:
            case "set":
                return self._set(cursor, fighter)
            case "effect":
                return self._effect(cursor, fighter)
            case "move":
                cursor.take("over to", "onto", "into")
                return inputs.Move(side_number(cursor), fighter=fighter) if cursor.match(SIDE) else None
            case "skip":
                return inputs.Skip(fighter=fighter)
        return Reveal(fighter) if verb == "reveal" else inputs.Leave("removed", fighter=fighter)

    def _ruling(self, cursor: Cursor) -> Change | None:
        typed = cursor.match(_RULING)
        return inputs.Rule(*typed[0].split("=")) if typed else None

    def _end(self, cursor: Cursor) -> Change | None:
        if cursor.take("draw", "in a draw", "as a draw"):
            return inputs.End()
        return inputs.End(side_number(cursor)) if cursor.match(SIDE) else None

    def _field(self, cursor: Cursor, *kinds: Kind) -> Field:
        before = cursor.at
        field = cursor.look_up(self.fields)
        if field is None or field.kind not in kinds:
            cursor.at = before
            names = (field.name for field in (*self.health, *self.game.fields) if field.kind in kinds)
            cursor.fail(f"This can change {self._any_of(names)}.")
        return field

    def _set(self, cursor: Cursor, fighter: str) -> Change:
        field = self._field(cursor, *Kind)
        cursor.take("=")
        if field.kind is not Kind.FLAG:
            if cursor.rest.startswith("+"):
                cursor.fail("“set” takes the new value, not a change.")
            return inputs.Set(field.name, _number(cursor, field.name), fighter=fighter)
        answer = cursor.take("yes", "no", "true", "false")
        if answer is None:
            cursor.fail(f"{field.name} is yes or no.")
        return inputs.Set(field.name, answer in ("yes", "true"), fighter=fighter)

    def _effect(self, cursor: Cursor, fighter: str) -> Change | None:
        field = self._field(cursor, Kind.STAT)
        change = _number(cursor, "The change")
        if not cursor.take("for"):
            return None
        rounds = _number(cursor, "The number of rounds")
        return inputs.Affect(field.name, change, rounds, fighter=fighter) if cursor.take("round", "rounds") else None


def _number(cursor: Cursor, what: str) -> int:
    number = cursor.number()
    if number is None:
        cursor.fail(f"{what} must be a whole number.")
    return number


def _bare(answer: str) -> str:
    return fold(answer).strip(" .,!")


def _within(what: str, number: int, lowest: int, highest: int) -> None:
    if not lowest <= number <= highest:
        raise Refusal(f"{what} must be within the limit of {lowest:,} to {highest:,}.")


@lru_cache(maxsize=1024)  # Every post asks, about every field.
def _spaced_or_joined(*names: str) -> tuple[str, ...]:
    return tuple(spelling.replace(" ", mark) for spelling in filter(None, spellings(*names)) for mark in " _-")
