"""The slash commands. A docstring is the description that Discord shows, within its limit of 100 characters."""

import asyncio
import re
import time
from io import BytesIO
from typing import Any, Literal

import discord
from discord.app_commands import Command, Range, autocomplete, command, describe

from overseer.bot import clicks, controls, forms, suggestions
from overseer.bot.answers import (
    acknowledged,
    as_member,
    channel_of,
    open_form,
    play,
    play_acknowledged,
    publish,
    tell,
    whisper,
    with_warnings,
)
from overseer.bot.client import Interaction
from overseer.bot.delivery import REQUEST_FAILURES
from overseer.dice import Formula
from overseer.engine.fight import MAX_FIGHTERS
from overseer.language import MAX_LENGTH
from overseer.markup import Format, Paragraph, write
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.characters import rolling
from overseer.service.discord import channels
from overseer.service.discord.channels import Account
from overseer.service.discord.members import Member
from overseer.service.files import MAX_CATALOGUE, text_in
from overseer.service.result import Result
from overseer.service.rulebooks import RulebookText, Rules
from overseer.shelf import game_named, is_a_name
from overseer.text.words import fold

# Short enough to fit in a form's id.
Name = Range[str, 1, 70]
Orders = Range[str, 1, forms.MAX_ORDERS]
Story = Range[str, 1, forms.MAX_TEXT]

SECONDS_FOR_ODDS = 120

_FIGHTER = "Who speaks, if you play more than one fighter"


@command()
@describe(
    game="The game or starter whose rules apply",
    name="The fight's name; the channel's if left out",
    deadline="The time allowed for each answer, such as 48h",
    rulings="Readings of unclear rules, as KEY=VALUE, parted by commas",
    dice="Overseer's own dice, or rolls that players report",
    catalogue="A TOML file of your own gear and powers",
    rulebook="A .rules file with a game of your own, in place of “game”",
    house_rules="A .rules file that adds to the game or changes it",
)
@autocomplete(game=suggestions.games, rulings=suggestions.rulings)
async def start(
    interaction: Interaction,
    game: str = "",
    name: str = "",
    deadline: str = "",
    rulings: str = "",
    dice: Literal["own", "reported"] = "own",
    catalogue: discord.Attachment | None = None,
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
) -> None:
    """Start a fight here, with you as game master. Example: /start game:d20 deadline:48h"""
    async with acknowledged(interaction):
        _must_be_able_to_write(interaction)
        if bool(game) == bool(rulebook):
            raise Refusal("Choose a “game”, or attach a “rulebook”, and not both.")
        chosen = [ruling.strip() for ruling in re.split("[,;]", rulings) if ruling.strip()]
        catalogues = [(catalogue.filename, await _text_of(catalogue, MAX_CATALOGUE))] if catalogue else []
        rules = Rules(
            await _rulebook_in(rulebook) if rulebook else game, chosen, catalogues, await _house_rules_in(house_rules)
        )
        warnings = await asyncio.to_thread(rules.examined)
        title = name or getattr(interaction.channel, "name", None) or "Fight"
        fights, channel, user = interaction.client.fights, channel_of(interaction), interaction.user.id
        name = await asyncio.to_thread(
            channels.start,
            fights,
            channel,
            user,
            title,
            rules,
            DiceSource(dice),
            deadline,
            in_thread=_in_thread(interaction),
        )
        started = Paragraph.of(f"You are the game master of “{name}”. Begin it when everyone has joined.")
        await tell(interaction, with_warnings(Result([started], {}, warnings=warnings)))
        await publish(interaction)


@command()
@describe(
    side="1 for the challengers, 2 for their foes, and so on",
    character="A ready character; leave it out to paste a sheet",
    player="For the game master: who will play this fighter",
)
@autocomplete(side=suggestions.sides)
@autocomplete(character=suggestions.characters)
async def join(
    interaction: Interaction, side: Range[int, 1, MAX_FIGHTERS], character: str = "", player: discord.User | None = None
) -> None:
    """Bring a fighter in, from your own sheet or a ready one. Example: /join side:2"""
    owner = Account(player.id, player.name) if player else None
    if character:
        await play(
            interaction,
            lambda member: member.join(member.ready_sheet(character), side, owner, interaction.id, as_it_is=True),
        )
    else:
        await open_form(interaction, ":".join(map(str, ["join", side, *(owner or ())])))


@command()
@describe(orders="What your fighter does", story="A line of story, which everyone reads", fighter=_FIGHTER)
@autocomplete(orders=suggestions.options, fighter=suggestions.fighters)
async def post(interaction: Interaction, orders: Orders = "", story: Story = "", fighter: Name = "") -> None:
    """Post orders and story. With neither, it opens a larger form. Example: /post orders:pass"""
    form = forms.Filled(f"post:{fighter}", [story, orders])
    if orders or story:
        await play(
            interaction, lambda member: member.post(orders, story, fighter, interaction.id), form if story else None
        )
    else:
        await open_form(interaction, form.id)


@command()
@describe(orders="Orders that start with “always” or “next”, or “clear orders”", fighter=_FIGHTER)
@autocomplete(orders=suggestions.orders_ahead, fighter=suggestions.fighters)
async def ahead(interaction: Interaction, orders: str, fighter: Name = "") -> None:
    """Leave orders ahead, which other players do not see. Example: /ahead orders:always attack weakest"""
    await play(interaction, lambda member: member.leave_orders(orders, fighter, interaction.id))


@command()
async def show(interaction: Interaction) -> None:
    """See the score sheet, with whatever is for your eyes only. Example: /show"""
    await clicks.show(interaction)


@command()
@describe(each_option="Compare the options that are open now")
async def odds(interaction: Interaction, each_option: bool = False) -> None:
    """See each side's chances from here, in private. Example: /odds"""
    bot, give_up = interaction.client, time.monotonic() + SECONDS_FOR_ODDS

    def keep_time(*_: object) -> None:
        if time.monotonic() > give_up or bot.is_closed():
            raise Refusal(f"That passed the limit of {SECONDS_FOR_ODDS} seconds. Ask again when fewer are fighting.")

    async with acknowledged(interaction):
        if bot.lab.locked():  # One at a time, so that posts always find a free thread.
            raise Refusal("Someone else's odds are being worked out. Ask again in a moment.")
        async with bot.lab:
            result = await as_member(interaction, lambda member: member.odds(keep_time, each_option=each_option))
        await tell(interaction, with_warnings(result))


@command()
@describe(dice="Dice and numbers, such as 2d12+3", odds="Show the exact odds, to you alone, instead of rolling")
async def roll(interaction: Interaction, dice: str, odds: bool = False) -> None:
    """Roll dice in the open. It changes no fight. Example: /roll dice:2d12+3"""
    async with acknowledged(interaction):
        if stats := Formula.read(dice).stats:
            raise Refusal(f"“{stats[0]}” is not dice or a number. Write its value, as in 2d12+3.")
        result = await asyncio.to_thread(rolling.roll_odds if odds else rolling.roll, dice)
        if odds:
            await tell(interaction, result.document)
            return
        _must_be_able_to_write(interaction)
        channel = interaction.client.get_partial_messageable(channel_of(interaction))
        first, *rest = write(result.document, Format.DISCORD)
        for part in (*controls.together(f"{interaction.user.mention} rolls", first), *rest):
            await channel.send(part)
        await tell(interaction, "Done.")


@command()
@describe(game="The game whose rules apply; those of the fight here if left out")
@autocomplete(game=suggestions.games)
async def check(interaction: Interaction, game: Name = "") -> None:
    """Check a sheet in private, and see its sums. Example: /check"""
    if not game or is_a_name(game):
        await open_form(interaction, f"check:{fold(game)}")
    else:
        async with acknowledged(interaction):
            game_named(game)  # It refuses, naming the games that there are.


@command()
async def export(interaction: Interaction) -> None:
    """Get the fight's public record as a file, for checking its dice. Example: /export"""
    async with acknowledged(interaction):
        record = (await as_member(interaction, Member.export)).encode()
        if len(record) > interaction.filesize_limit:
            raise Refusal("The export is too large for Discord. Ask whoever runs the bot for “overseer export”.")
        file = discord.File(BytesIO(record), "fight.json")
        await whisper(interaction, "Check it with `overseer verify fight.json`.", files=[file])


@command()
@describe(orders="set, damage, heal, give, cure, effect, skip, reveal, remove, move, continue, ruling or end")
@autocomplete(orders=suggestions.edits)
async def edit(interaction: Interaction, orders: str) -> None:
    """For the game master: change the fight. Example: /edit orders:damage Ilse 5 because of the trap"""
    await play(interaction, lambda member: member.edit(orders, interaction.id))


@command()
@describe(because="The reason, which everyone sees", fresh_dice="Roll new dice, rather than the same again")
async def undo(interaction: Interaction, because: str, fresh_dice: bool = False) -> None:
    """For the game master: void the last post that stands. Example: /undo because:wrong target"""
    await play(interaction, lambda member: member.undo(because, fresh_dice=fresh_dice))


@command()
@describe(
    rulebook="The changed .rules file",
    house_rules="A .rules file of house rules, in place of any so far",
    no_house_rules="Drop the fight's house rules",
    because="The reason, which everyone sees",
)
async def revise(
    interaction: Interaction,
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
    no_house_rules: bool = False,
    because: str = "",
) -> None:
    """For the game master: play on by other rules. Example: /revise house_rules:ours.rules"""
    async with acknowledged(interaction):
        if no_house_rules == bool(rulebook or house_rules):
            raise Refusal("Attach a “rulebook”, “house_rules” or both, or else choose “no_house_rules” alone.")
        changed, house = await _rulebook_in(rulebook) if rulebook else None, await _house_rules_in(house_rules)
        await play_acknowledged(interaction, lambda member: member.revise(changed, because, house))


COMMANDS: list[Command[Any, ..., None]] = [
    start,
    join,
    post,
    ahead,
    show,
    odds,
    roll,
    check,
    export,
    edit,
    undo,
    revise,
]


def _in_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def _must_be_able_to_write(interaction: Interaction) -> None:
    granted, in_thread = interaction.app_permissions, _in_thread(interaction)
    if not (granted.view_channel and (granted.send_messages_in_threads if in_thread else granted.send_messages)):
        needed = "Send Messages in Threads" if in_thread else "Send Messages"
        raise Refusal(f"Overseer cannot write here. Give it the permissions View Channel and {needed}.")


async def _rulebook_in(file: discord.Attachment) -> RulebookText:
    return RulebookText(await _text_of(file, MAX_LENGTH), file.filename)


async def _house_rules_in(file: discord.Attachment | None) -> list[tuple[str, str]]:
    return [(file.filename, await _text_of(file, MAX_LENGTH))] if file else []


async def _text_of(file: discord.Attachment, limit: int) -> str:
    if file.size > limit:
        raise Refusal(f"“{file.filename}” is past the limit of {limit:,} bytes.")
    try:
        return text_in(BytesIO(await file.read()), f"“{file.filename}”", limit)
    except REQUEST_FAILURES:
        raise Refusal(f"Discord did not hand over “{file.filename}”. Attach it again.") from None
