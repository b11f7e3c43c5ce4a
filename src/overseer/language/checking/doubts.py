"""Warnings of what is probably not meant, in a rulebook that has no mistakes."""

from collections.abc import Iterator
from math import inf

from overseer.language.book import STATUS, Book, Variable
from overseer.language.checking.names import Names
from overseer.language.tree import Apply, Constant, Cost, Damage, Do, Node, Option, Read, Store, parts
from overseer.text.words import fold, one_slip

_ENDINGS = ("beat", "kill", "flee", "avoid", "win", "draw")
_MOST_WORDS_COMPARED = 300


def warn_of_doubts(names: Names, lines_of: dict[str, int]) -> None:
    """`lines_of` has the first line of each form of declaration."""
    book, nodes = names.book, list(parts(names.book))
    doubts = (_endless(book, nodes, lines_of), _unaffordable(names, nodes), _unreached(book, nodes), _slips(names))
    for line, message in (doubt for some in doubts for doubt in some):
        names.faults.warn(message, line)


def _endless(book: Book, nodes: list[Node], lines_of: dict[str, int]) -> Iterator[tuple[int, str]]:
    deeds = {node.deed for node in nodes if isinstance(node, Do)}
    loses_health = any(
        isinstance(node, Damage) or (isinstance(node, Store) and node.variable == "hp") for node in nodes
    )
    if not (
        deeds.intersection(_ENDINGS) or book.beaten_when or book.dead_when or (loses_health and not book.fights_on)
    ):
        advice = "Deal damage somewhere, or use “beaten when”, “is beaten” or “wins”."
        yield lines_of.get("game", 0), f"Nothing in these rules can end a fight. {advice}"


def _unaffordable(names: Names, nodes: list[Node]) -> Iterator[tuple[int, str]]:
    payments = [node.payment for node in nodes if isinstance(node, Cost)]
    paid = set(map(id, payments))
    refilled = {node.variable for node in nodes if isinstance(node, Store) and id(node) not in paid}
    for payment in (each for each in payments if isinstance(each, Store) and isinstance(each.value, Constant)):
        pool = names.book.variables[payment.variable]
        assert isinstance(payment.value, Constant)
        cost, most = -int(payment.value.value or 0), _most_of(names, pool, is_refilled=pool.key in refilled)
        if pool.role == "pool" and cost > most:
            advice = "Lower the cost, or give more."
            yield payment.line, f"This costs {cost} {pool.title}, and nobody can ever have more than {most}. {advice}"


def _most_of(names: Names, pool: Variable, *, is_refilled: bool) -> float:
    if not is_refilled and not pool.lasts and (pool.start or not pool.most):
        return inf if pool.start and not isinstance(pool.start, Constant) else int(getattr(pool.start, "value", 0))
    for rule, bonus in names.bonuses.items():
        made = rule.checked.get(())
        if rule.title == f"Max {pool.title}" and made and made[1].answer and made[1].answer.span and not bonus.changes:
            return made[1].answer.span[1]
    return inf


def _unreached(book: Book, nodes: list[Node]) -> Iterator[tuple[int, str]]:
    on_sheets = {variable.kind for variable in book.variables.values() if variable.role != "note"}
    offered = {node.kind: node for node in nodes if isinstance(node, Option) and node.kind}
    is_given = any(isinstance(node, Do) and node.deed in ("give", "add to entry") for node in nodes)
    named = {node.operands[1] for node in nodes if isinstance(node, Apply) and node.operation == "entry"}
    for kind, option in offered.items():
        if not option.any_entry and not any(each and book.is_a(each, kind) for each in on_sheets) and not is_given:
            advice = f"Add a line such as “stat {kind.title()}s, a list of {kind}s”, or write “any {kind}”."
            yield option.line, f"No sheet can list a {kind}, so nobody can do this. {advice}"
    for entry in book.entries.values():
        if entry.use.body and not any(book.is_a(entry.kind, kind) for kind in offered):
            if entry.kind == STATUS:
                advice = "Put them under an event, or change a stat with a line such as: adds -2 to Speed"
            else:
                advice = f'Put them under an event, or add the line: action "use" a {entry.kind}'
            yield entry.use.line, f"The lines under {entry.name} are never run, since no action uses it. {advice}"
        elif entry.kind == STATUS and STATUS not in on_sheets and Constant(entry.name) not in named:
            yield entry.use.line, f"Nothing gives {entry.name}. Somewhere, write: give target {entry.name}"
    read = {node.variable for node in nodes if isinstance(node, Read)}
    for note in (each for each in book.variables.values() if each.role == "note" and each.key not in read):
        yield note.line, f"Nothing looks at {note.title}."


def _slips(names: Names) -> Iterator[tuple[int, str]]:
    words = [word for word in names.mentions if word not in names.book.entries and 3 < len(word) < 20]
    for word in (word for word in words[:_MOST_WORDS_COMPARED] if names.mentions[word] == 1):
        others = (other for other in words[:_MOST_WORDS_COMPARED] if _could_be_meant(word, other))
        if (close := next(others, None)) and not word[-1].isdigit():
            yield names.first_mention[word], f"“{word}” is written only here. Is it meant to be the same as “{close}”?"


def _could_be_meant(word: str, other: str) -> bool:
    """A name, such as "Will", is not taken for a plain word, such as "wild"."""
    return word[0].isupper() == other[0].isupper() and one_slip(fold(word), fold(other))
