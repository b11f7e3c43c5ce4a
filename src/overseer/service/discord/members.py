"""What one Discord user may do and see in a channel's fight."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from overseer.markup.document import first_section
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.play.leeway import order_within
from overseer.referee.record.board import GM, Leeway
from overseer.referee.record.entries import MAX_DEADLINE_DAYS
from overseer.referee.show import replies
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.service import campaigns, lab
from overseer.service.campaigns import Campaigns, Role
from overseer.service.discord.channels import Account, Channel, Question, check_deadline, new_side
from overseer.service.durations import seconds_in
from overseer.service.fights.drafts import Draft, draft
from overseer.service.fights.exchange import export_fight
from overseer.service.fights.playing import Fights
from overseer.service.fights.revising import follow_campaign, revise
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText, ready_character, ready_characters
from overseer.text.phrasing import listed


class Doubtful(Refusal):
    """A sheet that is legal, but may not say what was meant."""


class Choice(NamedTuple):
    """A click on an option, by its place. `others` are the places of further targets, once they are asked for."""

    fight: str
    entry: int
    place: int
    option: int
    amount: int = 0
    others: Collection[int] | None = None


class Unfinished(Refusal):
    """A choice that still needs its amount, or else its further targets."""

    def __init__(self, choice: Choice, leeway: Leeway) -> None:
        self.choice, self.leeway = choice, leeway
        self.needs_amount = bool(leeway.most and not choice.amount)
        super().__init__(f"“{leeway.shown}”: {'how much' if self.needs_amount else 'who else'}? Nothing is played yet.")


class Member:
    """Each `Result` is for this user alone. The channel learns of a change from the outbox, and only so.

    `interaction` is Discord's id for a command, click or form. Whatever comes again under one id is applied once.
    """

    def __init__(self, fights: Fights, channel: int, account: Account) -> None:
        self.channel, self.account = Channel(fights, channel), account
        self.speakers = self.channel.speakers_of(account.id)
        self.viewer = GM if GM in self.speakers else next(iter(self.speakers), "")

    def question(self) -> Question | None:
        """The first open question that is this user's to answer, or else to think again about."""
        last = self.channel.last
        own = (at for at, each in enumerate(last.entry.board.open_questions) if each.fighter in self.speakers)
        return next((self.channel.question(last, self.viewer, place) for place in own), None)

    def join(self, sheet: str, side: int | None, player: Account | None, interaction: int, *, as_it_is: bool) -> Result:
        """Bring in a fighter. The game master may do so at any time, and for another `player`.

        With no `side`, it starts a new one, whatever number that has by now.
        A sheet with warnings is held back, so that it can be mended, unless it is to be taken `as_it_is`.
        """
        checked = self.channel.rules().check(SheetText(sheet))
        if self.channel.campaign and (player or self.viewer != GM):
            raise Refusal("A campaign's players fight with their stored characters. Use /join with its “character”.")
        if self.viewer != GM:
            self._vet(checked, player)
            player = self.account
        elif player and player.id == self.account.id:
            player = None
        if player and checked.hidden:
            raise Refusal("A hidden fighter's options are kept from players. Leave out “player”, or “Hidden: yes”.")
        if checked.legal().sheet.warnings and not as_it_is:
            warnings = [f"Warning: {each}" for each in checked.sheet.warnings]
            raise Doubtful("\n".join(["Nobody has joined yet, in case the sheet has been misread.", *warnings]))
        owned = SheetText(sheet, player=self.channel.enrol(player) if player else "")
        if side is None:
            side = new_side(self.channel.last.entry.board)
        return self.own(self.channel.join(self.channel.name, owned, side, self.viewer, key=_key(interaction)))

    def bring(self, character: str, side: int | None, player: Account | None, interaction: int) -> Result:
        """Bring in a fighter by name: a ready character or, in a campaign, whomever this user may of its own."""
        if not self.channel.campaign:
            ready = ready_character(self.channel.game, character, "ready character")
            return self.join(ready.text, side, player, interaction, as_it_is=True)
        if player:
            raise Refusal("A campaign's character is played by whoever it belongs to. Leave out “player”.")
        side = new_side(self.channel.last.entry.board) if side is None else side
        return self.own(
            self.channel.join(self.channel.name, self._stored(character), side, self.viewer, key=_key(interaction))
        )

    def characters(self) -> list[str]:
        """Those whom this user could `bring`."""
        return self._in_the_campaign.names() if self.channel.campaign else list(ready_characters(self.channel.game))

    def post(self, orders: str, story: str, fighter: str, interaction: int) -> Result:
        narrates = self.viewer == GM and not (fighter or orders.strip())
        speaker = GM if narrates else self._speaker(fighter)
        return self._post(draft(self.channel, speaker, orders, story), speaker, interaction)

    def choose(self, choice: Choice, interaction: int) -> Result:
        """Answer with one of the options that an entry offered."""
        question = self._asked(choice.fight, choice.entry, choice.place)
        if question is None or choice.option >= len(question.options):
            raise Stale("That button is from an earlier fight, so nothing was played.")
        speaker, (phrase, _, leeway, *_) = self._speaker(question.fighter), question.options[choice.option]
        if leeway:
            if (leeway.most and not choice.amount) or (leeway.more and choice.others is None):
                raise Unfinished(choice, leeway)
            others = [name for at, name in enumerate(leeway.others) if at in (choice.others or ())]
            phrase = order_within(self.channel.game, leeway, choice.amount, others)
        return self._post(draft(self.channel, speaker, phrase), speaker, interaction, after=choice.entry)

    def confirm(self, fight: str, entry: int, place: int, interaction: int) -> Result:
        """Play an order that an entry suggested. It is the player's own move, so the game master may confirm it too."""
        question, waiting = self._asked(fight, entry), self.channel.last.state.suggested
        for at, fighter, order in question.suggestions if question else ():
            if at == place and waiting.get(fighter) == order:
                speaker = fighter if self.viewer == GM else self._speaker(fighter)
                return self._post(draft(self.channel, speaker, order), speaker, interaction, after=entry)
        raise Stale("That suggestion has been played or has lapsed, so nothing was played.")

    def leave_orders(self, orders: str, fighter: str, interaction: int) -> Result:
        speaker = self._speaker(fighter)
        if speaker == GM:
            raise Refusal("Orders ahead belong to a fighter. Say which, with the “fighter” option.")
        post = draft(self.channel, speaker, orders)
        if not post.all_ahead:
            raise Refusal(
                "Write orders ahead and nothing else, such as “always pass”. Each starts with “always” or “next”, "
                "or has a “when”. To act now, use /post."
            )
        return self._post(post, speaker, interaction)

    def edit(self, orders: str, interaction: int) -> Result:
        return self._post(draft(self.channel, self._speaker(GM), orders), GM, interaction)

    def undo(self, because: str, *, fresh_dice: bool) -> Result:
        return self.own(self.channel.undo(self.channel.name, because, self._speaker(GM), fresh_dice=fresh_dice))

    def revise(self, rulebook: RulebookText | None, because: str, house_rules: Sequence[tuple[str, str]]) -> Result:
        revised = revise(self.channel, self.channel.name, rulebook, because, self._speaker(GM), house_rules)
        return self.own(revised)

    def follow_campaign(self, because: str) -> Result:
        return self.own(follow_campaign(self.channel, self.channel.name, because, self._speaker(GM)))

    def retime(self, wish: str, because: str, interaction: int) -> Result:
        if wish[:1].isdecimal():
            check_deadline(seconds_in(wish, MAX_DEADLINE_DAYS))
        return self.own(self.channel.retime(self.channel.name, wish, because, self._speaker(GM), key=_key(interaction)))

    def show(self) -> Result:
        return _whole(self.channel.show(self.channel.name, self.viewer))

    def odds(self, progress: lab.Progress, *, each_option: bool) -> Result:
        ask = lab.advise if each_option else lab.fight_odds
        return _whole(ask(self.channel, self.channel.name, self.viewer, progress=progress))

    def export(self) -> str:
        """Always the public export: the game master's has the secret, which foretells the dice."""
        return export_fight(self.channel, self.channel.name)

    def own(self, result: Result) -> Result:
        """Only what the public reply leaves out, less what was on this user's score sheet already."""
        channel = self.channel
        sheet = replies.score_sheet(
            channel.name, channel.setup, View(channel.game, channel.last.state, self.viewer), channel.last.entry
        )
        known = [*result.document, *first_section(sheet)]
        return replace(result, document=[block for block in result.private if block not in known], private=())

    @property
    def _in_the_campaign(self) -> campaigns.Member:
        return Campaigns(self.channel.database, self.channel.clock).with_account(self.channel.campaign, self.account.id)

    def _stored(self, typed: str) -> list[SheetText]:
        """A player who has only one character need not name them."""
        member = self._in_the_campaign
        if member.role is Role.GM and typed:
            return member.as_game_master().fights.casting().side(typed)
        if member.role is not Role.GM and not self.channel.last.entry.board.gathering:
            raise Refusal("The fight has begun. Ask the game master to bring you in, with /join.")
        own = [typed] if typed else self.characters()
        if not own or member.role is Role.VISITOR:
            raise Refusal(f"You have no character in {member.name}. Use /campaign enter, and then /character add.")
        if own[1:] or member.role is Role.GM:
            raise Refusal("Say who is to fight, with /join and its “character”.")
        return [member.sheet_of(own[0])]

    def _asked(self, fight: str, entry: int, place: int = 0) -> Question | None:
        """The question that a button was made for, unless that was in another fight."""
        channel = self.channel
        known = fight == channel.setup.uuid and entry <= channel.last.entry.number
        return channel.question(channel.row(entry), GM, place) if known else None

    def _vet(self, checked: Checked, player: Account | None) -> None:
        if player and player.id != self.account.id:
            raise Refusal("Only the game master can bring in a fighter for someone else.")
        if not self.channel.last.entry.board.gathering:
            raise Refusal("The fight has begun. Ask the game master to bring you in, with /join and its “player”.")
        if checked.sheet.npc or checked.hidden:
            raise Refusal("Only the game master's sheets may say “NPC: yes” or “Hidden: yes”. Take that out.")

    def _speaker(self, typed: str) -> str:
        """Whom this user speaks as: the one named, or else the only likely one."""
        if typed:
            speaker = View.of(self.channel.game, self.channel.last.state, typed).viewer
            if speaker in self.speakers:
                return speaker
            if speaker == GM:
                raise Refusal("Only this fight's game master can do that.")
            raise Refusal(f"{speaker} is not your fighter, so nothing was played.")
        likely = self.channel.likely_speakers(self.account.id)
        if not likely:
            raise Refusal("You have no fighter in this fight. Bring one in with /join.")
        if likely[1:]:
            raise Refusal(f"You play {listed(likely)}. Say which, with the “fighter” option.")
        return likely[0]

    def _post(self, post: Draft, speaker: str, interaction: int, after: int | None = None) -> Result:
        key = _key(interaction)
        return self.own(
            self.channel.post(self.channel.name, post.text, speaker, key, self.viewer, story=post.story, after=after)
        )


def _key(interaction: int) -> str:
    return f"discord {interaction}"


def _whole(result: Result) -> Result:
    return replace(result, document=result.for_viewer, private=())
