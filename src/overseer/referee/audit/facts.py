"""Comparing what was stored with what the rules give today, by its facts: kinds, names, numbers and statuses.

The words around the facts are free to change from one release to the next, so they are only reported.
"""

import re
from collections.abc import Iterable
from typing import Any

from overseer.engine import Fight, StatusChanged
from overseer.engine.events import STATUS_WORDINGS, every_event
from overseer.engine.game import AnyGame
from overseer.referee.record.board import Score
from overseer.referee.record.log import BLANK, Line, Term
from overseer.referee.show.replies import sentence

DICE = r"\d{1,9}d(?:\d{1,9}|F|\{[\d,-]{1,600}\})!{0,2}(?:k[hl]\d{1,9})?(?:>=-?\d{1,9}(?:!!)?)?"

_NUMBER = rf"(?P<minus>(?<!\w)(?:[−–-]|minus) ?)?(?P<number>{DICE}|\d+(?:,\d{{3}})*)"
_RULING = r"\w+=[\w-]+"
_CHOICES_IN_EDITS = ("damages", "heals", "yes", "no")
_NO_TERM = Term("")


class Facts:
    """What counts as a fact in one fight. Besides numbers, it is a ruling, or the name of a fighter, power or item."""

    def __init__(self, game: AnyGame, fight: Fight[Any]) -> None:
        names = {name for fighter in fight.fighters for name in (fighter.name, *fighter.things())}
        longest_first = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name)))) or "(?!)"
        self._fact = re.compile(rf"(?<!\w)(?P<name>{_RULING}|{longest_first})(?!\w)|{_NUMBER}")
        self._choices = {*game.verb, *_CHOICES_IN_EDITS}
        self._rules = game._rules

    def of(self, text: str) -> list[str]:
        return [
            found["name"] or ("−" if found["minus"] else "") + found["number"].replace(",", "")
            for found in self._fact.finditer(text)
        ]

    def same_line(self, stored: Line, ours: Line) -> bool:
        if (stored.kind, stored.remark) != (ours.kind, ours.remark):
            return False
        if stored == ours:
            return True
        if self._rules and stored.terms.keys() != ours.terms.keys():
            return self._same_sentence(stored, ours)
        terms = [
            (stored.terms.get(name, _NO_TERM), ours.terms.get(name, _NO_TERM)) for name in stored.terms | ours.terms
        ]
        # Blanks side by side, or a sign before one, would make a number that no term holds.
        held = self._of_all([ours.wording, *(text for _, term in terms for text in (term.text, term.working))])
        return (
            all(self._same_term(*pair) for pair in terms)
            and self._same_wording(stored, ours)
            and set(self.of(sentence(stored))) <= {*held, *self.of(sentence(ours))}
            and (not ours.tells(StatusChanged) or _statuses(stored) <= _statuses(ours))
        )

    def same_score(self, stored: Score, ours: Score, columns: Iterable[str]) -> bool:
        """A game may have gained a number since, but each that the score sheet shows must be there."""

        def facts(score: Score) -> object:
            numbers = {name: score.numbers.get(name) for name in (*stored.numbers, *columns)}
            notes = [list(map(self.of, notes)) for notes in (score.marks, score.effects, score.figures)]
            return score.name, score.side, score.status, score.hp, score.max_hp, numbers, notes

        return facts(stored) == facts(ours)

    def _of_all(self, texts: Iterable[str]) -> list[str]:
        return [fact for text in texts for fact in self.of(text)]

    def _same_sentence(self, stored: Line, ours: Line) -> bool:
        """For a rulebook's line that was stored with other blanks."""
        was, now = (Term(sentence(line)) for line in (stored, ours))
        return was == now or (self._same_term(was, now) and not self._reads_as_another_kind(stored))

    def _same_term(self, stored: Term, ours: Term) -> bool:
        """A word for a choice may come or go with a wording, but may not give way to another."""
        was, now = (self._choices.intersection(re.findall(r"\w+", term.text)) for term in (stored, ours))
        other_choice = was - now and now - was
        return (
            not other_choice
            and self.of(stored.text) == self.of(ours.text)
            and self.of(stored.working) == self.of(ours.working)
        )

    def _same_wording(self, stored: Line, ours: Line) -> bool:
        """Other words will do. Other facts or choices, or the same words round other blanks or events, will not."""
        if stored.wording == ours.wording:
            return True
        was, now = (BLANK.sub("{}", line.wording) for line in (stored, ours))
        is_anothers = stored.wording in _wordings_beside(ours) or self._reads_as_another_kind(stored)
        return was != now and self._same_term(Term(was), Term(now)) and not is_anothers

    def _reads_as_another_kind(self, line: Line) -> bool:
        kinds = self._rules.kinds_worded_as(sentence(line)) if self._rules else ()
        return bool(kinds) and line.kind not in kinds


def _wordings_beside(line: Line) -> set[str]:
    """The wordings of the events that are defined along with this line's."""
    events = [event for event in every_event() if hasattr(event, "wording")]
    modules = {event.__module__ for event in events if line.tells(event) and event.wording == line.wording}
    return {event.wording for event in events if event.__module__ in modules}


def _statuses(line: Line) -> set[str]:
    """A line stores a status only as words. They mean whichever they name, or are today's wording of."""
    words = f"{line.wording} {line.terms.get('status', _NO_TERM).text}".lower()
    return {
        status
        for status, wording in STATUS_WORDINGS.items()
        if re.search(rf"\b(?:{status}|{re.escape(wording)})\b", words)
    }
