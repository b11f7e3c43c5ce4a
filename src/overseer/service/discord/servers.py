"""The campaign that a Discord server is tied to, and who a user is in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from overseer.markup import Paragraph
from overseer.referee.play.admission import SheetText
from overseer.referee.record.board import GM
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.campaigns import Campaigns, Deed, GameMaster, Member, Role, RuleChange, SettingsChange
from overseer.service.discord.channels import Account
from overseer.service.fights.opening import Opening
from overseer.service.fights.playing import Fights
from overseer.service.link_secrets import secret_in
from overseer.service.refusals import Forbidden, Gone, Stale
from overseer.service.result import Result


class NoCampaign(Gone):
    def __init__(self) -> None:
        super().__init__("This server has no campaign. Someone who manages it can start one, with /campaign new.")


@dataclass(frozen=True)
class OnServer:
    """One user. Only one who `manages` the server can say which campaign it has."""

    fights: Fights
    server: int
    account: Account
    manages: bool

    @property
    def member(self) -> Member:
        if member := self._member:
            return member
        raise NoCampaign

    def master(self, viewer: str = GM) -> GameMaster:
        return self.member.as_game_master(viewer)

    def found(self, name: str, rules: RuleChange, settings: SettingsChange) -> Result:
        self._check_can_tie()
        founded = self._campaigns.create(name, rules, settings)
        tied = self._tied(self._campaigns.with_uuid(founded.data["uuid"]))
        return replace(founded, document=[*founded.document, *tied.document])

    def tie(self, link_or_name: str) -> Result:
        """A game master's link proves who they are. One whom the campaign knows already need only name it."""
        self._check_can_tie()
        master = self._campaigns.opened_by(secret_in(link_or_name)) or self._own_campaign(link_or_name)
        if not master or master.role is not Role.GM:
            raise Forbidden("Give the game master's link to the campaign, or the name of one that you ran here before.")
        return self._tied(master)

    def untie(self) -> Result:
        self._check_manages()
        member = self.member
        self._campaigns.with_uuid(member.uuid).as_game_master().players.untie_server(self.server)
        return _said(f"This server no longer has {member.name}. Nothing in it is lost, and its fights go on.")

    def enter(self, name: str = "", link: str = "") -> Result:
        """With a `link`, as whoever it is for. Otherwise as a new player."""
        member = self.member
        if not link:
            member = member.enrol(name or self.account.name, self.account.id)
        elif (holder := self._campaigns.opened_by(secret_in(link))) and holder.uuid == member.uuid:
            (member := holder).take_account(self.account.id)
        else:
            raise Forbidden(f"That is nobody's link to {member.name}. It may have been cut short or replaced.")
        return _said(f"You are {member.player or 'the game master'} in {member.name}. See /campaign show.")

    def show(self) -> Result:
        """The game master's day, or a player's own page."""
        member = self.member
        if member.role is Role.VISITOR:
            return _said(f"This server plays {member.name}. To play in it, use /campaign enter.")
        return member.as_game_master().day() if member.role is Role.GM else member.home()

    def opening(self, sides: Sequence[str], dice: DiceSource | None, deadline: str, has_own_rules: bool) -> Opening:
        """Of a fight in the campaign. With no sides, it gathers."""
        if not (member := self._member):
            raise Refusal("Choose a “game”, or attach a “rulebook”.")
        if member.role is not Role.GM:
            raise Forbidden(
                f"Only the game master starts fights in {member.name}. For one outside it, choose a “game”."
            )
        if has_own_rules:
            raise Refusal(f"A fight in {member.name} takes its rules. Change those, with /campaign change.")
        return member.as_game_master().fights.opening(sides, dice, deadline)

    def add_character(self, sheet: str, player: str = "", *, monster: bool = False) -> Result:
        """The game master's is added, and a player's is sent in to be approved."""
        member = self.member
        if member.role is Role.GM or player or monster:
            return self.master().characters.add(member.rules(), SheetText(sheet, player=player), monster=monster)
        return member.as_player().send_sheet(sheet)

    def approve(self, number: int, campaign: str) -> Result:
        """`campaign` is the UUID of the one that the button was made for."""
        if campaign != self.member.uuid:
            raise Stale("That button is from another campaign, so nothing was done.")
        return self.master().requests.approve(number)

    def do(self, deed: Deed) -> Result:
        """The game master's is done, and a player's is asked for."""
        member = self.member
        return self.master().characters.do(deed) if member.role is Role.GM else member.as_player().ask(deed)

    @property
    def _campaigns(self) -> Campaigns:
        return Campaigns(self.fights.database, self.fights.clock)

    @property
    def _member(self) -> Member | None:
        return self._campaigns.on_server(self.server, self.account.id)

    def _own_campaign(self, name: str) -> Member | None:
        try:
            return self._campaigns.with_account(self._campaigns.named(name).uuid, self.account.id)
        except Refusal:  # It would name the campaigns that there are.
            return None

    def _check_manages(self) -> None:
        if not self.manages:
            raise Forbidden("That needs Discord's Manage Server permission.")

    def _check_can_tie(self) -> None:
        self._check_manages()
        if member := self._member:
            raise Refusal(f"This server has a campaign already, {member.name}. Use /campaign untie first.")

    def _tied(self, master: Member) -> Result:
        master.as_game_master().players.tie_server(self.server, self.account.id)
        return _said(f"This server now plays {master.name}, and you are its game master. Players use /campaign enter.")


def _said(text: str) -> Result:
    return Result([Paragraph.of(text)], {})
