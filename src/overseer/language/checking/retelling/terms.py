"""How a sheet's numbers are made, and what the other sentences mean by a kind or a named rule."""

from collections.abc import Iterator

from overseer.language.book import FIGHT_STARTS, Book, Step, Variable
from overseer.language.checking.retelling.course import Margin
from overseer.language.checking.retelling.moves import moves_in_full
from overseer.language.checking.retelling.phrases import Phrases
from overseer.language.checking.retelling.steps import Steps, as_a_list, as_outline, as_sentences
from overseer.language.checking.retelling.voice import Voice
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import Store, parts
from overseer.text.phrasing import listed, with_article
from overseer.text.words import fold, key_of


def tell_the_terms(voice: Voice, margin: Margin) -> None:
    """It comes last, since it tells the rules that anything else has named."""
    book, phrases = voice.names.book, Phrases(voice)
    set_at_the_start = _set_at_the_start(book)
    sentences = [
        *(_budget(phrases, *parsed.children) for _, parsed in margin["points"]),
        *(_legality(phrases, *parsed.children) for _, parsed in margin["requirement"]),
        *(_health(phrases, *parsed.children) for _, parsed in margin["health"]),
        *(_pool(phrases, set_at_the_start, *parsed.children) for _, parsed in margin["pool"]),
        *(f"your {it.children[0]} is {phrases.words(it.children[1])}" for _, it in margin["derived"]),
    ]
    kinds = [step for line, parsed in margin["kind"] for step in _kind(voice, line, *parsed.children)]
    untold = {line.number: (line, parsed) for line, parsed in margin["rule"]}
    book.terms = list(map(as_outline, [*map(Step, sentences), *kinds, *_named_rules(voice, untold)]))
    book.in_full = [*map(as_a_list, moves_in_full(voice)), *map(as_outline, _named_rules(voice, untold))]
    moves = (Step(str(each)) for each in book.explanations.values())
    if "÷" in as_sentences([*book.course, *moves, *book.terms, *book.in_full]):
        book.terms.append(Step("Division rounds down."))


def _budget(phrases: Phrases, points: Parsed, *among: str) -> str:
    priced = {entry.kind for entry in phrases.voice.names.book.entries.values()}
    stats = (phrases.voice.names.meanings[fold(name)] for name in among)
    kinds = [stat.kind for stat in stats if isinstance(stat, Variable) and stat.kind in priced]
    words = f"your points for {listed(among)} come to {phrases.words(points)}"
    return f"{words}. Each {listed(kinds, 'or')} costs its price, or 1 if it has none" if kinds else words


def _legality(phrases: Phrases, test: Parsed, reason: str | None) -> str:
    is_for_anyone = reason and "{" not in reason
    return reason if reason and is_for_anyone else f"a sheet is legal only if {phrases.test(test).words}"


def _health(phrases: Phrases, formula: Parsed, clauses: Parsed) -> str:
    title = phrases.voice.title("Health")
    return _with_recovery(phrases, f"your full {title} is {phrases.words(formula)}", clauses)


def _pool(phrases: Phrases, set_at_the_start: set[str], title: str, clauses: Parsed) -> str:
    given = {
        clause.data: phrases.words(clause.children[0])
        for clause in clauses.children
        if clause.data in ("start", "most")
    }
    if key_of(title) in set_at_the_start:
        words = f"goes up to {given['most']}" if "most" in given else "has no limit"
    elif "most" not in given:
        words = f"starts at {given.get('start', 0)}"
    elif "start" in given:
        words = f"starts at {given['start']}, and goes up to {given['most']}"
    else:
        words = f"starts full, at {given['most']}"
    return _with_recovery(
        phrases, f"your count of {title} {words}" if title.endswith("s") else f"your {title} {words}", clauses
    )


def _set_at_the_start(book: Book) -> set[str]:
    starts = [book.procedures[each.procedure] for each in book.handlers.get("", ()) if each.event == FIGHT_STARTS]
    return {part.variable for part in parts(starts) if isinstance(part, Store) and not part.adding}


def _with_recovery(phrases: Phrases, words: str, clauses: Parsed) -> str:
    given = {clause.data: clause.children for clause in clauses.children}
    if "recovers" in given:
        amount, period = given["recovers"]
        return (
            f"{words}. It carries over to the next fight, and recovers {phrases.words(amount)} {with_article(period)}"
        )
    return f"{words}. It carries over to the next fight" if "lasts" in given else words


def _kind(voice: Voice, line: Line, kind: str, clauses: Parsed) -> Iterator[Step]:
    below = [(each, voice.names.parsed[each.number]) for each in line.below]
    fields = [each.children for each in (*clauses.children, *(it for _, it in below)) if each.data == "field"]
    if usual := [f"its {name} is {Phrases(voice).words(value)}" for name, value in fields]:
        yield Step(f"unless {with_article(kind)} says otherwise, {listed(usual)}")
    if steps := Steps(voice).of([each for each, parsed in below if parsed.data != "field"]):
        yield Step(f"with any {kind}", steps)


def _named_rules(voice: Voice, untold: dict[int, tuple[Line, Parsed]]) -> Iterator[Step]:
    """With those that they name in turn. Each is taken out of `untold`, which has them by their lines' numbers."""
    for rule in voice.named:  # It grows as they are told.
        if rule.line in untold:
            line, parsed = untold.pop(rule.line)
            yield _rule(voice, line, rule.title, *parsed.children[1:])


def _rule(
    voice: Voice, line: Line, title: str, parameters: Parsed, formula: Parsed | None, about: Parsed | None
) -> Step:
    given = [voice.word(word).object for word in parameters.children]
    name = f"{title} for {listed(given)}" if given else title
    if about:
        return Step(f"{title}: {about.children[0]}")
    if formula:
        return Step(f"{name} is {Phrases(voice).words(formula)}")
    results = sum(voice.names.parsed[each.number].data == "answer" for each in line.everything_below())
    opening = f"to work out {name}{', stop at the first result' if results > 1 else ''}"
    return Step(opening if results else f"to follow {title}", Steps(voice).of(line.below) or [Step("nothing happens")])
