"""What rests on what: the order in which a sheet's numbers are worked out, and whose numbers can fell a fighter."""

from graphlib import CycleError, TopologicalSorter

from overseer.language.book import Book, Variable
from overseer.language.checking.names import Names
from overseer.language.tree import FIGHTER, ME, Call, Each, Local, Read, parts
from overseer.text.phrasing import listed


def sort_variables(names: Names) -> None:
    """Entries go first, since what they add is part of a stat."""
    book = names.book
    kept = {each.key: each for each in book.variables.values() if each.role in ("stat", "list", "pool", "note")}
    kept |= {"hp": book.health} if book.health else {}
    entries = [key for key, each in kept.items() if each.kind and each.role != "note"]
    reads = _reads_of_procedures(book)
    graph = {key: sorted(_rests_on(book, each, reads) & kept.keys()) for key, each in kept.items()}
    try:
        book.sheet_order = list(dict.fromkeys([*entries, *TopologicalSorter(graph).static_order()]))
    except CycleError as error:
        circle = [kept[key] for key in dict.fromkeys(error.args[1])]
        titles = listed(each.title for each in circle)
        names.faults.error(
            f"What a fighter starts with of {titles} rests on itself, so cannot be worked out.", circle[0].line
        )


def _rests_on(book: Book, variable: Variable, reads: list[set[str]]) -> set[str]:
    """Hit points may rest on a bonus for being wounded, which a fresh fighter is not."""
    if variable is book.health:
        return _reads([variable.start, variable.most, book.more_health], reads) - {"hp"}
    return _reads([variable.start, variable.most if variable.role == "pool" else None], reads)


def _reads_of_procedures(book: Book) -> list[set[str]]:
    reads: list[set[str]] = []
    for procedure in book.procedures:  # Each comes after those that it calls.
        reads.append(_reads(procedure, reads))
    return reads


def _reads(whole: object, reads: list[set[str]]) -> set[str]:
    found: set[str] = set()
    for part in parts(whole):
        if isinstance(part, Read):
            found.add("hp" if part.variable == "max_hp" else part.variable)
        elif isinstance(part, Call):
            found |= reads[part.procedure]
    return found


def falls_rest_on_others(book: Book) -> bool:
    """Whether `beaten when` or `dead when` looks at more than the fighter's own numbers and entries."""
    of_procedures: dict[int, bool] = {}

    def looks_further(part: object) -> bool:
        match part:
            case Read(holder, variable):
                return holder != Local(ME) or book.variables[variable].type == FIGHTER
            case Each(group=group, of=of):
                return of != Local(ME) or group not in book.kinds
            case Call(procedure, arguments):
                return of_procedures[procedure] or arguments[0] != Local(ME)
        return False

    for number, procedure in enumerate(book.procedures):
        of_procedures[number] = any(map(looks_further, parts(procedure)))
    return any(map(looks_further, parts([book.beaten_when, book.dead_when])))
