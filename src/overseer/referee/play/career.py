"""A stored character's career: each change between fights, checked against the rules."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from overseer.engine import Downtime, RulesInForce
from overseer.engine.game import AnyGame
from overseer.referee.play.admission import Checked, SheetText, check
from overseer.referee.record.changes import Change, Glance
from overseer.referee.record.inputs import AsRead
from overseer.refusal import Refusal

HOURS_IN_A_DAY = 24


@dataclass
class Estate(Downtime[Any]):
    """A character in the midst of a change, with what they have beyond their sheet."""

    purse: dict[str, int]
    belongings: dict[str, int]


@dataclass(frozen=True)
class Career:
    """Where the rules can change under a sheet, a career is `forgiving`: a change need only make it no worse."""

    game: AnyGame
    rulebook: RulesInForce
    history: list[Change]
    forgiving: bool = False
    _readings: dict[str, Checked] = field(default_factory=dict, repr=False)

    @property
    def last(self) -> Change:
        return self.history[-1]

    def after(self, change: Change) -> "Career":
        return replace(self, history=[*self.history, change])

    def checked(self) -> Checked:
        if (text := self.last.sheet) not in self._readings:
            self._readings[text] = check(self.game, self.rulebook, SheetText(text, printed=True))
        return self._readings[text]

    def estate(self) -> Estate:
        checked, last = self.checked(), self.last
        character = replace(checked.character, fighter=deepcopy(checked.character.fighter))
        sheet = AsRead.of(checked.sheet).sheet(self.game.form)
        return Estate(sheet, dict(last.condition), character, self.rulebook, dict(last.purse), dict(last.belongings))

    def undone_by(self) -> dict[int, int]:
        return {change.voids: change.number for change in self.history if change.voids}

    def standing(self) -> list[Change]:
        undone = self.undone_by()
        return [change for change in self.history if change.number not in undone]

    def settlement_of(self, fight: str) -> Change | None:
        return next((change for change in self.standing() if change.settles == fight), None)

    def changed(
        self, make: Callable[[Estate], str], now: datetime, because: str = "", *, anyway: bool = False, **marks: Any
    ) -> Change:
        """The next change, which `make` carries out and words. Unless made `anyway`, it must leave a legal sheet."""
        estate, number = self.estate(), len(self.history)
        told = make(estate)
        return Change(
            number=number,
            at=now,
            told=told,
            because=because,
            sheet=self._read_again(estate.sheet.printed(), anyway=anyway),
            condition=estate.condition,
            purse={unit: amount for unit, amount in estate.purse.items() if amount},
            belongings={thing: count for thing, count in estate.belongings.items() if count},
            last_standing=number,
            **marks,
        )

    def undone(self, now: datetime, because: str) -> Change:
        voided = self.last.last_standing
        if not voided:
            raise Refusal("No change stands, so there is nothing to undo. To start again, delete the character.")
        if self.history[voided].voids:
            raise Refusal(
                f"Change {voided} follows from an undo in a fight, so nothing can be undone past it. "
                "Make a new change instead."
            )
        before = self.history[voided - 1]
        return Change(
            number=len(self.history),
            at=now,
            told=f"Change {voided} is undone.",
            because=because,
            sheet=before.sheet,
            condition=before.condition,
            purse=before.purse,
            belongings=before.belongings,
            voids=voided,
            last_standing=before.last_standing,
        )

    def glance(self) -> Glance:
        checked, last = self.checked(), self.last
        sheet, values = checked.sheet, checked.character.values
        hp = last.condition.get("hp", values.get("hp"))
        return Glance(
            state=self.game.campaign.state(self.estate()),
            hp=hp if isinstance(hp, int) else None,
            values=values,
            sheet=last.sheet,
            player=sheet.texts.get("player", ""),
            purse=last.purse,
            belongings=last.belongings,
            problems=sheet.problems,
            is_hidden=checked.hidden,
            is_npc=sheet.npc,
            is_hurt=bool(last.condition),
            is_sinking=self._is_sinking(),
            can_fight=not sheet.problems and self._is_fit(),
        )

    def _read_again(self, text: str, *, anyway: bool) -> str:
        """A total that the sheet states follows the change, so that it never goes stale."""
        before = self.checked().sheet
        tolerated = len(before.problems) if self.forgiving else 0
        if text == before.printed() and len(before.problems) <= tolerated:
            return self.last.sheet
        after = check(self.game, self.rulebook, SheetText(text)).sheet
        if len(after.problems) > tolerated and not anyway:
            problems = (f"- {problem}" for problem in after.problems)
            raise Refusal("\n".join([f"That would leave {after.name}'s sheet illegal:", *problems]))
        moved = after._totals.items() - before._totals.items()
        after.numbers |= {key: total for key, total in moved if key in after.numbers}
        return after.printed()

    def _is_sinking(self) -> bool:
        if "hp" not in self.last.condition:
            return False
        estate, hp = self.estate(), self.last.condition["hp"]
        with suppress(Refusal):
            self.game.campaign.rest(estate, HOURS_IN_A_DAY)
        return estate.condition.get("hp", hp) < hp

    def _is_fit(self) -> bool:
        try:
            self.game.campaign.enter(self.estate().character.fighter, self.last.condition)
        except Refusal:
            return False
        return True
