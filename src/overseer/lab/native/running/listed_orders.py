"""Orders that are looked up as the fight runs, so that a search can try thousands of lists with one program.

`%extra` holds a page for each fighter whose orders are searched for. A page has the first row for each question, then
a count of the times that each row has been followed in this fight, then the rows, then what each test sees.
"""

from enum import IntEnum
from functools import partial
from typing import Any

from overseer.engine.game import AnyGame
from overseer.engine.orders import MAX_TESTS, Order
from overseer.lab.native.running.conditions import happens, looked_at, subject_of
from overseer.lab.native.running.menus import Choice
from overseer.lab.native.running.offers import Offer
from overseer.lab.native.running.orders import Take, follow
from overseer.lab.native.running.tactics import Searched, Wish
from overseer.lab.native.writing.arithmetic import every, pick
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lookups import element, tabulated
from overseer.lab.native.writing.values import ANY_NUMBER, Flag, Number, Symbol, domain_of, narrowed

MOST_ROWS = 256
_FURTHEST = 2**60


class _Word(IntEnum):
    """Of a row. Each test is three words from `TESTS` on: its number from 1, and the least and the most that pass."""

    MOVE, CHANCE, ONCE, TESTS = range(4)


ROW = _Word.TESTS + 3 * MAX_TESTS


class Pages:
    """How lists of orders are written down for the code."""

    def __init__(self, game: AnyGame, searched: Searched) -> None:
        self._moves = {move: number for number, move in enumerate(searched.moves)}
        self._tests = {(test.number, test.whose): number for number, test in enumerate(searched.tests, 1)}
        self.questions = list(dict.fromkeys(verb.answers for verb in game.verb.values()))
        self.question_of = {word: self.questions.index(verb.answers) for word, verb in game.verb.items()}
        self.counts = len(self.questions) + 1
        self.rows = self.counts + MOST_ROWS
        self.seen = self.rows + MOST_ROWS * ROW
        self.size = self.seen + 1 + len(searched.tests)

    def row(self, order: Order) -> list[int]:
        words = [self._moves[order.phrase], order.chance, order.once]
        for test in order.when.tests if order.when else ():
            passing = (-_FURTHEST, test.bound - 1) if test.side == "below" else (test.bound + 1, _FURTHEST)
            words += [self._tests[test.number, test.whose], *passing]
        return words + [0] * (ROW - len(words))


def follow_listed(offer: Offer, listed: Symbol, take: Take) -> None:
    """As `follow`."""
    setting = offer.scene.setting
    pages = Pages(setting.trial.game, setting.plan.searched)
    reader = _Reader(offer, pages, listed, take)
    if len(offer.scene.seats) == 2:
        reader.look_round()
    for question in sorted({pages.question_of[form.word] for form in offer.forms}):
        reader.go_through(question)


class _Reader:
    def __init__(self, offer: Offer, pages: Pages, listed: Symbol, take: Take) -> None:
        self.offer, self.scene, self.code, self.pages, self.take = offer, offer.scene, offer.code, pages, take
        self.searched = self.scene.setting.plan.searched
        self.page = tabulated(lambda it: it.page * pages.size, listed)
        self.is_inherited = tabulated(lambda it: it.is_inherited, listed)

    def look_round(self) -> None:
        """In a duel no test can turn on the target, so all are read at once. A row's then take one branch between them,
        where the processor would guess wrong at several."""
        for number, test in enumerate(self.searched.tests, 1):
            is_there, seen = looked_at(self.scene, test, subject_of(self.scene, test.whose, self.offer.chooser, None))
            word = self.code.operand(pick(is_there, seen, 2 * _FURTHEST))
            self.code.emit(f"store i64 {word}, ptr {self._pointer(self.pages.seen + number)}")

    def go_through(self, question: int) -> None:
        code, numbers = self.code, range(MOST_ROWS + 1)
        next_row, stop = Variable(code, self._load(question, numbers), numbers), self._load(question + 1, numbers)

        def one_row(end: Label) -> None:
            code.leave_unless((row := next_row.get()) < stop, end)
            with code.block() as passed_over:
                self._try(row, passed_over)
            next_row.set(row + 1)

        code.loop(one_row, [next_row])
        next_row.last()

    def _try(self, row: Number, passed_over: Label) -> None:
        code, offer, take = self.code, self.offer, partial(self._take, row, passed_over)
        if len(self.scene.seats) == 2:
            code.leave_unless(every(self._was_passed(row, at) for at in range(MAX_TESTS)), passed_over)
            return self._look_for(row, take)
        with code.block() as fits:
            self._look_for(row, lambda choice: code.jump(fits, offer.padded(choice)))
            code.jump(passed_over)
        self._test(row, fits.value.target, passed_over)
        return offer.as_chosen(fits.value, take)

    def _was_passed(self, row: Number, at: int) -> Flag:
        """Where the row has no test, its words are all 0, and so is what is seen."""
        first = _Word.TESTS + 3 * at
        seen = self._load(self.pages.seen + self._word(row, first, range(len(self.searched.tests) + 1)), ANY_NUMBER)
        return (self._word(row, first + 1, ANY_NUMBER) <= seen) & (seen <= self._word(row, first + 2, ANY_NUMBER))

    def _look_for(self, row: Number, take: Take) -> None:
        words, moves = {form.word for form in self.offer.forms}, self.searched.moves
        seat_of = self.scene.setting.openings[0].seat_of
        wishes = {number: Wish.of(Order(move), seat_of) for number, move in enumerate(moves) if move.verb in words}
        move = self._word(row, _Word.MOVE, range(len(moves) + 1))
        self.code.cases(move, lambda it: follow(self.offer, [wishes[it]] if it in wishes else [], take), wishes.get)

    def _test(self, row: Number, target: Symbol, passed_over: Label) -> None:
        code, tests = self.code, dict(enumerate(self.searched.tests, 1))
        place = Variable(code, 0, range(MAX_TESTS + 1))

        def seen_by(number: Number) -> Any:
            """All of these tests look at the same fighter."""
            subject = subject_of(self.scene, tests[domain_of(number)[0]].whose, self.offer.chooser, target)
            return code.cases(number, lambda it: looked_at(self.scene, tests[it], subject))

        def one_test(have_held: Label) -> None:
            code.leave_unless((at := place.get()) < MAX_TESTS, have_held)
            first = _Word.TESTS + 3 * narrowed(at, range(MAX_TESTS))
            code.leave_unless((number := self._word(row, first, range(len(tests) + 1))) > 0, have_held)
            is_there, seen = code.cases(narrowed(number, range(1, len(tests) + 1)), seen_by, lambda it: tests[it].whose)
            least, most = (self._word(row, first + after, ANY_NUMBER) for after in (1, 2))
            code.leave_unless(is_there & (least <= seen) & (seen <= most), passed_over)
            place.set(at + 1)

        code.loop(one_test, [place])
        place.last()

    def _take(self, row: Number, passed_over: Label, choice: Choice) -> None:
        code, count = self.code, self.pages.counts + row
        times = self._load(count, range(2**60))
        code.leave_if((self._word(row, _Word.ONCE, range(2)) > 0) & (self.is_inherited | (times > 0)), passed_over)
        if self.searched.mixes:
            code.leave_unless(happens(self.scene, self._word(row, _Word.CHANCE, ANY_NUMBER)), passed_over)
        code.emit(f"store i64 {(times + 1).name}, ptr {self._pointer(count)}")
        self.take(choice)

    def _word(self, row: Number, word: Number, domain: range) -> Number:
        return self._load(self.pages.rows + word + row * ROW, domain)

    def _load(self, place: Number, domain: range) -> Number:
        return self.code.emit(f"load i64, ptr {self._pointer(place)}", domain) if domain[1:] else domain[0]

    def _pointer(self, place: Number) -> str:
        return element(self.code, "%extra", self.page + place, len(self.searched.names) * self.pages.size)
