"""A fighter's line of orders."""

import re
from collections.abc import Collection
from copy import copy

from msgspec.structs import replace

from overseer.engine import Fighter, Verb
from overseer.engine.game import AnyGame
from overseer.engine.orders import CERTAIN, Order, Phrase, Pick
from overseer.referee.reading.conditions import PER_CENT, chance_at, condition_at
from overseer.referee.reading.cursor import FILLER, IN_WORDS, Cursor, Names
from overseer.referee.reading.items import ClearOrders, Concede, CutWith, Item
from overseer.referee.reading.roll_runs import DICE
from overseer.referee.reading.rolls import roll_at
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed
from overseer.text.words import COMMON_ORDERS, JOINING_WORDS, fold, one_slip

MAX_WORD = 60

_PICKS: dict[str, Pick] = {"weakest": "weakest", "strongest": "strongest"}
_GRAMMAR = (*JOINING_WORDS, *_PICKS)
_PRONOUNS = ("him", "her", "them", "it", "you", "me", "his", "their", "down", "off", "through", "in", "at")
_WAYS_TO_CUT = ("deep", "deeper", "short", "loose", "free", "back", "low", "high", "out", "up", "away", "across")
_CLEARING = ("clear orders", "clear my orders", "clear order")
_SPEECH = "Speech goes in quotation marks, and story on a line of its own."
_ROLLED = regex(rf"rolled\b|rolls?(?=:? (?:an? )?\d)|{DICE}")
_AND = regex(r"(?:, ?)?(?:and\b|&|\+)|,")
_CUT_WORD = regex(r"[^ ,;]+")


class Grammar:
    """The words of one game, for a fight with these fighters."""

    def __init__(self, game: AnyGame, fighters: Names, hidden: Collection[str] = ()) -> None:
        self.game, self.fighters, self.hidden = game, fighters, hidden
        self.verbs = {spelling: verb for verb in game.verb.values() for spelling in _spellings(verb)}
        self.reserved = {*FILLER, *_GRAMMAR, *COMMON_ORDERS, *(spelling.split()[0] for spelling in self.verbs)}
        self._any_verb = re.compile(
            rf"\b(?:{'|'.join(map(re.escape, [*self.verbs, *COMMON_ORDERS, 'clear order']))}|rolls? \d+)(?![\w'])"
        )

    def has_verb(self, text: str) -> bool:
        return bool(self._any_verb.search(fold(text)))

    def is_order(self, text: str) -> bool:
        clauses = _clauses(text)
        return self.has_verb(text) or any(self._slip(clause, alone=len(clauses) == 1) for clause in clauses)

    def opens_with_verb(self, text: str) -> bool:
        cursor = self._at_verb(text)
        opening = cursor.take(*self.verbs, *COMMON_ORDERS, *_CLEARING)
        return bool(opening or cursor.match(_ROLLED) or self._opening_slip(text))

    def _opening_slip(self, text: str) -> str | None:
        first, *others = _clauses(text) or [""]
        return self._slip(first, alone=not others or any(map(self.has_verb, others)))

    def _slip(self, clause: str, *, alone: bool) -> str | None:
        """The verb that a clause's opening is one slip from. `alone` is whether its line has no story beside it.

        Short verbs are one slip from everyday words, so they count only if what follows could follow a verb: "pas"
        and "figt Ilse", but not "Past caring". With another first letter, as in "Right, then", it is likelier still
        to be a word of its own, so it counts only before a name, or as a whole order.
        """
        cursor = self._at_verb(clause)
        words = re.findall(r"[\w']+", cursor.rest[:60].partition(cursor.word)[2]) if cursor.word else []
        typed = [" ".join([cursor.word, *words[:more]]) for more in (0, 1)]
        verbs = [word for word in (*self.game.verb, *COMMON_ORDERS, "always") if len(word) > 3]
        verb = next((verb for verb in verbs for each in typed if one_slip(each, verb)), None)
        if verb is None:
            return None
        follows = "".join(words[len(verb.split()) - 1 :][:1])
        start = follows if len(follows) > 2 else f"{follows} "
        aimed = any(f"{name} ".startswith(start) for name in self.fighters.spellings) or follows in _PICKS
        if cursor.word[0] == verb[0]:
            counts = len(verb) > 5 or follows in ("", *_GRAMMAR)
        else:
            counts = alone and (follows in ("", "with", "when", "if") or (len(verb) > 5 and " " not in verb))
        return verb if aimed or counts else None

    def read(self, text: str, speaker: Fighter | None) -> list[Item]:
        cursor = Cursor(text, self.reserved)
        items: list[Item] = []
        cursor.separator()
        while cursor.rest:
            phrases = [(at, item) for at, item in enumerate(items) if isinstance(item, Phrase)]
            if phrases and (manner := self._manner(cursor)):
                at, phrase = phrases[-1]
                items[at] = replace(phrase, manner=one_manner(phrase.manner, manner))
            else:
                items += self._rolls(cursor) or [self._item(cursor, speaker)]
            if not cursor.separator() and not _ROLLED.match(cursor.word) and not self._manner(copy(cursor)):
                cursor.fail("Part one order from the next with a comma, and put story on a line of its own.")
        return items

    def _at_verb(self, text: str) -> Cursor:
        cursor = Cursor(text[:200], self.reserved)
        cursor.separator()
        cursor.take("always", "next")
        return cursor

    def _rolls(self, cursor: Cursor) -> list[Reported]:
        opening = cursor.match(_ROLLED)
        if opening is None:
            return []
        if not opening[0].startswith("roll") and opening.start() and "," not in cursor.text[: opening.start()]:
            cursor.fail("Part an order from its roll with a comma.")  # One phrase before dice may be only their label.
        found = roll_at(cursor.text, opening.start(), self._is_orderly)
        if found is None:
            cursor.fail("Say what the dice showed, as in “rolled 11” or “rolled 4 3 4”.")
        if found.fault:
            raise Refusal(found.fault)
        if found.doubtful:
            cursor.fail("Say what the dice alone showed, as in “rolled 11”.")
        cursor.at = found.end
        return found.reports

    def _item(self, cursor: Cursor, speaker: Fighter | None) -> Item:
        match cursor.take("concede", "concedes", "cut", *_CLEARING, "always", "next"):
            case "concede" | "concedes":
                return Concede()
            case "cut":
                return self._cut(cursor)
            case "always" | "next" as opening:
                phrase = self._phrase(cursor, speaker)
                if self.game.verb[phrase.verb].aside:
                    raise Refusal(f"“{phrase.verb}” changes no number, so cannot be left ahead. Say “{opening} pass”.")
                return self._order(cursor, phrase, once=opening == "next")
            case "clear order":
                is_once = cursor.take("always", "next") == "next"
                return ClearOrders(self._order(cursor, self._phrase(cursor, speaker), once=is_once))
            case None:
                order = self._order(cursor, self._phrase(cursor, speaker))
                return order if order.when or order.chance < CERTAIN else order.phrase
        return ClearOrders()

    def _order(self, cursor: Cursor, phrase: Phrase, *, once: bool = False) -> Order:
        chance, when = chance_at(cursor), condition_at(cursor, self.game)
        return Order(phrase, when, once, chance if chance < CERTAIN else chance_at(cursor))

    def _is_orderly(self, word: str) -> bool:
        return word in self.reserved or bool(self._slip(word, alone=False))

    def _cut(self, cursor: Cursor) -> CutWith:
        found = _CUT_WORD.match(cursor.text, cursor.at + 1)
        word = found[0].rstrip(".!") if found else ""
        someone = {part for name in self.fighters.spellings for part in name.split()}.union(_PRONOUNS)
        if not found or not 0 < len(word) <= MAX_WORD or word in someone:
            cursor.fail(f"Cut the dice with one word of up to {MAX_WORD} letters that means no fighter: “cut walnut”.")
        if found[0].endswith("!") or word in _WAYS_TO_CUT:
            cursor.fail(f"To cut the dice, give a word that could be nothing else: “cut walnut”. {_SPEECH}")
        cursor.at = found.end()
        return CutWith(word)

    def _phrase(self, cursor: Cursor, speaker: Fighter | None) -> Phrase:
        verb = cursor.look_up(self.verbs)
        if verb is None:
            slip = self._opening_slip(cursor.rest)
            known = listed([*self.game.verb, *COMMON_ORDERS], "or")
            cursor.fail(f"Did you mean “{slip}”? {_SPEECH}" if slip else f"An order starts with {known}. {_SPEECH}")
        thing = self._thing(cursor, verb, speaker) if verb.thing else ""
        amount = self._amount(cursor) if verb.amount else 0
        if verb.target is None:
            # "pursue Ilse" and "escape from Ilse" say no more than the verb does.
            cursor.take("from")
            cursor.name(self.fighters)
            return Phrase(verb.word, thing, manner=self._manner(cursor), amount=amount)
        targets, pick = self._targets(cursor, speaker)
        if manner := "" if targets or pick else self._manner(cursor):
            targets, pick = self._targets(cursor, speaker)
        others = self._others(cursor, targets[0], speaker) if len(targets) == 1 and not pick else ()
        if verb.amount and not amount:
            amount = self._amount(cursor, after=(*targets, *others)[-1] if targets else "")
        return Phrase(verb.word, thing, targets, pick, manner or self._manner(cursor), amount, others)

    def _amount(self, cursor: Cursor, after: str = "") -> int:
        """A bare number `after` a name that others share may be a slip for one of them, as in "Wolf 3"."""
        ahead = copy(cursor)
        if not ahead.take("for", "with", "by") and any(name.startswith(f"{after} ") for name in self.fighters.names):
            return 0
        if copy(ahead).look_up(self.fighters.spellings) or copy(ahead).match(PER_CENT):  # Such as "Two Tongues".
            return 0
        amount = ahead.look_up(IN_WORDS) or ahead.number()
        if amount is not None and amount < 1:
            raise Refusal(f"An amount is 1 or more, so it cannot be {amount}.")
        cursor.at = ahead.at if amount else cursor.at
        return amount or 0

    def _others(self, cursor: Cursor, first: str, speaker: Fighter | None) -> tuple[str, ...]:
        """Further targets. Each needs a whole word of its name, since another order could stand in its place."""
        named = [first]
        while (ahead := copy(cursor)).match(_AND) and not copy(ahead).take(*self.verbs, *COMMON_ORDERS):
            words = (word for spelling in self.fighters.spellings for word in spelling.split() if word not in FILLER)
            name = ahead.name(self.fighters) if copy(ahead).take(*words, *self.fighters.spellings) else None
            name = name or (speaker.name if speaker and ahead.take("me", "myself") else None)
            if not name:
                break
            if name in named:
                raise Refusal(f"That order names {name} twice. Name each target once.")
            named.append(name)
            cursor.at = ahead.at
        return tuple(named[1:])

    def _thing(self, cursor: Cursor, verb: Verb, speaker: Fighter | None) -> str:
        things = Names(speaker.things() if speaker else ())
        thing = cursor.name(things)
        if thing is None:
            typed = re.split(r"[,;.]| on | at ", cursor.rest)[0]
            cursor.fail(
                f"Name something to {verb.word} that is on the fighter's sheet.{self.nearest_thing(typed, speaker)}"
            )
        return thing

    def nearest_thing(self, typed: str, speaker: Fighter | None) -> str:
        """A sentence on what the speaker has that is most like this, unless their sheet is hidden."""
        from difflib import get_close_matches  # Only a refusal needs it.

        things = {fold(thing): thing for thing in speaker.things()} if speaker else {}
        if not speaker or speaker.name in self.hidden or not things:
            return ""
        close = get_close_matches(fold(typed)[:100], things, n=1, cutoff=0.5)
        return f" Did you mean {things[close[0]]}?" if close else f" {speaker.name} has {listed(things.values())}."

    def nearest_fighter(self, typed: str) -> str:
        slip = self.fighters.slip(fold(typed))
        return f"Did you mean {slip}?" if slip else f"The fighters are {listed(self.fighters.names)}."

    def _targets(self, cursor: Cursor, speaker: Fighter | None) -> tuple[tuple[str, ...], Pick]:
        targets: list[str] = []
        while not targets or cursor.take("or"):
            if not targets and copy(cursor).match(PER_CENT):
                break
            target = cursor.name(self.fighters)
            if not target and speaker and cursor.take("me", "myself", "self"):
                target = speaker.name
            if target:
                targets.append(target)
            elif pick := cursor.look_up(_PICKS):
                cursor.take("foe", "enemy")
                return tuple(targets), pick
            elif targets or (cursor.word[:1].isalnum() and cursor.word not in self.reserved):
                cursor.fail(self.nearest_fighter(cursor.word))
            else:
                break
        return tuple(targets), ""

    def _manner(self, cursor: Cursor) -> str:
        spellings = {
            f"{opening} {manner}": manner for manner in self.game.manners for opening in ("with", "with my", "using")
        }
        manner = cursor.look_up(spellings | {f"without {manner}": "" for manner in self.game.manners})
        if not manner:
            return ""
        ahead = copy(cursor)
        ahead.match(_AND)
        second = ahead.look_up(spellings | {each: each for each in self.game.manners if each not in self.verbs})
        return one_manner(manner, second) if second and not copy(ahead).name(self.fighters) else manner


def one_manner(first: str, second: str) -> str:
    """The manner of an order that may have been given one already."""
    if first not in ("", second):
        raise Refusal(f"An order cannot be both “with {first}” and “with {second}”. Choose one.")
    return second


def _clauses(text: str) -> list[str]:
    return [clause for clause in re.split(r"[,;.!]| then | and ", text) if clause.strip()]


def _spellings(verb: Verb) -> list[str]:
    """In the third person, it is "takes cover" but "chain heals"."""
    first, space, rest = verb.word.partition(" ")
    at_its_end = [_third_person(verb.word)] if rest and verb.word.split()[-1] not in _PRONOUNS else []
    return [verb.word, f"{_third_person(first)}{space}{rest}", *at_its_end, *verb.also]


def _third_person(verb: str) -> str:
    return verb + ("es" if verb.endswith(("s", "ch")) else "s")
