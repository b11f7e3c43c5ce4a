"""A rulebook's lines as sentences for its players, wherever its author has not said what they are `about`."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from overseer.engine.catalogue.entries import Explanation
from overseer.language.book import Book
from overseer.language.checking.clauses import Clauses
from overseer.language.syntax.outline import Line
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, punctuated

_CLAUSE = regex(r'(?:"[^"]*"|\([^()]*\)|\{[^{}]*\}|[^,])+')
_COST = regex(r"costs? ", re.IGNORECASE)
_AMOUNT_OF = regex(r'^[^,]*"[^",]* amount of ([^",]+?)(?= (?:at|on|an?) |,|$)')
_LIMIT = regex(r"needs [^:]+$|cooldown |\d+ uses?$|free$", re.IGNORECASE)
_AIM_OR_FIELD = regex(r'(?:on|at|to) |[^":]+:', re.IGNORECASE)
_RULE_NAME = regex(r"^\w+([^(=]*).*")
_ONLY_TELLS = regex(r"(?:say|succeed|waive)\b", re.IGNORECASE)
_REWORDED = {
    r"^quietly ": "",
    r'^require (.+?)(?:, or ".*)?$': r"only if \1",
    r"^order ": "the order of turns is ",
    r"^(beaten|dead) when ": r"a fighter is \1 when ",
    r',? called "[^"]*"': "",
    r"^health ": "health is ",
    r"^(?:number|rule) (.+?) = ": r"\1 is ",
    r"^(?:pool|rule) ": "",
    r"^points (.+) among ": r"\1 points are shared among ",
    r"^kind (\w+)": r"any \1, unless it says otherwise",
    r", about .*": "",
    r"^free$": "leaves the turn's action unspent",
    r"^cooldown 1$": "cannot be used in the next turn",
    r"^cooldown (\d+)$": r"cannot be used in the next \1 turns",
    r"^(\d+ uses?)$": r"\1 in a fight",
    r'^damage target by (.+) as "([^"]+)"$': r"deals \1 \2 damage",
    r"^damage target by (.+)": r"deals \1 damage",
    r'^damage me by (.+) as "([^"]+)"$': r"I take \1 \2 damage",
    r"^damage me by (.+)": r"I take \1 damage",
    r'^damage attacker by ([^"]+)$': r"the attacker takes \1 damage",
    r"^set (?:the )?harm to ": "the damage becomes ",
    r"^heal target by ": "heals ",
    r"^heal me by ": "heals me by ",
    r"^change (?:my )?(?!.* of )([\w ]+?) by (\d+) for ": r"gives me +\2 \1 for ",
    r"^give target ": "gives the target ",
    r"^give me ": "gives me ",
    r"^summon ": "summons ",
    r"^set Actions to 0$": "I lose my action",
    r"^let (.+?) = ": r"\1 is ",
    r"\b(to|from|by|if|becomes) (?:the )?(?-i:harm)\b": r"\1 the damage",
    r" \* ": " × ",
    r" / ": " ÷ ",
    r" >= ": " is at least ",
    r" <= ": " is at most ",
    r" > ": " is above ",
    r" < ": " is below ",
    r"^needs (\w+) is at ": r"needs \1 to be at ",
    r'"': "",
}


def explanation(line: Line, clauses: Clauses) -> Explanation:
    """Of an action, an option, a manner or an entry."""
    parts = [part.strip() for part in _CLAUSE.findall(line.text)[1:]]
    costs = [_COST.sub("", part) for part in parts if _COST.match(part)]
    costs += [f"the amount in {paid}" for paid in _AMOUNT_OF.findall(line.text)]
    limits = [_reworded(part) for part in parts if _LIMIT.match(part)]
    traits = [_reworded(part) for part in parts if _AIM_OR_FIELD.match(part) and not part.startswith("about")]
    does = [about(clauses)] if "described" in clauses else [", ".join(traits), retold(line.below)]
    return Explanation(" and ".join(costs), " ".join(punctuated(each) for each in [*does, *limits] if each))


def about(clauses: Clauses) -> str:
    return punctuated(clauses["described"][0]) if "described" in clauses else ""


def add_rows_of_grids(book: Book) -> None:
    """Where a grid's rows are headed by orders, each order is explained by its row too."""
    for title, (headings, *rows) in book.tables.items():
        for word, *cells in (row for row in rows if len(headings) > 2 and row[0] in book.words):
            columns = defaultdict(list)
            for heading, cell in zip(headings[1:], cells, strict=True):
                columns[cell].append(heading)
            row = "; ".join(f"{cell} against {listed(some, 'or')}" for cell, some in sorted(columns.items())[::-1])
            told = book.explanations[word]
            book.explanations[word] = Explanation(told.cost, f"{title}: {row}. {told.does}".strip())


def course(book: Book, lines: Mapping[str, Sequence[Line]]) -> list[str]:
    """`lines` are those at the margin, by the grammar's name for them."""

    def told(*forms: str) -> list[str]:
        return [retold([line]) for form in forms for line in lines.get(form, ())]

    facts = {
        "A fight is always one against one.": book.duels_only,
        "Each round, fighters take their turns in the order in which they joined.": not lines.get("order"),
        "Nobody may pass who has something else to do.": not book.passing,
        f"Only {book.active} of a side fight at a time, and the rest wait on the bench.": book.active,
    }
    down = [f"A fighter is down at 0 {book.health.title}."] if book.health and not book.fights_on else []
    ending = [*down, *told("beaten_when", "dead_when"), "A side wins when no other has anyone standing."]
    events = [] if book.sheets_as_in else told("event")  # Our own games' are bookkeeping, which their `about` explain.
    return [*told("order"), *(fact for fact, holds in facts.items() if holds), *filter(None, events), *ending]


def terms(book: Book, lines: Mapping[str, Sequence[Line]]) -> list[str]:
    """How a sheet's numbers are made, and what the other sentences mean by a kind or a named rule."""
    if book.sheets_as_in:
        return []
    numbers = [line for form in ("points", "health", "derived") for line in lines.get(form, ())]
    numbers += [line for line in lines.get("pool", ()) if "," in _reworded(line.text)]
    kinds = [line for line in lines.get("kind", ()) if line.below]
    sentences = [sentence for line in [*numbers, *kinds] if (sentence := retold([line]))]
    told = " ".join([*sentences, *book.course, *map(str, book.explanations.values())])
    return [*sentences, *_rules_named_in(told, lines.get("rule", ()))]


def _rules_named_in(told: str, rules: Sequence[Line]) -> Iterator[str]:
    """With those that they name in turn. One that serves only a move with an `about` of its own is left out."""
    untold = {_words(_RULE_NAME.sub(r"\1", line.text)): line for line in rules}
    lengths, unread = sorted(set(map(len, untold))), deque([told])
    while unread:
        words = _words(unread.popleft())
        for name in (words[at : at + length] for at in range(len(words)) for length in lengths):
            if name in untold and (sentence := retold([untold.pop(name)])):
                unread.append(sentence)
                yield sentence


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def retold(lines: Sequence[Line]) -> str:
    return " ".join(map(punctuated, _phrases(lines)))


def _phrases(lines: Sequence[Line]) -> Iterator[str]:
    """A line with others under it is worth telling only if one of those is, or if an `otherwise` rests on it."""
    for at, line in enumerate(lines):
        if _ONLY_TELLS.match(line.text):
            continue
        below = list(_phrases(line.below))
        if line.below and not below and _is_otherwise(lines[at + 1 :]):
            below = ["nothing"]
        if below:
            yield _reworded(line.text) + (f" ({'; '.join(below)})" if below[1:] else f": {below[0]}")
        elif not line.below or line.text.startswith('"'):
            yield _reworded(line.text)


def _is_otherwise(following: Sequence[Line]) -> bool:
    return bool(following) and following[0].text.lower().startswith("otherwise")


def _reworded(text: str) -> str:
    for pattern, plainer in _REWORDED.items():
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    return text
