"""A speaker's moves as they are gathered: one for each question, and as many actions as the turn has."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from overseer.engine.orders import Phrase
from overseer.referee.reading.items import Item
from overseer.referee.reading.lines import Line
from overseer.referee.reading.loose.clauses import Certainty
from overseer.referee.reading.loose.inflection import is_past
from overseer.referee.reading.loose.labels import Owned
from overseer.referee.reading.loose.lexicon import Lexicon
from overseer.referee.reading.loose.mentions import Manner
from overseer.referee.reading.loose.moves import Move
from overseer.referee.reading.loose.sequence import Sequel, ahead, check_for_one_round, is_doubled, sequel
from overseer.referee.reading.loose.words import Fit, Role, Word, saying, without
from overseer.referee.reading.phrases import one_manner
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.phrasing import shortened


class Plan:
    """`said` are the moves already made in this turn. `doubts` are the lines that leave the plan in doubt, and
    `used` those that it was taken from."""

    def __init__(self, lexicon: Lexicon, tidy: Sequence[Item]) -> None:
        self.lexicon, self.prospects, self.tidy = lexicon, lexicon.prospects, tidy
        verbs = lexicon.game.verb
        self.moves = [Move.tidy(verbs[item.verb], item) for item in tidy if isinstance(item, Phrase)]
        self.said = [Move.tidy(verbs[phrase.verb], phrase) for phrase in self.prospects.said]
        self.doubts: list[Line] = []
        self.used: list[Line] = []

    def items(self) -> list[Item]:
        """The tidy orders as they were given, and then the others in the order in which they will be asked."""
        tidy = (move for move in self.moves if move.is_tidy)
        items = [_amended(item, next(tidy)) if isinstance(item, Phrase) else item for item in self.tidy]
        loose = sorted((move for move in self.moves if not move.is_tidy), key=self.how_soon)
        return [*items, *(move.phrase for move in loose)]

    @property
    def has_tidy_rolls(self) -> bool:
        return any(isinstance(item, Reported) for item in self.tidy)

    @property
    def owes_a_roll(self) -> bool:
        return self.prospects.asked == "roll"

    def with_rolls(self, rolls: Sequence[Owned]) -> list[Item]:
        """Its items and these rolls. One that is owed now goes first."""
        reports = [roll.report for roll in rolls]
        owed_now = 1 if self.owes_a_roll and not self.has_tidy_rolls else 0
        return [*reports[:owed_now], *self.items(), *reports[owed_now:]]

    def how_soon(self, move: Move) -> tuple[int, bool]:
        return self.prospects.how_soon(move.verb), not move.verb.free

    def answers(self, move: Move) -> bool:
        return any(each.question == move.question for each in self.moves + self.said)

    def is_offered(self, move: Move) -> bool:
        return bool(self.prospects.uses_of(move.thing)) if move.thing else self.prospects.offers(move.verb)

    def possible_targets(self, move: Move) -> list[str]:
        options = self.prospects.uses_of(move.thing) if move.thing else self.prospects.options
        return list(dict.fromkeys(each.target for each in options if each.verb is move.verb and each.target))

    def take(self, moves: Iterable[Move]) -> None:
        """Take the sure moves, and weigh against them the likely ones for the same questions."""
        misplaced = []
        for move in sorted(moves, key=lambda move: (-move.certainty, not move.verb.free)):
            if move.certainty < Certainty.SURE and not self.answers(move):
                continue
            self._narrow(move)
            if rivals := [each for each in self.moves if each.question == move.question]:
                check_for_one_round(rivals[-1], move)
                if not (self._take_further(rivals[-1], move) or any(self._merge(rival, move) for rival in rivals)):
                    self._contest(rivals[-1], move)
            elif self._repeats(move):
                self.used.append(move.clause.line)
            elif self.is_offered(move):
                self._add(move)
                if is_doubled(move) and self._has_room():
                    self._add(replace(move, certainty=Certainty.LIKELY))
            else:
                misplaced.append(move)
        for move in misplaced:
            self._take_misplaced(move)

    def take_in_doubt(self, move: Move) -> None:
        move.certainty = Certainty.LIKELY
        self._narrow(move)
        for attack in self.outdone_by(move):
            self.moves.remove(attack)
            move.targets = attack.targets or move.targets
        self._add(move)

    def trying(self, move: Move) -> "Plan":
        """A copy that has taken this move too."""
        trial = copy(self)
        trial.moves, trial.doubts, trial.used = list(map(copy, self.moves)), [], []
        trial.take_in_doubt(copy(move))
        return trial

    def outdone_by(self, told: Move) -> list[Move]:
        """A loose "attack" may be the word for a power that the story names, or for its grapple."""
        if told.verb is self.lexicon.attack or told.fit is Fit.FAINT or told.rider:
            return []
        attacks = [move for move in self.moves if move.verb is self.lexicon.attack and not move.is_tidy]
        if told.fit < Fit.EXACT:
            attacks = [move for move in attacks if not move.targets or move.clause.labels_a_roll]
        return [move for move in attacks if self._as_one(move, told) is told]

    def take_manner(self, manner: Manner) -> None:
        """It goes with the move in its clause or sentence, or else with the only move that can take it."""
        clause, is_sure = manner.clause, manner.certainty is Certainty.SURE
        having_it = [move for move in self.moves if move.manner == manner.name and not move.is_tidy]
        if manner.certainty is Certainty.NONE and clause.set_apart and clause.having(Role.NOT):
            self.doubts += [clause.line for move in having_it if not self.moves[1:]]
        own = [move for move in self.moves if move.clause is clause and self.moves[1:] and move.spends_the_turn]
        is_taken = any(move.manner == manner.name for move in own or self.moves + self.said)
        if manner.certainty is Certainty.NONE or is_taken:
            return
        able = [move for move in self.moves if self.prospects.offers(move.verb, manner.name)]
        beside = [move for move in (self.moves if is_sure else able) if move.clause is clause]
        fitting = beside or [move for move in able if move.clause.sentence is clause.sentence] or able
        if fitting:
            had = fitting[-1].manner
            fitting[-1].manner = one_manner(had, manner.name) if is_sure else had or manner.name
            self.used.append(clause.line)
        elif is_sure and (made := [move for move in self.said if move.verb.stake]):
            raise Refusal(
                f"“{shortened(clause.line.plain)}” comes too late, since “{made[-1].verb.word}” has been played "
                f"without {manner.name}. The game master can undo that post."
            )
        if (fitting and not is_sure) or fitting[1:]:
            self.doubts.append(clause.line)

    @property
    def _actions(self) -> int:
        return sum(move.spends_the_turn for move in self.moves)

    def _has_room(self) -> bool:
        return self._actions < self.prospects.actions([move.phrase for move in self.moves if move.verb.free])

    def _take_further(self, last: Move, move: Move) -> bool:
        """Take it if it is an action that follows the last, and the turn has one more."""
        kind = sequel(last, move)
        is_a_word_for_it = self._as_one(last, move) and (last.thing or move.thing or last.verb is move.verb)
        are_both_aimed = all(each.is_tidy or each.is_aimed_in_its_clause for each in (last, move))
        if kind is Sequel.NONE or (is_a_word_for_it and not are_both_aimed):
            return False
        if self._has_room():
            move.certainty = Certainty.LIKELY if kind is Sequel.POSSIBLE else move.certainty
            self._add(move)
            return True
        if kind is Sequel.SPELLED_OUT or (kind is Sequel.LISTED and self._actions > 1):
            raise Refusal(f"“{shortened(move.clause.line.plain)}” has more actions than the turn does. {ahead(move)}")
        return False

    def _add(self, move: Move) -> None:
        self._spread(move)
        self.moves.append(move)
        self.used.append(move.clause.line)
        if move.certainty < Certainty.SURE or move.targets[1:]:
            self.doubts.append(move.clause.line)

    def _spread(self, move: Move) -> None:
        """A move that may have several targets takes all whom its sentence goes on to name, in doubt unless
        they are a plain list."""
        options = (each for each in self.prospects.options if (each.verb, each.thing) == (move.verb, move.thing))
        most, words = max((each.most_targets for each in options), default=1), move.clause.sentence.words
        if most == 1 or not move.targets or saying(words, ("or",)):
            return
        after = list(takewhile(lambda word: word.role is not Role.NOT, words[words.index(move.word) :]))
        named = [word for word in after if self._whom(word) in self.possible_targets(move)]
        first, *others = dict.fromkeys([*move.targets, *map(self._whom, named)])
        listed = {*move.targets, *(self._whom(word) for word in named if word is after[-1])}
        between = after[after.index(named[0]) : after.index(named[-1])] if named else []
        joins = {word.text for word in without(between, Role.FIGHTER, Role.SELF)} - {"the"}
        if others and not (listed.issuperset(others) and joins == {"and"}):
            self.doubts.append(move.clause.line)
        move.targets, move.others = [first], tuple(others)

    def _whom(self, word: Word) -> str:
        if word.role is Role.SELF and word.text.endswith(("me", "self")):
            return self.lexicon.speaker.name
        return word.names[0] if word.role is Role.FIGHTER else ""

    def _repeats(self, move: Move) -> bool:
        """Whether it only says again what was chosen earlier in the turn, as the label of a roll does."""
        is_settled = move.verb.word in self.prospects.waived or any(self._as_one(each, move) for each in self.said)
        return is_settled and self.prospects.asked != move.verb.answers

    def _take_misplaced(self, move: Move) -> None:
        """A move that is not on offer is passed on for the rules to refuse, unless it could be a remark."""
        is_a_remark = not move.targets and (is_past(move.word.text) or bool(move.clause.having(Role.NUMBER)))
        if move.certainty < Certainty.SURE or move.fit < Fit.EXACT or is_a_remark:
            return
        if not self.moves or (move.spends_the_turn and not self.answers(move)):
            self._add(move)
        elif not self.tidy:
            self.doubts.append(move.clause.line)

    def _narrow(self, move: Move) -> None:
        """Names that cannot be its target are passed over, unless there is no other for the rules to refuse."""
        possible = self.possible_targets(move)
        fitting = [name for name in move.targets if name in possible]
        takes_none = self.is_offered(move) and not possible
        if fitting or takes_none or move.targets == [self.lexicon.speaker.name] or move.certainty < Certainty.SURE:
            move.targets = fitting

    def _as_one(self, first: Move, second: Move) -> Move | None:
        """The one move that both could be. "Attack" may be the word for any that is aimed, or label any roll."""
        agree = not first.targets or not second.targets or not set(first.targets).isdisjoint(second.targets)
        if first.question != second.question or not agree:
            return None
        if (first.verb, first.thing) == (second.verb, second.thing):
            return first
        for attack, other in ((second, first), (first, second)):
            is_a_label = attack.clause.labels_a_roll and attack.clause.line is not other.clause.line
            if attack.verb is self.lexicon.attack and (other.verb.target is not None or is_a_label):
                return other
        return None

    def _merge(self, rival: Move, move: Move) -> bool:
        """If both are one move, make the rival that move. A tidy order is never changed without a doubt."""
        one = self._as_one(rival, move)
        if one is None or (one is move and rival.is_tidy):
            return False
        attack = move if one is rival else rival
        if rival.verb is not move.verb and (one.certainty < Certainty.SURE or _is_an_order_beside(attack, one)):
            self.doubts.append(move.clause.line)
        self._spread(move)
        if move.amount not in (0, rival.amount) or move.others not in ((), rival.others):
            rival.amount, rival.others = move.amount or rival.amount, move.others or rival.others
            self.doubts.append(move.clause.line)
        rival.manner = one_manner(rival.manner, move.manner) if move.manner else rival.manner
        rival.verb, rival.thing, rival.targets = one.verb, one.thing, rival.targets or move.targets
        if not rival.is_tidy:
            self._narrow(rival)
        self.used.append(move.clause.line)
        return True

    def _contest(self, rival: Move, move: Move) -> None:
        """Of two sure moves for one question the later is likelier. A vague one cannot unseat a plain one, and nor can
        a line of story unseat a tidy order."""
        if rival.is_tidy and move.clause.strangers_around and not (move.clause.explicit or move.word.bold):
            return
        is_sure = move.certainty is Certainty.SURE
        is_definite = bool(move.targets) or (bool(move.thing) and move.clause.explicit)
        if (move.fit < rival.fit and not (is_sure and move.targets)) or not (is_sure or is_definite):
            return
        if not (is_sure and rival.fit < move.fit and not rival.targets):
            self.doubts.append(move.clause.line)
        if is_sure and self.is_offered(move):
            self._spread(move)
            rival.verb, rival.thing, rival.targets, rival.fit = move.verb, move.thing, move.targets, move.fit
            rival.amount, rival.others, rival.manner = move.amount, move.others, move.manner or rival.manner
            self.used.append(move.clause.line)


def _is_an_order_beside(attack: Move, other: Move) -> bool:
    """Whether an attack that could be the word for the other move is as likely an order of its own."""
    if attack.fit < Fit.EXACT or attack.clause.labels_a_roll:
        return False
    if attack.clause.line is not other.clause.line:
        return bool(attack.targets)
    are_apart = attack.clause is not other.clause or sequel(other, attack) is not Sequel.NONE
    return are_apart and not other.thing and attack.is_aimed_in_its_clause and other.is_aimed_in_its_clause


def _amended(phrase: Phrase, move: Move) -> Phrase:
    """A tidy phrase keeps its fallbacks and its pick, unless another move has taken its place."""
    if (phrase.verb, phrase.thing, list(phrase.targets)) == (move.verb.word, move.thing, move.targets):
        return structs.replace(phrase, manner=move.manner, amount=move.amount, others=move.others)
    return move.phrase
