"""Whether a changed copy of one of our games still fits that game's sheets and catalogue."""

from collections.abc import Iterator, Sequence

from overseer.engine import Form
from overseer.engine.catalogue import read_catalogue
from overseer.language.book import Book, Entry
from overseer.language.faults import Fault, mend
from overseer.language.running.own_sheets import OwnRules
from overseer.language.syntax.house_files import parts_of
from overseer.language.tree import Apply, Constant, parts
from overseer.text.phrasing import with_article
from overseer.text.words import fold


def faults_of(rules: OwnRules) -> list[Fault]:
    slips = (fault for entry in rules.book.entries.values() for fault in rules.own.slips(entry))
    return [*(Fault(0, misfit) for misfit in _misfits(rules)), *slips]


def _misfits(rules: OwnRules) -> Iterator[str]:
    """What the game's own sheets need, and this rulebook has lost or spoiled."""
    book, original = rules.book, rules.original
    needed = f"The sheets of {original.title} need"
    for key, was in original.variables.items():
        now = book.variables.get(key)
        if was.role in ("stat", "list", "pool") and not (now and (now.type, now.kind) == (was.type, was.kind)):
            yield f"{needed} {was.title}. Keep its line, even if no rule uses it."
    for title in (each for each in original.numbers if each not in book.numbers):
        yield f"{needed} the number {title}. Keep its line, and change the sum if you like."
    for kind in original.kinds.keys() - book.kinds.keys():
        yield f"{needed} {with_article(kind)}. Keep “kind {kind}”."
    if not (book.health and book.health.most):
        yield f"{needed} a formula for hit points, as in: health 100"
    for label in rules.added_labels():
        if taken := [each for each in rules.own.form.labels if each.key == label.key]:
            yield f"The sheets of {original.title} have {taken[0].title} already. Choose another name."
            continue
        try:
            Form(*rules.own.form._own_labels, label)
        except ValueError as clash:
            yield f"On the sheets of {original.title}, {clash} Choose another name."


def doubts(rules: OwnRules) -> Iterator[Fault]:
    """It reads the catalogue, which is slow, so is asked only when the rules are examined."""
    book, lines = rules.book, rules.text.splitlines()
    no_longer_read = _rulings_read(rules.original) - _rulings_read(book)
    for key in (ruling.key for ruling in book.rulings if ruling.key in no_longer_read):
        yield Fault(0, f"No rule looks at the ruling {key} now, so choosing it does nothing.", warning=True)
    shipped = read_catalogue(rules.own.entries, rules.game().shipped("catalogue.toml"))
    _, *house_rules = parts_of(rules.text)
    first_of_the_house = house_rules[0].after if house_rules else len(lines)
    for entry in (each for each in rules.book.entries.values() if each.use.line > first_of_the_house):
        if listed := rules.own.listing(entry):
            names = [each.name for each in shipped.all(type(listed))]
            if doubt := _doubt_of_replacing(entry, lines, names):
                yield Fault(entry.use.line, doubt, warning=True)


def _rulings_read(book: Book) -> set[str]:
    asked = (node.operands[0] for node in parts(book) if isinstance(node, Apply) and node.operation == "ruling")
    return {str(key.value) for key in asked if isinstance(key, Constant)}


def _doubt_of_replacing(entry: Entry, lines: Sequence[str], in_the_catalogue: Sequence[str]) -> str:
    """House rules are merged with no sight of the catalogue, so `replace` could not be checked then."""
    line = fold(lines[entry.use.line - 1])
    is_listed = fold(entry.name) in map(fold, in_the_catalogue)
    if not line.startswith("replace"):
        advice = "If that is meant, put “replace” first."
        return f"This takes the place of the catalogue's {entry.name}. {advice}" if is_listed else ""
    is_written_above = any(fold(f"{entry.kind} {entry.name}") in fold(each) for each in lines[: entry.use.line - 1])
    if is_listed or is_written_above:
        return ""
    advice = mend(entry.name, in_the_catalogue, "Unless a catalogue of yours has it, leave out “replace”.")
    return f"The game has no {entry.name} to replace, so this adds one. {advice}"
