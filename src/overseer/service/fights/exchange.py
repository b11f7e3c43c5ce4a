"""Fights as files: export, import and verify."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from overseer.engine.game import AnyGame
from overseer.engine.registry import find_game, installed_names
from overseer.markup import GAP, Block, Heading, Paragraph, Span
from overseer.referee.audit.import_checks import check_playable, rows_of
from overseer.referee.audit.verify import Audit, verify
from overseer.referee.reading.pages.thread import Thread
from overseer.referee.record import remarks
from overseer.referee.record.archive import Archive, read_archive, refusing_damage
from overseer.referee.record.editions import fingerprint
from overseer.referee.record.entries import LogEntry
from overseer.referee.record.inputs import Edited, Joined, throws_in
from overseer.referee.show import replies
from overseer.referee.show.export import export
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.service.fights.opening import fight_name
from overseer.service.fights.playing import Fights
from overseer.service.result import Result
from overseer.shelf import house_rules_in
from overseer.store import FightTable, StoredFight
from overseer.store.threads import ThreadTable
from overseer.text.phrasing import counted, listed

_UNCHECKED = "Sheets taken on trust, since the fight's catalogue is withheld. By the game's own catalogue:"
_REWORDED = "Worded otherwise today, with the same fighters and numbers:"
_BY_HAND = (
    *(Edited, Joined, remarks.Revealed, remarks.AnsweredFor, remarks.SealedFor, remarks.Restarted),
    *(remarks.Revised, remarks.LineOut, remarks.LineIn, remarks.Recatalogued, remarks.EntryChanged, remarks.Retimed),
)


def export_fight(fights: Fights, name: str, viewer: str = "") -> str:
    with fights.opened(name) as fight:
        return export_of(fight, viewer)


def export_of(fight: StoredFight, viewer: str) -> str:
    rows, thread = fight.rows(), ThreadTable(fight.connection).of_fight(fight.setup.uuid)
    view = View.of(fight.setup.game_at(rows[-1].entry), rows[-1].state, viewer)
    return export(fight.name, fight.setup, view, rows, None if thread == Thread() else thread)


class Backup(NamedTuple):
    """A game master's export that has been verified, and can be played on."""

    archive: Archive
    audit: Audit
    thread: Thread

    @staticmethod
    def read(text: str) -> "Backup":
        archive = read_archive(text, with_states=True)
        if not archive.states:
            raise Refusal(
                "That export lacks the fight's secret, so it can be verified but not played on. "
                "Ask for the game master's export."
            )
        audit = verify(archive)
        check_playable(archive, audit)
        return Backup(archive, audit, _thread_in(archive))

    def store(self, table: FightTable, name: str, campaign: str = "") -> None:
        table.create(name, self.archive.setup, rows_of(self.archive, self.audit), campaign)
        if self.archive.thread:
            ThreadTable(table.connection).keep(self.archive.setup.uuid, self.thread)


def import_fight(fights: Fights, text: str, name: str = "") -> Result:
    backup = Backup.read(text)
    name, audit = fight_name(name or backup.archive.name), backup.audit
    with fights.database.transaction(writing=True) as connection:
        backup.store(FightTable(connection), name)
    shown = fights.show(name)
    warnings = [*audit.warnings, *shown.data["warnings"]]
    return replace(shown, data=shown.data | {"warnings": warnings}, warnings=audit.warnings)


def verify_export(text: str, anchor: str = "") -> Result:
    archive = read_archive(text)
    audit = verify(archive, anchor)
    by_hand = _done_by_hand(archive.entries, audit)
    verdict = f"{archive.name} is verified, up to entry {archive.entries[-1].number}"
    if audit.warnings:
        verdict += f", except for {counted(len(audit.warnings), 'sheet')}"
    document: list[Block] = [Heading(verdict)]
    for warning in audit.warnings:
        document += [Paragraph.of(Span("Warning:", "strong"), f" {warning}"), GAP]
    document += map(Paragraph.of, _findings(archive, audit, kept=bool(anchor)))
    for heading, found in ((_UNCHECKED, audit.unchecked), (_REWORDED, audit.reworded)):
        if found:
            document += [GAP, Paragraph.of(Span(heading, "strong")), *map(Paragraph.of, found)]
    for title, found in by_hand.items():
        label = Span(f"{title.replace('_', ' ').capitalize()}:", "strong")
        document += [GAP, Paragraph.of(label, "" if found else " none."), *map(Paragraph.of, found)]
    data = {
        "name": archive.name,
        "verified": True,
        "entries": len(archive.entries),
        "anchor": audit.chain.anchors[0].hex(),
        "anchor_checked": bool(anchor),
        "dice_checked": audit.chain.dice_checked,
        "dice_withheld": audit.chain.dice_withheld,
        "rules_replayed": not audit.unreplayed,
        "fingerprints": list(map(fingerprint, archive.setup.editions)),
        "warnings": audit.warnings,
        "sheets_unchecked": audit.unchecked,
        "reworded": audit.reworded,
    }
    return Result(document, data | by_hand)


def _thread_in(archive: Archive) -> Thread:
    with refusing_damage():
        thread = msgspec.convert(archive.thread, Thread)
    named = set(thread.claimed)
    for seen in thread.posts:
        named |= {seen.entry, *seen.played, *(version.entry for version in seen.versions)}
    if not named <= set(range(len(archive.entries))):
        raise Refusal("That export is damaged: its thread does not match its log. Export the fight again.")
    return thread


def _done_by_hand(entries: Sequence[LogEntry], audit: Audit) -> dict[str, list[str]]:
    return {
        "undos": [
            f"Entry {entry.number} undoes {entry.voids}, with {'fresh' if entry.fresh_dice else 'the same'} dice: "
            + " ".join(line.terms["reason"].text.join("“”") for line in entry.log if "reason" in line.terms)
            for entry in entries
            if entry.voids
        ],
        "edits": [
            f"Entry {entry.number}: {replies.sentence(line)}"
            for entry in entries
            for line in entry.log
            if line.tells(*_BY_HAND)
        ],
        "cuts": [f"{cut.player} cut with “{cut.word}”, from roll {cut.first} on." for cut in audit.chain.cuts],
        "reported_rolls": [
            f"Entry {entry.number}: {made.fighter} reported {' '.join(map(str, made.faces))} on {made.dice}."
            for entry in entries
            for made in throws_in(entry.inputs)
            if not made.link
        ],
    }


def _findings(archive: Archive, audit: Audit, *, kept: bool) -> list[str]:
    chain = audit.chain
    anchor = "It is the one that was kept." if kept else "Compare it with the opening post."
    dice = f"Dice: {counted(chain.dice_checked, 'roll')} checked against the chain."
    if chain.dice_withheld:
        dice += f" Hidden fighters made {chain.dice_withheld} more, whose links alone were checked."
    findings = [f"Anchor: {chain.anchors[0].hex()}. {anchor}", dice, f"Rules: {_of_the_rules(archive, audit)}"]
    if editions := archive.setup.editions:
        findings.append(f"Rulebook: {_of_the_rulebook(archive.setup.game_at(), editions[0])}")
    if len(editions) > 1:
        later = listed(map(fingerprint, editions[1:]))
        findings.append(f"Changes of rulebook: {later}. Compare each with the post that brought it in.")
    if any(map(house_rules_in, editions)):
        findings.append("House rules: in force, or once were. They end the rulebook, under the export's “editions”.")
    return findings


def _of_the_rulebook(game: AnyGame, text: str) -> str:
    """A fight that opens in an installed game posts no fingerprint, and keeps a copy only once it is revised."""
    if game.id in installed_names() and text == find_game(game.id)._text:
        return f"{game.title} as it is installed here, at the opening."
    return (
        f"the export's own copy of {game.title}, with the fingerprint {fingerprint(text)}. "
        "Compare it with the opening post."
    )


def _of_the_rules(archive: Archive, audit: Audit) -> str:
    if audit.unreplayed and audit.positions:
        return (
            f"not replayed, because {audit.unreplayed}. Only the dice were checked, "
            f"except in {len(audit.positions)} of the entries, where nobody was hidden."
        )
    if audit.unreplayed:
        return f"not replayed, because {audit.unreplayed}. Only the dice were checked."
    source = "the fighters as they were stored" if audit.warnings or audit.unchecked else "the sheets"
    replayed = f"replayed from {source}. Every sum and score sheet follows"
    if undone := len(archive.entries) - len(audit.positions):
        return f"{replayed}, except in {undone} of the undone entries, where someone was hidden."
    return f"{replayed}."
