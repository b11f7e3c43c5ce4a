"""Stored characters as a `Result`. Of one who is hidden, only the game master is shown more than the name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from overseer.markup import GAP, Block, Grid, Heading, Paragraph, Span
from overseer.referee.play.admission import Checked
from overseer.referee.record.board import GM
from overseer.referee.record.changes import Change, Glance
from overseer.referee.show.replies import moment
from overseer.service.characters.goods import Lot
from overseer.service.characters.roster import Kept, Roster
from overseer.service.result import Result
from overseer.service.rulebooks import sheet_blocks
from overseer.store.appearances import Engagement
from overseer.store.characters import ListedCharacter

_WITHHELD = dict.fromkeys(("hp", "values", "sheet", "purse", "belongings", "problems"))


class Presenter:
    """`viewer` is GM, empty for a player, or None for whoever runs a command without saying."""

    def __init__(self, roster: Roster, viewer: str | None) -> None:
        self.roster, self.viewer = roster, viewer

    def hides(self, kept: Kept) -> bool:
        return self.viewer != GM and kept.career.checked().hidden

    def shown(self, kept: Kept, *, changed: bool = False) -> Result:
        """One who has just been `changed` is shown under a word of it."""
        data = self.data(kept)
        if self.hides(kept):
            done = [Paragraph.of(f"That is now in {kept.name}'s history.")] if changed else []
            return self._result([*done, self._hidden(kept)], data)
        above: list[Block] = [Paragraph.of(told(kept.career.last)), GAP] if changed else []
        heading = Heading(f"{kept.name}, of {kept.career.game.title}: {_standing(data)}")
        warnings = [f"The sheet is not legal: {problem}" for problem in data["problems"]]
        return self._result([*above, heading, *sheet_blocks(_as_they_are(kept))], data, warnings)

    def changed(self, several: Sequence[Kept], **more: object) -> Result:
        """A line for each."""
        return self._result(list(map(self.line, several)), {**more, "characters": list(map(self.data, several))})

    def line(self, kept: Kept) -> Paragraph:
        last = kept.career.last
        veiled = f"{last.told.partition('. ')[0]}." if last.settles else "That is now in their history."
        said = veiled if self.hides(kept) else told(last)
        if said.startswith(f"{kept.name} "):
            return Paragraph.of(Span(kept.name, "strong"), said.removeprefix(kept.name))
        return Paragraph.of(Span(f"{kept.name}:", "strong"), f" {said}")

    def history(self, kept: Kept) -> Result:
        if self.hides(kept):
            return Result([self._hidden(kept)], {"name": kept.name, "history": None, "undoable": None})
        changes, undone_by = kept.career.history, kept.career.undone_by()
        document: list[Block] = [Heading(f"{kept.name}'s history")]
        for change in changes:
            undone = f" Undone by change {undone_by[change.number]}." if change.number in undone_by else ""
            label = Span(f"Change {change.number}, {moment(change.at)}:", "strong")
            document.append(Paragraph.of(label, f" {told(change)}", Span(undone, "quiet")))
        history = [
            {"change": each.number, "at": each.at, "text": told(each), "undone": each.number in undone_by}
            for each in changes
        ]
        undoable = kept.career.last.last_standing or None
        return Result(document, {"name": kept.name, "history": history, "undoable": undoable})

    def data(self, kept: Kept) -> dict[str, Any]:
        listed = ListedCharacter(kept.uuid, kept.name, kept.stored.is_monster, kept.career.glance())
        return self._data(listed, kept.stored.game, self.roster.engagements(kept))

    def rows(self, characters: Sequence[ListedCharacter]) -> list[dict[str, Any]]:
        """A campaign's, with no sheet read."""
        assert self.roster.campaign
        engagements = self.roster.appearances.engagements([each.uuid for each in characters])
        return [self._data(each, self.roster.campaign.rules.game, engagements[each.uuid]) for each in characters]

    def _data(self, listed: ListedCharacter, game: str, engagements: Sequence[Engagement]) -> dict[str, Any]:
        glance = listed.glance
        fights = [{"name": each.name, "uuid": each.fight, "running": each.is_running} for each in engagements]
        known = {"player": glance.player, "monster": listed.is_monster, "fights": fights}
        if glance.is_hidden and self.viewer != GM:
            return bare(listed.name, game, "hidden") | known
        return bare(listed.name, game, glance.state) | known | _numbers(glance)

    def _result(self, document: list[Block], data: dict[str, Any], warnings: Sequence[str] = ()) -> Result:
        return Result(document, data, warnings=list(dict.fromkeys([*self.roster.warnings, *warnings])))

    def _hidden(self, kept: Kept) -> Paragraph:
        advice = "To see their numbers, add --for GM." if self.viewer is None else "Only the game master sees more."
        return Paragraph.of(f"{kept.name} is hidden. {advice}")


def bare(name: str, game: str, state: str) -> dict[str, Any]:
    return {"name": name, "game": game, "state": state, **_WITHHELD, "player": "", "monster": False, "fights": []}


def grid(rows: Sequence[dict[str, Any]], second: str = "Player") -> Grid:
    """`second` is the column beside the name."""
    return Grid(["Character", second, "State"], [[row["name"], row[second.lower()], _standing(row)] for row in rows])


def told(change: Change) -> str:
    return f"{change.told.removesuffix('.')}, because {change.because}." if change.because else change.told


def _numbers(glance: Glance) -> dict[str, Any]:
    return {name: getattr(glance, name) for name in _WITHHELD}


def _standing(data: dict[str, Any]) -> str:
    fights = [
        f"now fighting in {each['name']}" if each["running"] else f"{each['name']} is to be settled"
        for each in data["fights"]
    ]
    state = f"a monster, {data['state']}" if data["monster"] else data["state"]
    return "; ".join([state, *(["not legal"] if data["problems"] else []), *fights])


def _as_they_are(kept: Kept) -> Checked:
    """With `HP: 40/60` on the sheet, so that a copy of it carries the wounds, and with what else they have."""
    checked, last = kept.career.checked(), kept.career.last
    sheet, values, condition = checked.sheet, checked.character.values, last.condition
    pools = [label.key for label in sheet.form.labels if label.pool and label.key in condition]
    full = {key: whole for key in pools if isinstance(whole := values.get(key), int) and condition[key] < whole}
    wounded = replace(sheet, numbers=sheet.numbers | full, condition={key: condition[key] for key in full})
    means = {
        "Purse": [Lot(amount, unit, is_money=True) for unit, amount in last.purse.items()],
        "Belongings": [Lot(count, thing) for thing, count in last.belongings.items()],
    }
    sums = checked.character.sums | {title: ", ".join(map(str, lots)) for title, lots in means.items() if lots}
    return replace(checked, sheet=wounded, character=replace(checked.character, sums=sums))
