"""The game master's words for what no rule covers: damage and healing, and conditions."""

import re
from collections.abc import Collection
from contextlib import suppress

from overseer.dice.notation import Formula
from overseer.engine.fighter import EachRound
from overseer.engine.game import AnyGame
from overseer.referee.reading.cursor import IN_WORDS, Cursor, Names
from overseer.referee.reading.groups import Group, read_group
from overseer.referee.reading.items import Afflict, Harm, Lift
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

GIVING = "give NAME CONDITION for R rounds"
CURING = "cure NAME of CONDITION"
OUTCOMES = ("dead", "killed", "down", "defeated", "knocked out", "out", "removed", "gone", "fled", "conceded")
"""What a note on the score sheet would seem to make of a fighter, and would not."""

_DICE = r"\d*d(?:\d+|%|f|\{[\d, -]+\})!{0,2}(?:k[hl]?\d*)?(?:>=?\d+!{0,2})?"
_FORMULA = regex(rf"(?:\d+ ?[+*x×-] ?)*{_DICE}(?: ?[+*x×/-] ?(?:{_DICE}|\d+))*(?!\w|\.\d)")
_ROLLED = regex(r"[,:]? ?rolled (-?\d{1,9}(?:,? -?\d{1,9})*)(?!\w|\.\d)")
_EACH_ROUND = ("each round", "every round", "per round", "a round", "/round", "/ round")
_FOR_GOOD = ("until removed", "until cured")
_COUNT = rf"(?:\d+|an?|{'|'.join(IN_WORDS)})"
_TIME = rf"(?:for (?:the next )?{_COUNT} (?:rounds?|turns?)\b|{'|'.join(_FOR_GOOD)})"
_TOLL = regex(rf"(?:[,:(]|with|for)? ?(?:{_FORMULA.pattern}|\d+) ?(?:(?:damage|healing) ?)?(?:{'|'.join(_EACH_ROUND)})")
LASTING = regex(rf",? ?{_TIME}|{_TOLL.pattern}")
_GIVES_FOR_A_TIME = regex(rf"(?:[\w'-]+ ){{1,5}}{_TIME}")
_IS_FOR_A_TIME = regex(rf"((?:[\w'-]+ ){{1,3}})is (?:[\w'-]+ ){{1,3}}{_TIME}")
_WORD = r"(?!(?:for|until|and|then|from|on|each|every|per)\b)(?!d\d)[^\W\d_](?:[\w'-]*\w)?"
_NAME = regex(rf"{_WORD}(?: {_WORD}){{0,2}}(?![\w'-])")
_HAS_AN_OPENING = regex(r"(?i)\b(?:give|cure|is|are|remove|end)\b")
_ONLY_TALK = ("not", "no", "never", "still", "already", "up", "next", "first", "last", "back", "in", "here", "ready")


class ImprovisingGrammar:
    """`known` are the game's own statuses, and the conditions that anyone has."""

    def __init__(self, game: AnyGame, fighters: Names, known: Collection[str]) -> None:
        self.game, self.fighters = game, fighters
        self.known = {fold(name): name for name in known}

    def harm(self, cursor: Cursor, verb: str) -> Harm | Afflict | None:
        """What follows "damage" or "heal"."""
        whom = self._whom(cursor, f"{verb} NAME N")
        cursor.take("for", "by")
        dice, plus = read_amount(cursor, f"The amount to {verb}")
        cursor.take("hp", "damage" if verb == "damage" else "hp", fold(self.game.health) or "hp")
        if cursor.take(*_EACH_ROUND):
            return self._each_round(cursor, whom, EachRound(verb == "heal", dice, plus))
        if cursor.take("each") and (dice or cursor.word == "turn"):
            cursor.fail(f"One roll serves all. For more, write an edit for each, or “{verb} NAME N each round”.")
        if cursor.word == "for":
            cursor.fail(f"Write “GM: {verb} NAME N each round for R rounds”.")
        rolled = cursor.match(_ROLLED)
        return Harm(
            whom, verb == "heal", dice, plus, tuple(map(int, re.findall(r"-?\d+", rolled[1]))) if rolled else ()
        )

    def condition(self, cursor: Cursor) -> Afflict | Lift | None:
        """The giving or ending of a condition, if one stands here. Story is full of "give" and "is", so a condition
        must come with a time, or be written as a name."""
        start = cursor.at
        for form in (
            (self._given, self._cured, self._taken_off, self._stated) if _HAS_AN_OPENING.search(cursor.rest) else ()
        ):
            if change := form(cursor):
                return change
            cursor.at = start
        return None

    def _whom(self, cursor: Cursor, form: str) -> Group:
        group = read_group(cursor, self.fighters)
        if group is None:
            cursor.fail(f"“{form}” takes one of {listed(self.fighters.names, 'or')}, or several, “side N” or “all”.")
        return group

    def _perhaps_whom(self, cursor: Cursor) -> Group | None:
        """In what may be story a name is given in whole words, lest "he" be taken for Hector."""
        start = cursor.at
        with suppress(Refusal):
            if group := read_group(cursor, self.fighters):
                typed = set(re.findall(r"\w+", cursor.text[start : cursor.at]))
                return group if all(typed & set(re.findall(r"\w+", fold(name))) for name in group.names) else None
        return None

    def _whom_unless_story(self, cursor: Cursor) -> Group | None:
        """After a verb, a name that is one slip out is pointed out if at most a condition follows it."""
        word, is_brief = cursor.word, re.fullmatch(r"\S{4,}(?: of)?(?: \S+)?", cursor.rest)
        group = self._perhaps_whom(cursor)
        if group is None and is_brief and (near := self.fighters.slip(word)):
            cursor.fail(f"Did you mean {near}?")
        return group

    def _each_round(self, cursor: Cursor, whom: Group, toll: EachRound) -> Afflict:
        name, rounds = self._source(cursor), _rounds(cursor)
        return Afflict(whom, name or self._source(cursor), rounds, toll)

    def _source(self, cursor: Cursor) -> str:
        if not (opening := cursor.take("from", "as", "called", "named", "(")):
            return ""
        if not (name := self._name(cursor)) or (opening == "(" and not cursor.take(")")):
            cursor.fail("Name it in up to three words, as in “from Burning”.")
        return name

    def _given(self, cursor: Cursor) -> Afflict | None:
        if not cursor.take("give"):
            return None
        if _GIVES_FOR_A_TIME.match(cursor.rest) and "?" not in cursor.rest:
            whom = self._whom(cursor, GIVING)
            if not (name := self._name(cursor)):
                cursor.fail(f"Write “GM: {GIVING}”.")
            return self._lasting(cursor, whom, name)
        group = self._whom_unless_story(cursor)
        return self._afflicted(cursor, group, plainly=True) if group else None

    def _stated(self, cursor: Cursor) -> Afflict | Lift | None:
        if "?" in cursor.rest:
            return None
        timed = _IS_FOR_A_TIME.match(cursor.rest)
        whom = self._perhaps_whom(cursor)
        if whom is None and timed and len(timed[1]) > 4 and (near := self.fighters.slip(timed[1].strip())):
            cursor.fail(f"Did you mean {near}?")
        if whom is None or not cursor.take("is", "are"):
            return None
        if cursor.take("no longer"):
            name = self._term(cursor)
            return Lift(whom, name) if name else None
        return self._afflicted(cursor, whom, plainly=False)

    def _afflicted(self, cursor: Cursor, whom: Group, *, plainly: bool) -> Afflict | None:
        """Unless it is `plainly` an order, even a known status needs its capital, or it may only be story."""
        start = cursor.at
        name = self._name(cursor)
        if not name or fold(name).split()[0] in _ONLY_TALK:
            return None
        if not LASTING.match(cursor.rest):
            is_named = _is_capitalised(cursor, name) and (plainly or whom == Group(whom.names))
            is_a_state = plainly and (fold(name) in self.known or name.endswith("ed"))
            has_filler = cursor.text[start : cursor.at].strip().removeprefix("now ") != fold(name)
            if has_filler or not (is_named or is_a_state) or fold(name) in (*OUTCOMES, *self.fighters.spellings):
                return None
        return self._lasting(cursor, whom, name)

    def _lasting(self, cursor: Cursor, whom: Group, name: str) -> Afflict:
        toll, rounds = self._toll(cursor), _rounds(cursor)
        toll = toll or self._toll(cursor)
        if re.match(r"(?:for )?\d", cursor.rest):
            cursor.fail(f"Write “GM: {GIVING}”.")
        return Afflict(whom, name, rounds, toll)

    def _toll(self, cursor: Cursor) -> EachRound | None:
        """Such as ", 1d4 damage a round"."""
        if not _TOLL.match(cursor.rest):
            return None
        opening = cursor.take(",", ":", "(", "with", "for")
        amount, kind = read_amount(cursor, "The amount"), cursor.take("damage", "healing")
        if not (kind and cursor.take(*_EACH_ROUND)) or (opening == "(" and not cursor.take(")")):
            cursor.fail("Say which it is, as in “1d4 damage each round” or “2 healing each round”.")
        return EachRound(kind == "healing", *amount)

    def _cured(self, cursor: Cursor) -> Lift | None:
        if not (cursor.take("cure") and (whom := self._whom_unless_story(cursor))):
            return None
        cursor.take("of")
        return Lift(whom, self._name(cursor))

    def _taken_off(self, cursor: Cursor) -> Lift | None:
        if not cursor.take("remove", "end") or cursor.look_up(self.fighters.spellings) is not None:
            return None
        name = self._term(cursor)
        whom = self._perhaps_whom(cursor) if name and cursor.take("from", "on") else None
        return Lift(whom, name) if whom else None

    def _term(self, cursor: Cursor) -> str:
        name = self._name(cursor)
        return name if name and (fold(name) in self.known or _is_capitalised(cursor, name)) else ""

    def _name(self, cursor: Cursor) -> str:
        """The longer of a name that is known and the words that stand here, as they were typed."""
        start = cursor.at
        known, end = cursor.look_up(self.known), cursor.at
        cursor.at = start
        if not known and cursor.take("on fire"):  # "On" is otherwise filler.
            return "On fire"
        if (words := cursor.match(_NAME)) and cursor.at > end:
            typed = _as_typed(cursor, words[0])
            return typed[0].upper() + typed[1:]
        cursor.at = end
        return known or ""


def read_amount(cursor: Cursor, what: str) -> tuple[str, int]:
    """Any dice, and what is added to them."""
    if not (typed := cursor.match(_FORMULA)):
        number = cursor.number()
        if number is None:
            cursor.fail(f"{what} must be a whole number, or dice such as 2d4+1.")
        return "", number
    formula = Formula.read(typed[0])
    if [times for times, part in formula.terms if part] != [1] or formula.stats:
        raise Refusal(f"“{shortened(typed[0])}” is more than one kind of dice and a number. Write it like 2d4+1.")
    if re.search(r"\d!$", typed[0]) and not cursor.rest:
        raise Refusal(f"If the dice are to explode, write {typed[0]}! with two marks. If not, leave the mark out.")
    return str(formula.dice[0]), formula.modifier({})


def _rounds(cursor: Cursor) -> int | None:
    """None for a condition that lasts until it is removed."""
    start = cursor.at
    cursor.take(",")
    if not cursor.take(*_FOR_GOOD):
        cursor.take("for", "for the next")
        rounds = 1 if cursor.take("a round") else _counted_rounds(cursor)
        if rounds is not None:
            return rounds
        cursor.at = start
    return None


def _counted_rounds(cursor: Cursor) -> int | None:
    number = cursor.look_up(IN_WORDS) or cursor.number()
    if cursor.word in ("turn", "turns"):
        cursor.fail("Give the time in rounds, as in “for 2 rounds”.")
    return number if cursor.take("round", "rounds") else None


def _as_typed(cursor: Cursor, words: str) -> str:
    """Words that have just been read, with their capitals and accents."""
    typed = re.findall(r"[^\W\d_](?:[\w'’-]*\w)?", cursor.typed)
    spelled = {fold(word): word for word in typed}
    return " ".join(spelled.get(word, word) for word in words.split())


def _is_capitalised(cursor: Cursor, name: str) -> bool:
    typed = _as_typed(cursor, fold(name))
    return typed[0].isupper() and not typed.isupper() and not re.search("['’]", typed)
