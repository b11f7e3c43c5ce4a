"""Checking an example: a short fight with stated dice, and what is expected of it."""

import re

from overseer.engine import PASS
from overseer.language.book import Barred, Example, Expectation, Post, StatedDice
from overseer.language.checking.clauses import whole
from overseer.language.checking.names import Names, Ready
from overseer.language.checking.scope import Scope
from overseer.language.checking.statements import Statements
from overseer.language.checking.values import Values
from overseer.language.checking.wordings import Wordings
from overseer.language.faults import Mistake, mend
from overseer.language.limits import MAX_EXAMPLES
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import FIGHTER
from overseer.text.words import fold


def check_example(names: Names, line: Line, title: str) -> None:
    if len(names.book.examples) >= MAX_EXAMPLES:
        raise Mistake(f"That is past the limit of {MAX_EXAMPLES} examples.")
    example, mistakes = Example(line=line.number, title=title), names.faults.mistakes
    for step in line.everything_below():
        with names.faults.at(step.number):
            _add_step(names, example, step, names.parse(step, "step"))
    if names.faults.mistakes > mistakes:
        return
    if not example.sides:
        raise Mistake("An example starts with who fights, as in: Ilse against Bo")
    if not any(isinstance(step, Expectation | Barred) for step in example.steps):
        raise Mistake("This example expects nothing, so it could never fail. End it with a line that starts “expect”.")
    names.book.examples.append(example)


def _add_step(names: Names, example: Example, line: Line, parsed: Parsed) -> None:
    scope, at = Scope(names, in_example=True), line.number
    values = Values(Scope(names, in_example=True, calm="what is expected"))
    if parsed.data in ("line_up", "stated_ruling", "set") and any(not isinstance(s, StatedDice) for s in example.steps):
        raise Mistake("This line sets the fight up, so it goes before the first order and the first “expect”.")
    match parsed.data, parsed.children:
        case "line_up", sides:
            example.sides = [[_character(names, name) for name in side.children] for side in sides]
            everyone = [name for side in example.sides for name in side]
            if len(set(everyone)) < len(everyone):
                raise Mistake("A character can be in an example only once. Declare a second one.")
        case "stated_ruling", [name, value]:
            example.rulings.append(f"{name}={value}")
        case "set", _:
            example.setting += (Statements(scope, line).check(parsed),)
        case "post", [name, order]:
            example.steps.append(Post(at, name, order))
        case "verdict", [answer]:
            example.steps.append(Post(at, "", answer))
        case "stated_dice", faces:
            example.steps.append(StatedDice(at, tuple(map(whole, faces))))
        case "expect_barred", [name, order]:
            _check_is_an_order(names, order.strip('"'))
            example.steps.append(Barred(at, _character(names, name), order.strip('"')))
        case "expect", [test]:
            for part in _parts_of(test):
                is_compared = part.data in ("is", "is_not", "compare")
                subject = Wordings(values).blank(part.children[0]) if is_compared else None
                is_of_a_fighter = subject and subject.type == FIGHTER
                example.steps.append(Expectation(at, values.flag(part), None if is_of_a_fighter else subject))


def _check_is_an_order(names: Names, order: str) -> None:
    """Or a slip in it would never be open, and the expectation could not fail."""
    book = names.book
    known = [PASS.word, *book.manners, *book.entries, *book.characters, "on at to and with"]
    known += (spelling for word in book.words.values() for spelling in (word.word, *word.also))
    known += (character.sheet for character in book.characters.values())  # For entries that they have invented.
    words = set(re.findall(r"\w+", fold(" ".join(known))))
    if stray := next((word for word in re.findall(r"[^\W\d]+", fold(order)) if word not in words), None):
        raise Mistake(
            f"“{stray}” is in no order of this game. {mend(stray, sorted(words), 'Write it as a post would.')}"
        )


def _parts_of(test: Parsed) -> list[Parsed]:
    """Each is tested by itself, so that a failure can say what was found."""
    return [part for each in test.children for part in _parts_of(each)] if test.data == "both" else [test]


def _character(names: Names, typed: str) -> str:
    character = names.find(typed, f"Declare them with a line such as: character {typed}: Might 2")
    if not isinstance(character, Ready):
        raise Mistake(f"{typed} is not a character.")
    return character.name
