"""Playing a fight from a script."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec

from overseer.api.rules import Rulings, named_house_rules, rules_of, sheets_of
from overseer.api.standings import Standings
from overseer.markup import Format, write
from overseer.referee.record.board import GM
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.characters.keeping import Characters
from overseer.service.fights.exchange import export_fight
from overseer.service.fights.one_fight import OneFight
from overseer.service.fights.playing import Fights
from overseer.service.fights.revising import revise
from overseer.service.refusals import Gone, Unavailable
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText

Location = str | os.PathLike[str]
Markup = Literal["text", "bbcode", "discord", "markdown"]


class Fight:
    """A stored fight, from `new_fight` or `open_fight`. Each call is one transaction, and a `Refusal` changes nothing.

    Replies are the public view. Elsewhere, `viewer` may be a fighter or "GM".
    """

    def __init__(self, fights: Fights, name: str, warnings: Sequence[str] = ()) -> None:
        self._warnings = tuple(warnings)
        shown = fights.show(name).data
        self._fights, self._name = OneFight(fights, shown["uuid"]), shown["name"]
        self._title = self._fights.rules().game.title

    def __repr__(self) -> str:
        return f"<Fight {self._name!r} in {self._title}>"

    @property
    def warnings(self) -> tuple[str, ...]:
        """What may have been misread in the sheets that `new_fight` was given."""
        return self._warnings

    def post(self, text: str, *, speaker: str = "", id: str | int | None = None, format: Markup = "text") -> str:
        """Apply a post, and return the reply. A post with the `id` of one that stands is not applied again."""
        markup, key = Format(format), "" if id is None else str(id)
        return _written(self._fights.post(self._name, text, speaker, key), markup)

    def suggest(self, text: str, *, speaker: str = "") -> str | None:
        """The tidy order that a post seems to mean but would not play, or None. It changes nothing.

        Posting that order as the same speaker plays it.
        """
        try:
            suggested: str | None = self._fights.post(self._name, text, speaker, "", GM, dry_run=True).data["suggested"]
        except (Gone, Unavailable):
            raise
        except Refusal:
            return None
        return suggested

    def undo(self, because: str, *, format: Markup = "text") -> str:
        """Void the last post that stands, and return the reply."""
        markup = Format(format)
        return _written(self._fights.undo(self._name, because), markup)

    def revise(
        self,
        rulebook: str = "",
        *,
        house_rules: Sequence[str] | None = None,
        because: str = "",
        format: Markup = "text",
    ) -> str:
        """Play on by a changed rulebook's text, and return the reply, which quotes each changed line.

        `house_rules` take the place of any so far, so an empty list drops them.
        """
        if not rulebook and house_rules is None:
            raise TypeError("A revision needs a rulebook or house_rules.")
        markup, given = Format(format), RulebookText(rulebook) if rulebook else None
        named = named_house_rules(house_rules if house_rules is not None else ())
        return _written(revise(self._fights, self._name, given, because, house_rules=named), markup)

    def log(self, *, format: Markup = "text") -> str:
        """The whole fight so far, from its opening post."""
        return _written(self._fights.show(self._name, log=True), Format(format))

    def standings(self, *, viewer: str = "") -> Standings:
        shown, fields = self._fights.show(self._name, viewer).data, self._fights.rules().game.fields
        fighters = {
            each["name"]: each | {"numbers": {field.name: each.get(field.name) for field in fields}}
            for each in shown["fighters"]
        }
        return msgspec.convert(msgspec.to_builtins(shown | {"fighters": fighters}), Standings)

    def export(self, *, viewer: str = "") -> str:
        """The JSON that `overseer verify` checks. The game master's copy can be imported."""
        return export_fight(self._fights, self._name, viewer)


def new_fight(
    game: str,
    *sides: Sequence[str],
    name: str = "fight",
    db: Location | None = None,
    dice: Literal["own", "reported"] = "own",
    rulings: Rulings | None = None,
    catalogues: Sequence[str] = (),
    house_rules: Sequence[str] = (),
) -> Fight:
    """Start a fight. Each side is a list of sheets' texts or characters' names. The challengers come first.

    `game` is a game's or a starter's name, or a rulebook's text. `house_rules` are texts too.
    `db` is a SQLite file or a PostgreSQL URL. Without it the fight is thrown away along with the object.
    """
    if not sides:
        raise TypeError("A fight needs its sides, each a list of sheets.")
    rules = rules_of(game, rulings, catalogues, house_rules)
    fights = _scratch() if db is None else Fights.at(_named(db))
    opened = fights.new(name, rules, sheets_of(rules, sides, Characters(fights.database)), DiceSource(dice))
    return Fight(fights, name, opened.warnings)


def open_fight(name: str, *, db: Location) -> Fight:
    """A fight that a script, the command, the web table or the bot has stored in `db`."""
    location = _named(db)
    if "://" not in location and not Path(location).expanduser().exists():
        raise Refusal(f"There is no database at “{location}”.")
    return Fight(Fights.at(location), name)


def _named(db: Location) -> str:
    if not (location := os.fspath(db)):
        raise ValueError("db must be a SQLite file's path or a PostgreSQL URL, and is empty.")
    return location


def _scratch() -> Fights:
    folder = tempfile.mkdtemp(prefix="overseer-")
    fights = Fights.at(str(Path(folder, "overseer.db")))
    weakref.finalize(fights.database, shutil.rmtree, folder, ignore_errors=True)
    return fights


def _written(result: Result, markup: Format) -> str:
    return "\n\n".join(write(result.document, markup))
