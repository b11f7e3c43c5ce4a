"""The slash commands for a server's campaign, and for its characters."""

from collections.abc import Callable
from typing import Literal

import discord
from discord.app_commands import Group, Range, autocomplete, describe
from discord.utils import MISSING

from overseer.bot import controls, suggestions
from overseer.bot.answers import (
    acknowledged,
    announce,
    in_campaign,
    must_be_able_to_write,
    on_server,
    open_form,
    tell,
    tell_all,
    with_warnings,
)
from overseer.bot.attachments import catalogue_in, house_rules_in, rulebook_in
from overseer.bot.client import Interaction
from overseer.bot.forms import listed_in
from overseer.markup import Paragraph
from overseer.referee.record.changes import Deed, DeedKind
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.campaigns import GameMaster, Role, RuleChange, SettingsChange
from overseer.service.discord.servers import OnServer
from overseer.service.result import Result

campaign = Group(name="campaign", description="The server's campaign: its rules, players, calendar and requests.")
character = Group(name="character", description="The characters of the server's campaign.")

Number = Range[int, 1, 2**31 - 1]
PlayerName = Range[str, 1, 60]

_RULES = {
    "rulebook": "A .rules file with a game of your own",
    "house_rules": "A .rules file that adds to the game or changes it",
    "catalogue": "A TOML file of your own gear and powers",
    "rulings": "Readings of unclear rules, as KEY=VALUE, parted by commas",
}
_SETTINGS = {
    "currencies": "What can be awarded and paid, such as gold, parted by commas",
    "deadline": "The time allowed for each answer in new fights, such as 48h",
    "dice": "Overseer's own dice, or rolls that players report",
}
_BECAUSE = "The reason, for the history"


@campaign.command()
@describe(name="The campaign's name", game="The game or starter that it is played in", **_RULES, **_SETTINGS)
@autocomplete(game=suggestions.games, rulings=suggestions.rulings)
async def new(
    interaction: Interaction,
    name: str,
    game: str = "",
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
    catalogue: discord.Attachment | None = None,
    rulings: str = "",
    currencies: str = "",
    deadline: str = "",
    dice: Literal["own", "reported"] = "own",
) -> None:
    """Start this server's campaign, as its game master. Example: /campaign new name:Marches game:d20"""
    async with acknowledged(interaction):
        if game and rulebook:
            raise Refusal("Choose a “game”, or attach a “rulebook”, and not both.")
        files = await house_rules_in(house_rules), await catalogue_in(catalogue)
        rules = RuleChange(await rulebook_in(rulebook) or game, *files, listed_in(rulings))
        settings = SettingsChange(listed_in(currencies), (), DiceSource(dice), deadline)
        await tell_all(interaction, await on_server(interaction, lambda user: user.found(name, rules, settings)))


@campaign.command()
@describe(link="The game master's private link to it, or the name of one that you ran here before")
async def tie(interaction: Interaction, link: str) -> None:
    """Play a campaign here that was started elsewhere. Example: /campaign tie link:https://…"""
    await in_campaign(interaction, lambda user: user.tie(link))


@campaign.command()
async def untie(interaction: Interaction) -> None:
    """Part this server from its campaign, which stays whole. Example: /campaign untie"""
    await in_campaign(interaction, OnServer.untie)


@campaign.command()
@describe(name="The name to play under; your username if left out", link="Your private link, if you play in it already")
async def enter(interaction: Interaction, name: str = "", link: str = "") -> None:
    """Become one of the campaign's players. Example: /campaign enter name:Ann"""
    await in_campaign(interaction, lambda user: user.enter(name, link))


@campaign.command()
async def show(interaction: Interaction) -> None:
    """See what is waiting for you. Example: /campaign show"""
    await _with_approvals(interaction, OnServer.show)


@campaign.command()
async def requests(interaction: Interaction) -> None:
    """For the game master: the requests that are waiting, with their sheets. Example: /campaign requests"""
    await _with_approvals(interaction, lambda user: user.master().requests.waiting())


@campaign.command()
@describe(number="The request's number", because="The reason, which the player is shown")
async def decline(interaction: Interaction, number: Number, because: str = "") -> None:
    """For the game master: turn down a request. Example: /campaign decline number:3"""
    await in_campaign(interaction, lambda user: user.master().requests.decline(number, because))


@campaign.command()
@describe(history="Show each edition, and what it changed")
async def rules(interaction: Interaction, history: bool = False) -> None:
    """Read the rules, with every power explained. Example: /campaign rules"""
    await in_campaign(interaction, lambda user: user.member.rules_history() if history else user.member.rules_page())


@campaign.command()
@describe(
    **_RULES,
    because=_BECAUSE,
    running="Bring every running fight up to the new rules too",
    anyway="Make the change even if someone becomes illegal",
)
async def change(
    interaction: Interaction,
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
    catalogue: discord.Attachment | None = None,
    rulings: str = "",
    because: str = "",
    running: bool = False,
    anyway: bool = False,
) -> None:
    """For the game master: change the rules. Example: /campaign change house_rules:ours.rules"""
    async with acknowledged(interaction):
        files = await house_rules_in(house_rules), await catalogue_in(catalogue)
        wanted = RuleChange(await rulebook_in(rulebook), *files, listed_in(rulings))

        def changed(user: OnServer) -> Result:
            master = user.master()
            result = master.rules.change(wanted, because, anyway=anyway)
            return master.bring_fights_up_to(result, because) if running else result

        await tell_all(interaction, await on_server(interaction, changed))


@campaign.command(name="set")
@describe(**_SETTINGS)
async def set_up(
    interaction: Interaction, currencies: str = "", deadline: str = "", dice: Literal["own", "reported"] | None = None
) -> None:
    """For the game master: add currencies, or set up new fights. Example: /campaign set deadline:72h"""
    settings = SettingsChange(listed_in(currencies), (), DiceSource(dice) if dice else None, deadline)
    await in_campaign(interaction, lambda user: user.master().set(settings))


@campaign.command()
@describe(name="The encounter's name", monsters="Such as 3 Rat, Rat King", surprise="They have the first round alone")
@autocomplete(monsters=suggestions.cast)
async def encounter(interaction: Interaction, name: str, monsters: str, surprise: bool = False) -> None:
    """For the game master: save a group of monsters. Example: /campaign encounter name:Den monsters:3 Rat"""
    await in_campaign(interaction, lambda user: user.master().encounters.save(name, monsters, surprise=surprise))


@campaign.command()
async def settle(interaction: Interaction) -> None:
    """For the game master: carry every finished fight's wounds over. Example: /campaign settle"""
    await _announced(interaction, lambda master: master.fights.settle_all())


@campaign.command()
@describe(time="How long, such as 8h or 3d", because=_BECAUSE)
async def advance(interaction: Interaction, time: str = "1d", because: str = "") -> None:
    """For the game master: let time pass for everyone. Example: /campaign advance time:3d"""
    await _announced(interaction, lambda master: master.calendar.advance(time, because))


@campaign.command()
@describe(because=_BECAUSE)
async def rewind(interaction: Interaction, because: str) -> None:
    """For the game master: take back the last advance. Example: /campaign rewind because:a slip"""
    await _announced(interaction, lambda master: master.calendar.take_back(because))


@character.command()
@describe(player="For the game master: who plays it", monster="For the game master: a pattern, fresh in each fight")
async def add(interaction: Interaction, player: PlayerName = "", monster: bool = False) -> None:
    """Send in a sheet or, as game master, add one. Example: /character add"""
    await open_form(interaction, f"{'monster' if monster else 'add'}:{player}")


@character.command(name="show")
@describe(name="Whose sheet; everyone is listed if left out", history="Show every change to it")
@autocomplete(name=suggestions.cast)
async def show_character(interaction: Interaction, name: str = "", history: bool = False) -> None:
    """See a character as they are now. Example: /character show name:Ilse"""

    def shown(user: OnServer) -> Result:
        member = user.member
        return (member.history if history else member.character)(name) if name else member.characters()

    await in_campaign(interaction, shown)


@character.command()
@describe(
    name="The character. For some changes, several or “party”",
    do="What to do",
    what="The things, points, currency or time, such as 2 Medkit, speed +1, gold or 3d",
    amount="For an award, a payment, healing or damage",
    price="For buying or selling, such as 30 gold",
    to="For giving or selling, the other character",
    because=_BECAUSE,
)
@autocomplete(name=suggestions.cast)
async def update(
    interaction: Interaction,
    name: str,
    do: DeedKind,
    what: str = "",
    amount: Range[int, 0, 2**31 - 1] = 0,
    price: str = "",
    to: str = "",
    because: str = "",
) -> None:
    """Change a character, or ask to. Example: /character update name:Ilse do:spend what:DEX +1"""
    await in_campaign(interaction, lambda user: user.do(Deed(do, name, what, amount, price, to=to, because=because)))


@character.command()
@describe(name="The character", because=_BECAUSE)
@autocomplete(name=suggestions.cast)
async def undo(interaction: Interaction, name: str, because: str) -> None:
    """For the game master: void the last change. Example: /character undo name:Ilse because:a slip"""
    await in_campaign(interaction, lambda user: user.master().characters.undo(name, because))


GROUPS = [campaign, character]


async def _with_approvals(interaction: Interaction, look: Callable[[OnServer], Result]) -> None:
    async with acknowledged(interaction):
        member, result = await on_server(interaction, lambda user: (user.member, look(user)))
        waiting = [each["number"] for each in result.data["requests"]] if member.role is Role.GM else []
        view = controls.approvals(member.uuid, waiting) if waiting else MISSING
        await tell(interaction, with_warnings(result), view=view)


async def _announced(interaction: Interaction, do: Callable[[GameMaster], Result]) -> None:
    """The channel is told what players may see, and the game master any warnings."""
    async with acknowledged(interaction):
        must_be_able_to_write(interaction)
        result = await on_server(interaction, lambda user: do(user.master(viewer="")))
        await tell(interaction, with_warnings(Result([Paragraph.of("Done.")], {}, warnings=result.warnings)))
        await announce(interaction, result.document)
