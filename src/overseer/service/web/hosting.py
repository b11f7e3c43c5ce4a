"""What whoever runs a server may do: list its fights, start them, and sit at any as its game master."""

from dataclasses import dataclass
from enum import StrEnum

from overseer.engine.registry import game_ids
from overseer.referee.play.admission import SheetText
from overseer.referee.record.board import GM
from overseer.referee.record.entries import LogEntry
from overseer.refusal import Refusal
from overseer.service.campaigns import Campaigns, Member
from overseer.service.characters.keeping import Characters
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import Rules, ready_character, ready_characters
from overseer.service.web.jobs import Jobs
from overseer.service.web.links import Link, Role, link_opened_by
from overseer.service.web.table import Sitting
from overseer.store import Database, FightTable
from overseer.text.words import fold, one_line

PAGE = 50


class Control(StrEnum):
    """Who plays a fighter."""

    PLAYER = "player"
    GM = "gm"
    HIDDEN = "hidden"
    AUTOMATIC = "automatic"
    CLEVER = "clever"

    def over(self, sheet: SheetText) -> SheetText:
        lines = {
            Control.PLAYER: [],
            Control.GM: ["NPC: yes"],
            Control.HIDDEN: ["NPC: yes", "Hidden: yes"],
            Control.AUTOMATIC: ["NPC: yes", "Tactic: plain"],
            Control.CLEVER: ["NPC: yes", "Tactic: best"],
        }
        return sheet._replace(text="\n".join([sheet.text, *lines[self]]))


@dataclass(frozen=True)
class Listed:
    """A fight in a list. `entry` is its latest."""

    uuid: str
    name: str
    game: str
    entry: LogEntry
    overdue: bool


@dataclass(frozen=True)
class Choice:
    """A character to pick. Only a stored one has a `state`."""

    key: str
    name: str
    state: str
    sheet: str


class Hosting:
    def __init__(self, location: str | None) -> None:
        self._database = database = Database(location, serving=True)
        self.fights, self.characters, self.jobs = Fights(database), Characters(database, GM), Jobs(database)
        self.campaigns = Campaigns(database)

    def table_opened_by(self, secret: str, form_id: str = "") -> Sitting | None:
        """A player's link opens nothing once the joining of their last fighter has been undone."""
        link = link_opened_by(self._database, secret) if secret else None
        if link is None:
            return None
        table = Sitting(self._database, link, form_id)
        return None if link.role is Role.PLAYER and not table.fighters else table

    def own_table(self, uuid: str, form_id: str = "") -> Sitting:
        return Sitting(self._database, Link(uuid, uuid, Role.GM), form_id)

    def table_of(self, member: Member, fight: str, form_id: str = "") -> Sitting:
        """Any of a campaign's players may watch any of its fights."""
        uuid, role = member.fight(fight), Role.GM if member.viewer == GM else Role.PLAYER
        return Sitting(self._database, Link(f"{member.id}.{uuid}", uuid, role, fold(member.player), member.id), form_id)

    def listing(self, search: str = "", page: int = 1) -> tuple[list[Listed], bool]:
        """A page of fights by name, and whether another follows."""
        with self._database.transaction() as connection:
            found = list(FightTable(connection).listing(one_line(search), (page - 1) * PAGE, PAGE + 1))
        now = self.fights.clock()
        fights = [Listed(uuid, name, game, entry, entry.overdue(now)) for uuid, name, game, entry in found]
        return fights[:PAGE], len(fights) > PAGE

    def cast(self, rules: Rules, *, stored: bool = True) -> list[Choice]:
        """The characters who can be picked by name. In a campaign they are its own, with only their names."""
        if rules.campaign and stored:
            names = self.campaigns.with_uuid(rules.campaign).as_game_master().fights.names()
            return [Choice(name, name, "", "") for name in (*names["Characters"], *names["Monsters"])]
        own = self.characters.overview(rules.game).data["characters"] if stored else []
        choices = {fold(c["name"]): Choice(fold(c["name"]), c["name"], c["state"], c["sheet"]) for c in own}
        for key, text in ready_characters(rules.game).items():
            if fold(name := rules.check(text).sheet.name) not in choices:
                choices.setdefault(key, Choice(key, name, "", text.text))
        return list(choices.values())

    def sheet(self, rules: Rules, name: str = "", text: str = "", *, stored: bool = True) -> SheetText:
        """A fighter's sheet, from a character's name or else as it was pasted."""
        if bool(name) == bool(one_line(text)):
            raise Refusal("Give each fighter either a character's name or a sheet, and not both.")
        if not name:
            return SheetText(text)
        return (stored and self.characters.sheet_of(name, rules)) or ready_character(rules.game, name)

    def start_samples(self) -> None:
        """A fight between ready characters in each game, unless it is there. Overseer plays the second side."""
        for rules in map(Rules, game_ids()):
            name, ready = f"Sample: {rules.game.title}", list(ready_characters(rules.game).values())
            size = min(len(ready) // 2, 2)
            if size and not self.listing(name)[0]:
                self.fights.new(name, rules, [ready[:size], [Control.AUTOMATIC.over(each) for each in ready[-size:]]])
