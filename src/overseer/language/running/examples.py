"""Trying a rulebook on its own ready characters and examples."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Event, Fighter, Health, Refusal, Roll, Secret, Sum, Table, Takes, Verb
from overseer.engine.fight import Phase
from overseer.engine.game import AnyGame
from overseer.engine.sheet import read_sheet
from overseer.engine.table import Asks
from overseer.language.book import Barred, Example, Expectation, Post, StatedDice
from overseer.language.faults import Fault
from overseer.language.limits import MAX_EXAMPLE_STEPS
from overseer.language.running.game import Rules
from overseer.language.running.wording import spelled
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

_LINES_RECALLED = 8

_NOT_SO = "What this line of the example expects is not so"


class _Over(Exception):
    """The example has come to its end, well or with a fault."""

    def __init__(self, fault: Fault | None = None) -> None:
        self.fault = fault


def try_characters(rules: Rules, game: AnyGame) -> Iterator[Fault]:
    for name, character in rules.book.characters.items():
        at = character.line
        try:
            sheet = read_sheet(game.form, character.sheet)
            fighter = game.read(sheet, game.rulebook()).fighter
            game.fight(rulings=game.default_rulings, fighters=[fighter]).settle(fighter)
        except Refusal as refusal:
            yield Fault(at, f"{name}'s sheet cannot be read. {refusal}")
            continue
        if not sheet.numbers and any(label.takes is Takes.STAT for label in game.form.labels):
            yield Fault(at, f"{name} has none of the stats. Give them after a colon, as in: {name}: Might 2")
            continue
        if not fighter.standing and not sheet.problems:
            advice = "A pool with a limit starts full, unless it says “from 0”."
            yield Fault(at, f"{name} is beaten before the fight begins. {advice}", warning=True)
        yield from (Fault(at, f"{name}'s sheet is not legal. {problem}") for problem in sheet.problems)
        yield from (Fault(at, f"{name}: {warning}", warning=True) for warning in sheet.warnings)
        for note in (note for note in sheet.notes if re.search(r"\d|:", note) and not sheet.warnings):
            yield Fault(at, f"{name}: “{shortened(note)}” names no stat, so it is only a note.", warning=True)


def try_examples(rules: Rules, game: AnyGame) -> Iterator[Fault]:
    steps = 0
    for example in rules.book.examples:
        table = _Script(rules, example, steps)
        try:
            table.play(game)
        except _Over as over:
            if over.fault:
                table.note(over.fault)
        except Refusal as refusal:
            table.faults.append(Fault(example.line, f"This example cannot be played. {refusal}"))
        yield from table.faults
        steps = table.steps


class _Script(Table):
    """Answers from an example's lines. When the rules need more than has been given, the next `expect` is tested."""

    def __init__(self, rules: Rules, example: Example, steps: int) -> None:
        self.rules, self.example, self.steps = rules, example, steps
        self.script = deque(example.steps)
        self.faults: list[Fault] = []
        self.posts: list[Post] = []
        self.faces: deque[tuple[int, int]] = deque()
        self.told: deque[Event] = deque(maxlen=_LINES_RECALLED)
        self.fight: Any = None

    def play(self, game: AnyGame) -> None:
        fight = self.fight = self.rules.fight(rulings=game.rulebook(self.example.rulings).rulings, phase=Phase.PLAYING)
        with self.rules.scene(fight, self) as scene:
            for side, names in enumerate(self.example.sides, 1):
                for name in names:
                    fight.fighters.append(self.rules.ready_fighter(name, scene.fight.rulings))
                    fight.fighters[-1].side = side
            self._take_lines()
            scene.run(self.example.setting, scene.frame(None, None))
        while not fight.outcome:
            game.turn(self, fight)
        while True:
            self._go_on(_ending(fight))

    def say(self, event: Event) -> None:
        self.told.append(event)

    def count_steps(self, steps: int) -> None:
        self.steps += steps + 50
        if self.steps > MAX_EXAMPLE_STEPS:
            raise Refusal(f"The examples are past the limit of {MAX_EXAMPLE_STEPS:,} steps in all.")

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        wanted = f"{fighter.name}'s {dice} for {roll.purpose}"

        def next_face() -> int:
            while not self.faces:
                self._go_on(f"The rules need {wanted}")
            line, face = self.faces.popleft()
            if face not in dice.faces:
                raise _Over(Fault(line, f"The {face} falls to {wanted}. Give each die's own face, one by one."))
            return face

        return roll.showing(fighter.name, dice.thrown(next_face))

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        choice = shortened(listed((f"“{option}”" for option in options), "or"), 300)
        while not (post := self._post_of(fighter.name)):
            self._go_on(f"The rules are waiting for {fighter.name} to say {choice}", fighter.name, options)
        self.posts.remove(post)
        meant = [action for option in options if (action := _as_meant(post.order, option, options, self.fight))]
        if len(meant) != 1:
            fault = "could mean more than one thing" if meant else "is not open"
            raise _Over(Fault(post.line, f"“{post.order}” {fault} here. {fighter.name} can say {choice}."))
        return meant[0]

    def waive(self, fighter: Fighter, *verbs: Verb) -> None:
        if (post := self._post_of(fighter.name)) and fold(post.order).startswith(verbs[0].word):
            self.posts.remove(post)

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        by_name = {fold(fighter.name): (fighter, options) for fighter, options in asks}
        while not (first := next((post for post in self.posts if fold(post.fighter) in by_name), None)):
            self._go_on(f"The rules are waiting for {listed((fighter.name for fighter, _ in asks), 'or')}")
        fighter, options = by_name[fold(first.fighter)]
        return fighter, self.choose(fighter, options)

    def ask_game_master(self, question: str, answers: Sequence[str]) -> str:
        while not (post := self._post_of("")):
            self._go_on(f"The rules are waiting for a line such as “GM: {answers[0]}”")
        self.posts.remove(post)
        if fold(post.order) not in answers:
            raise _Over(Fault(post.line, f"The game master can answer {listed(answers, 'or')}."))
        return fold(post.order)

    def note(self, fault: Fault) -> None:
        recalled = "".join(f"\n    {_plainly(event)}" for event in self.told)
        self.faults.append(Fault(fault.line, fault.message + (recalled and f" Just before that:{recalled}")))

    def _post_of(self, name: str) -> Post | None:
        return next((post for post in self.posts if fold(post.fighter) == fold(name)), None)

    def _take_lines(self) -> None:
        """Up to the next expectation."""
        while self.script and not isinstance(self.script[0], Expectation | Barred):
            step = self.script.popleft()
            if isinstance(step, StatedDice):
                self.faces += ((step.line, face) for face in step.faces)
            elif isinstance(step, Post):
                self.posts.append(step)

    def _go_on(self, where: str, asked: str = "", options: Sequence[Action] = ()) -> None:
        """Play has stopped, as `where` says. Everything given so far must have been used."""
        if self.posts:
            raise _Over(Fault(self.posts[0].line, f"The example does not get as far as this order. {where}."))
        if self.faces:
            unused = listed(str(face) for _, face in self.faces)
            raise _Over(Fault(self.faces[0][0], f"Some of these dice are not thrown: {unused}. {where}."))
        while self.script and isinstance(expected := self.script[0], Expectation | Barred):
            self.script.popleft()
            if isinstance(expected, Expectation):
                self._test(expected, where)
            elif expected.fighter != asked:
                raise _Over(Fault(expected.line, f"{expected.fighter} is not being asked here. {where}."))
            elif any(_as_meant(expected.order, option, options, self.fight) for option in options):
                raise _Over(Fault(expected.line, f"{_NOT_SO}. {where}."))
        if not self.script:
            raise _Over
        self._take_lines()

    def _test(self, expected: Expectation, where: str) -> None:
        with self.rules.scene(self.fight) as scene:
            if not scene.formula(expected.test, None):
                found = ""
                if subject := expected.subject:
                    found = f": by the rules, it comes to {spelled(scene.formula(subject.value, None), subject.type)}"
                self.note(Fault(expected.line, f"{_NOT_SO}{found}. It is tested {_at(where)}."))


def _at(where: str) -> str:
    return f"at the point where {where[0].lower()}{where[1:]}"


def _ending(fight: Any) -> str:
    if fight.outcome.kind != "win":
        return "The fight is a draw" if fight.outcome.kind == "draw" else "The fight is over, since one side has fled"
    return (
        f"The fight has been won by {listed(each.name for each in fight.fighters if each.side == fight.outcome.side)}"
    )


def _plainly(event: Event) -> str:
    """With totals and no working."""

    def plain(field: object) -> str:
        if isinstance(field, Secret):
            return plain(field.text)
        return str(field.total if isinstance(field, Sum) else field.hp if isinstance(field, Health) else field)

    return re.sub(r"\{(\w+)\}", lambda blank: plain(getattr(event, blank[1])), event.wording)


def _as_meant(order: str, option: Action, options: Sequence[Action], fight: Any) -> Action | None:
    """An example's order is the tidy one, but it may leave out the small words, and a target that is not in doubt."""
    verb, rest = option.verb, f" {fold(order).replace(',', ' ')} "
    spellings = sorted((verb.word, *verb.also), key=len, reverse=True)
    spelling = next((word for word in spellings if rest.startswith(f" {word} ")), verb.word)
    for needed in filter(None, [spelling, fold(option.thing), option.manner and f"with {option.manner}"]):
        if f" {needed} " not in rest:
            return None
        rest = rest.replace(f" {needed} ", " ", 1)
    places = {}
    for name in sorted((fighter.name for fighter in fight.fighters), key=len, reverse=True):
        if (at := rest.find(f" {fold(name)} ")) >= 0:
            places[name], rest = at, rest.replace(f" {fold(name)} ", " " * (len(fold(name)) + 2), 1)
    targets, left = sorted(places, key=places.__getitem__), set(rest.split()) - {"on", "at", "to", "and"}
    amounts = [int(word) for word in left if re.fullmatch("[0-9]{1,6}", word)]
    if len(left) != len(amounts) or len(amounts) != verb.amount or targets[:1] not in ([], [option.target]):
        return None
    return option.taken(options, sum(amounts), tuple(targets[1:]))
