"""One fight, and what the holder of a link may do there."""

from collections.abc import Sequence
from dataclasses import replace

from overseer.engine.actions import ACTION, PASS, on_show
from overseer.referee.play.admission import SheetText
from overseer.referee.play.leeway import order_within
from overseer.referee.reading.items import Change
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.service.fights import exchange
from overseer.service.fights.drafts import draft
from overseer.service.fights.one_fight import OneFight
from overseer.service.fights.playing import Fights
from overseer.service.fights.revising import follow_campaign, revise
from overseer.service.link_secrets import digest
from overseer.service.refereeing import referee_for
from overseer.service.refusals import Forbidden, Repeated, Stale, Unavailable
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText
from overseer.service.web.links import Guest, Link, Role, fighters_of, guests, invite
from overseer.service.web.scene import PAGE, Scene, scene_of
from overseer.store import Database
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold


class Sitting:
    """`fighters` are the holder's own, and `viewer` is whose view of the fight they get.

    The host sits as game master with no stored link: theirs has the fight's UUID for its id. `form_id` is what a page
    calls the form that it is sending, and stays the same until the page hears that the form was played.

    `campaign_seat` is the holder's in the fight's campaign, if they have one. Only one who `keeps_characters` may see
    those who are stored, and bring them in.
    """

    def __init__(self, database: Database, link: Link, form_id: str = "") -> None:
        self.link, self.form_id, self.fights = link, form_id, OneFight(Fights(database), link.fight)
        with self.fights.opened() as fight:
            last = fight.last()
        self.name, self.entry, self.latest = fight.name, last.entry, last.entry.number
        self.overdue = last.entry.overdue(self.fights.clock())
        self.fighters = fighters_of(last.state, link.player) if link.role is Role.PLAYER else ()
        self.is_game_master, self.is_host = link.role is Role.GM, link.id == link.fight
        self.warnings: list[str] = []
        self.campaign_seat = fight.campaign if self.is_host else link.member
        self.keeps_characters = self.is_host or (self.is_game_master and bool(link.member))
        self.viewer = GM if self.is_game_master else next(iter(self.fighters), "")

    def scene(self, newest: int | None = None) -> Scene:
        with self.fights.opened() as fight:
            if self.link.role is Role.PLAYER:  # A post may just have summoned another.
                self.fighters = fighters_of(fight.last().state, self.link.player)
            return scene_of(fight, self.viewer, self.fights.clock(), newest)

    def show(self, *, log: bool = False) -> Result:
        return self.fights.show(self.name, self.viewer, log=log)

    def export(self) -> str:
        """The public copy, whoever asks, so that it is always safe to pass on."""
        return exchange.export_fight(self.fights, self.name)

    def post(self, text: str, posted_as: str = "", key: str = "", after: int | None = None, story: str = "") -> Result:
        speaker = self._speaker(posted_as)
        own = self._own(key)
        return self.noted(self.fights.post(self.name, text, speaker, own, self.viewer, story=story, after=after))

    def noted(self, result: Result) -> Result:
        """Keep its `warnings`, for the page that is drawn next."""
        self.warnings += result.warnings
        return result

    def click(self, text: str, posted_as: str, after: int) -> Result:
        return self.post(text, posted_as, self.first_click(after, posted_as, text), after)

    def first_click(self, after: int, *sent: object) -> str:
        """The key for what a page that showed entry `after` has sent. The same again is refused."""
        key = self._mark_of(self.form_id) + key_of(self.form_id or f"after {after}", self.link.id, *sent)
        if self.has_played(key):
            raise Repeated("That has been posted already, so nothing was played again.")
        return key

    def has_played(self, key: str) -> bool:
        with self.fights.opened() as fight:
            return bool(fight.standing_with_key(self._own(key)))

    def has_played_form(self, form_id: str) -> bool:
        """For a page that heard nothing back. Whatever it sent would be among the latest entries."""
        mark = self._own(self._mark_of(form_id))
        with self.fights.opened() as fight:
            return any(row.entry.key.startswith(mark) for row in fight.page(self.latest, PAGE))

    def ideas(self, fighter: str) -> list[str]:
        """Orders that a fighter could leave ahead: their own moves, and then their answers to any other question."""
        speaker = self._speaker(fighter)
        with self.fights.opened() as stored:
            last = stored.last()
        game = stored.setup.game_at(last.entry)
        fight = referee_for(stored.setup, self.fights.clock()).fight(last)
        own = [move for each in fight.fighters if each.name == speaker for move in game.moves_of(fight, each)]
        answers = [verb() for verb in game.verbs if verb.answers != ACTION and not verb.thing]
        return list(dict.fromkeys(map(str, [*on_show(own), PASS(), *answers])))

    def click_orders(self, posted_as: str, orders: str, story: str, after: int) -> Result:
        speaker = self._speaker(posted_as)
        key = self.first_click(after, speaker, orders, story)
        return self.post(draft(self.fights, speaker, orders, story).text, speaker, key, after, story)

    def order_for(self, fighter: str, option: str, amount: int, others: Sequence[str]) -> str:
        """An open option, with the amount and the further targets that its form gives."""
        speaker = self._speaker(fighter)
        with self.fights.opened() as fight:
            entry = fight.last().entry
        if leeway := entry.board.leeway_in(speaker, option):
            return order_within(fight.setup.game_at(entry), leeway, amount, others)
        raise Stale("That option is no longer open, so nothing was played. Look again.")

    def leave_orders(self, posted_as: str, orders: str, after: int) -> Result:
        """They never answer a question that is open already, which has its buttons."""
        speaker = self._speaker(posted_as)
        key = self.first_click(after, speaker, orders)
        text, _, all_ahead = draft(self.fights, speaker, orders)
        if not all_ahead:
            raise Refusal(
                "Part of that would be played now, or shown to everyone. Leave one order, with no other words."
            )
        own = self._own(key)
        return self.noted(self.fights.post(self.name, text, speaker, own, self.viewer, not_now=True, after=after))

    def as_player(self) -> "Sitting":
        if not self.viewer:
            raise Forbidden("You are only watching this fight. To play, ask the game master.")
        return self

    def as_game_master(self) -> "Screen":
        if not self.is_game_master:
            raise Forbidden("Only the game master can do that.")
        return Screen(self)

    def _speaker(self, typed: str) -> str:
        if self.as_player().is_game_master:
            return typed
        fitting = [name for name in self.fighters if fold(typed) in ("", fold(name))]
        if len(fitting) != 1:
            raise Forbidden(f"This link posts as {listed(self.fighters, 'or')}. Say which, by the full name.")
        return fitting[0]

    def _mark_of(self, form_id: str) -> str:
        return key_of(form_id, self.link.id)[:12]

    def _own(self, key: str) -> str:
        """Players cannot take up each other's ids, or the game master's."""
        return f"{self.link.id}/{key}" if key and not self.is_game_master else key


class Screen:
    """What only the game master may do. `after` is the entry that they were looking at."""

    def __init__(self, table: Sitting) -> None:
        self.table, self.name, self.fights = table, table.name, table.fights

    def preview(self, text: str, posted_as: str = "") -> Result:
        return self.fights.post(self.name, text, posted_as, viewer=GM, dry_run=True)

    def edit(self, change: Change, after: int) -> Result:
        key = self.table.first_click(after, change)
        return self.table.noted(self.fights.edit(self.name, change, GM, key=key, after=after))

    def join(self, sheet: SheetText | list[SheetText], side: int, after: int | None, key: str) -> Result:
        return self._still_at(after, key).join(self.name, sheet, side, GM, key=key)

    def undo(self, because: str, after: int | None, key: str, *, fresh_dice: bool) -> Result:
        return self.table.noted(self._still_at(after, key).undo(self.name, because, GM, key=key, fresh_dice=fresh_dice))

    def revise(
        self,
        rulebook: RulebookText | None,
        because: str,
        after: int | None,
        house_rules: Sequence[tuple[str, str]] = (),
    ) -> Result:
        return revise(OneFight(self.fights, self.fights.uuid, after), self.name, rulebook, because, GM, house_rules)

    def follow_campaign(self, because: str, after: int) -> Result:
        return follow_campaign(OneFight(self.fights, self.fights.uuid, after), self.name, because, GM)

    def retime(self, wish: str, because: str, after: int) -> Result:
        return self.fights.retime(self.name, wish, because, GM, key=self.table.first_click(after, wish, because))

    def nudge(self) -> Result:
        nudged = self.fights.nudge(self.name)
        if not nudged.data["nudged"]:
            raise Refusal("Nobody is overdue, so nothing was played.")
        return replace(self.table.show(), document=nudged.document)

    def backup(self) -> str:
        """The game master's export, with hidden numbers and the dice to come."""
        return exchange.export_fight(self.fights, self.name, GM)

    def delete(self, *, discard_wounds: bool = False) -> Result:
        return self.fights.delete(self.name, discard_wounds=discard_wounds)

    def guests(self) -> list[Guest]:
        with self.fights.opened() as fight:
            return guests(fight)

    def invite_everyone(self) -> list[Guest]:
        """Make a link for each guest of a fight that has just been stored."""
        try:
            with self.fights.opened(writing=True) as fight:
                return [guest if guest.link else invite(fight, guest) for guest in guests(fight)]
        except Unavailable as fault:
            outcome = "The fight was stored. Open it from the list of fights, and make its links there."
            raise Unavailable(fault.cause, outcome) from None

    def invite(self, role: Role, player: str = "") -> Guest:
        """Make a guest's link, in place of any that they had."""
        with self.fights.opened(writing=True) as fight:
            everyone = guests(fight)
            for guest in everyone:
                if (guest.role, fold(guest.player)) == (role, fold(player)):
                    return invite(fight, guest)
        players = listed((guest.player for guest in everyone if guest.player), "or")
        raise Refusal(f"There is no {role} “{shortened(player)}” here. Only a player's link takes a name: {players}.")

    def _still_at(self, entry: int | None, key: str) -> Fights:
        """What is sent again has itself moved the fight on, and is not stale for that."""
        return OneFight(self.fights, self.fights.uuid, None if self.table.has_played(key) else entry)


def key_of(given_id: str, *sent: object) -> str:
    """The key under which the same request with the same id is played once. With no id, there is none."""
    return given_id and digest(ascii((given_id, sent)))[:32]
