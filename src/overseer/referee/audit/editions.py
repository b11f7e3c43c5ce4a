"""Whether an export's rulebooks can be played, and change only where its log says so."""

from overseer.referee.audit.fault import Fault
from overseer.referee.record.editions import MAX_EDITIONS, fingerprint, tells_the_changes
from overseer.referee.record.entries import LogEntry, Setup
from overseer.referee.record.remarks import Recatalogued, Revised
from overseer.refusal import Refusal
from overseer.shelf import game_of


def check_editions(setup: Setup) -> None:
    if max(len(setup.editions), len(setup.catalogues)) > MAX_EDITIONS:
        raise Refusal(f"The export fails: it is past the limit of {MAX_EDITIONS} rulebooks.")
    for source in setup.editions:
        try:
            game = game_of(setup.game, source)
        except Refusal as refusal:
            raise Refusal(f"The export fails: its rulebook cannot be played. {refusal}") from None
        if game.id != setup.game:
            raise Refusal("The export fails: its rulebook is not of the game that it names.")


def check_edition(setup: Setup, entry: LogEntry, before: LogEntry | None) -> None:
    """`before` is the entry from whose end this one starts."""
    is_recatalogued = entry.catalogue != (before.catalogue if before else 0)
    is_told = entry.kind == "revision" and any(line.tells(Recatalogued) for line in entry.log)
    if is_recatalogued != is_told or not 0 <= entry.catalogue < len(setup.catalogues):
        raise Fault("its catalogue is not the one that its log leads to")
    is_same_edition = entry.edition == (before.edition if before else 0)
    if entry.kind != "revision" and not is_same_edition:
        raise Fault("it changes the rulebook, yet is not a revision")
    if entry.kind != "revision" or (is_recatalogued and is_same_edition):
        return
    if not (before and 0 <= entry.edition < len(setup.editions)):
        raise Fault("it brings in a rulebook that the export lacks")
    old, new = setup.editions[before.edition], setup.editions[entry.edition]
    named = [line.terms.get("fingerprint") for line in entry.log if line.tells(Revised)]
    if [term and term.text for term in named] != [fingerprint(new)] or not tells_the_changes(entry.log, old, new):
        raise Fault("its log does not say how the rulebook was changed")
