"""Fights as files: export, import and verify."""

from overseer.engine.phrasing import counted
from overseer.engine.registry import find_game
from overseer.markup import GAP, Block, Heading, Paragraph, Span
from overseer.referee import replies
from overseer.referee.archive import export, read_archive
from overseer.referee.inputs import Thrown
from overseer.referee.record import Row
from overseer.referee.verify import Audit, verify
from overseer.referee.view import View
from overseer.refusal import Refusal
from overseer.service.fights import Fights, fight_name
from overseer.service.result import Result
from overseer.service.soundness import check_playable
from overseer.store import FightTable


def export_fight(fights: Fights, name: str, viewer: str = "") -> str:
    with fights.opened(name) as fight:
        rows = fight.rows()
    return export(fight.name, fight.setup, View.of(find_game(fight.setup.game), rows[-1].state, viewer), rows)


def import_fight(fights: Fights, text: str, name: str = "") -> Result:
    archive = read_archive(text)
    if not archive.states:
        raise Refusal(
            "That export lacks the fight's secret, so it can be verified but not played on. "
            "Ask for the game master's export."
        )
    check_playable(archive, verify(archive))
    name = fight_name(name or archive.name)
    with fights.database.transaction(writing=True) as connection:
        FightTable(connection).create(name, archive.setup, map(Row, archive.entries, archive.states))
    return fights.show(name)


def verify_export(text: str, anchor: str = "") -> Result:
    archive = read_archive(text)
    audit = verify(archive, anchor)
    entries = archive.entries

    def lines(*kinds: str) -> list[str]:
        return [f"Entry {e.number}: {replies.sentence(line)}" for e in entries for line in e.log if line.kind in kinds]

    listed = {
        "undos": [
            f"Entry {entry.number} undoes {entry.voids}, with {'fresh' if entry.fresh_dice else 'the same'} dice: "
            + " ".join(line.terms["reason"].text.join("“”") for line in entry.log if "reason" in line.terms)
            for entry in entries
            if entry.voids
        ],
        "edits": lines("Edited", "Joined", "Revealed", "AnsweredFor", "Restarted"),
        "cuts": [f"{cut.player} cut with “{cut.word}”, from roll {cut.first} on." for cut in audit.cuts],
        "reported_rolls": [
            f"Entry {entry.number}: {made.fighter} reported {' '.join(map(str, made.faces))} on {made.dice}."
            for entry in entries
            for made in entry.inputs
            if isinstance(made, Thrown) and not made.link
        ],
    }
    document: list[Block] = [Heading(f"{archive.name} is verified, up to entry {entries[-1].number}")]
    document += map(Paragraph.of, _findings(audit, kept=bool(anchor)))
    for title, found in listed.items():
        label = Span(f"{title.replace('_', ' ').capitalize()}:", "strong")
        document += [GAP, Paragraph.of(label, "" if found else " none."), *map(Paragraph.of, found)]
    data = {
        "name": archive.name,
        "verified": True,
        "entries": len(entries),
        "anchor": audit.anchors[0].hex(),
        "anchor_checked": bool(anchor),
        "dice_checked": audit.dice_checked,
        "dice_withheld": audit.dice_withheld,
        "rules_replayed": not audit.unreplayed,
    }
    return Result(document, data | listed)


def _findings(audit: Audit, *, kept: bool) -> list[str]:
    anchor = "It is the one that was kept." if kept else "Compare it with the opening post."
    withheld = f" Hidden fighters made {audit.dice_withheld} more, whose links alone were checked."
    return [
        f"Anchor: {audit.anchors[0].hex()}. {anchor}",
        f"Dice: {counted(audit.dice_checked, 'roll')} checked against the chain.{withheld * bool(audit.dice_withheld)}",
        f"Rules: not replayed, because {audit.unreplayed}. Only the dice were checked."
        if audit.unreplayed
        else "Rules: replayed from the sheets. Every sum and score sheet follows.",
    ]
