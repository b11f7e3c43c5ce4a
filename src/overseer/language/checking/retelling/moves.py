"""What each action, option, manner and entry costs and does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from overseer.engine.catalogue.entries import Explanation
from overseer.language.book import Book, Step
from overseer.language.checking.retelling.phrases import Grip, Phrases, narrowed
from overseer.language.checking.retelling.steps import Steps, as_sentences, listed_costs
from overseer.language.checking.retelling.voice import THEY, YOU, Person, Voice
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.text.phrasing import counted, listed, plural, with_article

_ASKER = Person.called("the other fighter")


def explain_moves(voice: Voice) -> None:
    """One word may answer several choices. It is retold only if it comes to the same in each."""
    book = voice.names.book
    for name, lines in voice.names.to_explain.items():
        its = [it for it in lines.values() if _about(voice, it[0])][:1] or lines.values()
        first, *others = (_explanation(_for_its_reader(voice, name, chooser), line) for line, chooser in its)
        book.explanations[name] = first if all(each == first for each in others) else Explanation()
    _add_rows_of_grids(book)


def moves_in_full(voice: Voice) -> Iterator[Step]:
    """The lines of those whose `about` was told in their place. An option's are among those of its action."""
    names_on = defaultdict(list)
    for name, lines in voice.names.to_explain.items():
        for number in lines:
            names_on[number].append(name)
    for number, names in sorted(names_on.items()):
        line, _ = voice.names.to_explain[names[0]][number]
        if voice.names.parsed[number].data != "option" and _about(voice, line):
            its = _for_its_reader(voice, names[0])
            if steps := [
                *map(Step, _traits(Phrases(its), _heading(voice, line).children[-1])),
                *Steps(its).of(line.below),
            ]:
                yield Step(listed(names, "or"), steps)


def _for_its_reader(voice: Voice, name: str, chooser: str = "") -> Voice:
    if chooser:
        return replace(voice, me=_ASKER, people={chooser: YOU})
    return replace(voice, me=THEY) if voice.names.book.is_a_status(name) else voice


def _heading(voice: Voice, line: Line) -> Parsed:
    """Its last part is its clauses."""
    parsed = voice.names.parsed[line.number]
    return parsed.children[0] if parsed.data == "action" else parsed


def _about(voice: Voice, line: Line) -> list[Step]:
    return [Step(each.children[0]) for each in _heading(voice, line).children[-1].children if each.data == "described"]


def _explanation(voice: Voice, line: Line) -> Explanation:
    parsed = _heading(voice, line)
    clauses, own = parsed.children[-1], Phrases(replace(voice, owner="your"))  # A first line's numbers are its user's.
    objects = parsed.children[1].children[1::2] if parsed.data == "option" else ()
    amounts = [each.children for each in objects if each.data == "amount"]
    costs = [*(f"the amount in {pool}" for pool, _ in amounts if pool), listed_costs(own, clauses)]
    does = _about(voice, line) or [*map(Step, _traits(own, clauses)), *Steps(voice).of(line.below)]
    limits = [*(f"the amount is at most {own.words(most)}" for _, most in amounts if most), *_limits(own, clauses)]
    return Explanation(" and ".join(filter(None, costs)), as_sentences([*does, *map(Step, limits)]))


def _traits(phrases: Phrases, clauses: Parsed) -> Iterator[str]:
    for clause in clauses.children:
        match clause.data, clause.children:
            case "field", [name, value]:
                yield f"{name}: {phrases.words(value)}"
            case "aimed", [_, whom]:
                yield f"it is used on {_aim(whom)}"


def _aim(whom: Parsed) -> str:
    if whom.data == "myself":
        return "yourself"
    *parts, typed = whom.children
    which = parts[-1] if parts else None
    if whom.data == "several":
        return f"up to {parts[0]} {narrowed(typed if typed.endswith('s') else plural(typed), which)}"
    return f"each {typed}" if whom.data == "everyone" else with_article(narrowed(typed, which))


def _limits(phrases: Phrases, clauses: Parsed) -> Iterator[str]:
    for clause in clauses.children:
        match clause.data, clause.children:
            case "needs", [test]:
                yield f"a sheet may list it only if {phrases.test(test).words}"
            case "cooldown", [turns]:
                length = phrases.words(turns, Grip.NAME)
                yield f"once used, it cannot be used in your next {'turn' if length == '1' else f'{length} turns'}"
            case "uses", [uses]:
                yield f"{counted(int(uses), 'use')} in a fight"
            case "free", _:
                yield "it leaves the turn's action unspent"


def _add_rows_of_grids(book: Book) -> None:
    """Where a grid's rows are headed by orders, each order is explained by its row too."""
    for title, (headings, *rows) in book.tables.items():
        for word, *cells in (row for row in rows if len(headings) > 2 and row[0] in book.words):
            columns = defaultdict(list)
            for heading, cell in zip(headings[1:], cells, strict=True):
                columns[cell].append(heading)
            row = "; ".join(f"{cell} against {listed(some, 'or')}" for cell, some in sorted(columns.items())[::-1])
            told = book.explanations[word]
            book.explanations[word] = Explanation(told.cost, f"{title}: {row}. {told.does}".strip())
