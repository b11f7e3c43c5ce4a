"""The slash commands. A docstring is the description that Discord shows, within its limit of 100 characters."""

import asyncio
from io import BytesIO
from time import monotonic
from typing import Any, Literal

import discord
from discord.app_commands import Command, Range, autocomplete, command, describe

from overseer.bot import clicks, forms, suggestions
from overseer.bot.answers import (
    acknowledged,
    announce,
    as_member,
    channel_of,
    is_in_a_thread,
    must_be_able_to_write,
    on_server,
    open_form,
    play,
    play_acknowledged,
    publish,
    tell,
    whisper,
    with_warnings,
)
from overseer.bot.attachments import catalogue_in, house_rules_in, rulebook_in
from overseer.bot.client import Interaction
from overseer.bot.forms import listed_in
from overseer.dice import Formula
from overseer.engine.fight import MAX_FIGHTERS
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.characters import rolling
from overseer.service.discord import channels
from overseer.service.discord.channels import Account
from overseer.service.discord.members import Member
from overseer.service.fights.opening import opening_of
from overseer.service.rulebooks import Rules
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
    game="The game or starter whose rules apply; the server's campaign if left out",
    name="The fight's name; the channel's if left out",
    deadline="The time allowed for each answer, such as 48h",
    rulings="Readings of unclear rules, as KEY=VALUE, parted by commas",
    dice="Overseer's own dice, or rolls that players report",
    catalogue="A TOML file of your own gear and powers",
    rulebook="A .rules file with a game of your own, in place of “game”",
    house_rules="A .rules file that adds to the game or changes it",
    side_1="In the server's campaign: the challengers, such as party",
    side_2="In the server's campaign: their foes, such as 3 Rat, or an encounter",
)
@autocomplete(game=suggestions.games, rulings=suggestions.rulings, side_1=suggestions.cast, side_2=suggestions.cast)
async def start(
    interaction: Interaction,
    game: str = "",
    name: str = "",
    deadline: str = "",
    rulings: str = "",
    dice: Literal["own", "reported"] | None = None,
    catalogue: discord.Attachment | None = None,
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
    side_1: str = "",
    side_2: str = "",
) -> None:
    """Start a fight here, with you as game master. Example: /start game:d20 deadline:48h"""
    async with acknowledged(interaction):
        must_be_able_to_write(interaction)
        fights, chosen_dice = interaction.client.fights, DiceSource(dice) if dice else None
        if game or rulebook:
            if (game and rulebook) or side_1 or side_2:
                raise Refusal(
                    "Choose a “game”, or attach a “rulebook”, or name the campaign's sides: only one of these."
                )
            files = await catalogue_in(catalogue), await house_rules_in(house_rules)
            rules = Rules(await rulebook_in(rulebook) or game, listed_in(rulings), *files)
            how = chosen_dice or DiceSource.OWN, deadline, 0, fights.clock()
            opening = await asyncio.to_thread(opening_of, rules, [], *how)
        else:
            has_rules = bool(rulings or catalogue or house_rules)
            sides = [side_1, side_2] if side_1 or side_2 else []
            opening = await on_server(interaction, lambda user: user.opening(sides, chosen_dice, deadline, has_rules))
        title = name or getattr(interaction.channel, "name", None) or "Fight"
        place = fights, channel_of(interaction), interaction.user.id
        started = await asyncio.to_thread(channels.start, *place, title, opening, in_thread=is_in_a_thread(interaction))
        await tell(interaction, with_warnings(started))
        await publish(interaction)


@command()
@describe(
    side="1 for the challengers, 2 for their foes, and so on",
    character="A ready character, or one of the campaign's; leave it out to paste a sheet",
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
        await play(interaction, lambda member: member.bring(character, side, owner, interaction.id))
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
    bot, give_up = interaction.client, monotonic() + SECONDS_FOR_ODDS

    def keep_time(*_: object) -> None:
        if monotonic() > give_up or bot.is_closed():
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
        must_be_able_to_write(interaction)
        await announce(interaction, result.document, f"{interaction.user.mention} rolls")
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
    campaign="Take the rules that the fight's campaign has now",
    because="The reason, which everyone sees",
)
async def revise(
    interaction: Interaction,
    rulebook: discord.Attachment | None = None,
    house_rules: discord.Attachment | None = None,
    no_house_rules: bool = False,
    campaign: bool = False,
    because: str = "",
) -> None:
    """For the game master: play on by other rules. Example: /revise house_rules:ours.rules"""
    async with acknowledged(interaction):
        if [bool(rulebook or house_rules), no_house_rules, campaign].count(True) != 1:
            raise Refusal("Attach a “rulebook”, “house_rules” or both, or else choose one of the other two alone.")
        changed, house = await rulebook_in(rulebook), await house_rules_in(house_rules)
        await play_acknowledged(
            interaction,
            lambda member: member.follow_campaign(because) if campaign else member.revise(changed, because, house),
        )


@command()
@describe(
    time="Such as 72h; +24h for this answer alone; pause, resume or none", because="The reason, which everyone sees"
)
async def deadline(interaction: Interaction, time: str, because: str = "") -> None:
    """For the game master: change or pause the deadline. Example: /deadline time:pause"""
    await play(interaction, lambda member: member.retime(time.strip(), because, interaction.id))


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
    deadline,
]
