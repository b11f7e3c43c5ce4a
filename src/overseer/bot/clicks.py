"""What buttons, menus and forms do. `controls` gives them their ids."""

import asyncio
from typing import Any

from discord.utils import MISSING

from overseer.bot import controls, forms
from overseer.bot.answers import acknowledged, as_member, in_campaign, on_server, open_form, play, tell, with_warnings
from overseer.bot.client import Interaction
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.discord.channels import Account, NoFight
from overseer.service.discord.members import Choice
from overseer.service.discord.servers import NoCampaign
from overseer.service.rulebooks import Rules, check_sheet


async def clicked(interaction: Interaction) -> None:
    data: Any = interaction.data
    match data["custom_id"].split(":"):
        case ["choose", fight, entry, *among, button]:
            option = data.get("values", [button])[0]
            await _choose(interaction, Choice(fight, int(entry), int(among[0]) if among else 0, int(option)))
        case ["amount", fight, entry, place, option, _]:
            await _choose(interaction, Choice(fight, int(entry), int(place), int(option), int(data["values"][0])))
        case ["others", fight, entry, place, option, amount, _]:
            others = list(map(int, data.get("values", ())))
            await _choose(interaction, Choice(fight, int(entry), int(place), int(option), int(amount), others))
        case ["confirm", fight, entry, place]:
            await play(interaction, lambda member: member.confirm(fight, int(entry), int(place), interaction.id))
        case ["insist", *form_id] if warning := interaction.message:
            form = forms.Filled(":".join(form_id), [embed.description or "" for embed in warning.embeds])
            await _join(interaction, form, warning.id, as_it_is=True)
        case ["open", *form_id]:
            await open_form(interaction, ":".join(form_id))
        case ["bring", side]:
            await play(interaction, lambda member: member.bring("", _side(side), None, interaction.id))
        case ["approve", campaign, number]:
            await in_campaign(interaction, lambda user: user.approve(int(number), campaign))
        case ["show"]:
            await show(interaction)


async def submitted(interaction: Interaction) -> None:
    opening, form = forms.received(interaction.data)
    kind, _, detail = form.id.partition(":")
    match kind, form.texts:
        case "post", [story, orders]:
            await play(interaction, lambda member: member.post(orders, story, detail, opening), form)
        case "join", _:
            await _join(interaction, form, opening, as_it_is=False)
        case "add" | "monster", [sheet]:
            await in_campaign(interaction, lambda user: user.add_character(sheet, detail, monster=kind != "add"), form)
        case "check", [sheet]:
            async with acknowledged(interaction, form):
                await _check(interaction, detail, sheet)


async def show(interaction: Interaction) -> None:
    """The score sheet as this user may see it, with buttons if they are up."""
    async with acknowledged(interaction):
        shown, question = await as_member(interaction, lambda member: (member.show(), member.question()))
        await tell(interaction, shown.document, view=controls.for_question(question) if question else MISSING)


async def _choose(interaction: Interaction, choice: Choice) -> None:
    await play(interaction, lambda member: member.choose(choice, interaction.id))


async def _join(interaction: Interaction, form: forms.Filled, once: int, *, as_it_is: bool) -> None:
    """Whatever comes again under the id `once` joins only the first time."""
    _, chosen, *player = form.id.split(":", 3)
    side = _side(chosen)
    owner = Account(int(player[0]), player[1]) if player else None
    await play(interaction, lambda member: member.join(form.texts[0], side, owner, once, as_it_is=as_it_is), form)


def _side(chosen: str) -> int | None:
    return None if chosen == controls.NEW_SIDE else int(chosen)


async def _check(interaction: Interaction, game: str, sheet: str) -> None:
    try:
        rules = Rules(game) if game else await as_member(interaction, lambda member: member.channel.rules())
    except NoFight:
        try:
            rules = await on_server(interaction, lambda user: user.member.rules())
        except NoCampaign:
            raise Refusal("There is no fight here whose rules could apply. Use /check with its “game”.") from None
    result = await asyncio.to_thread(check_sheet, rules, SheetText(sheet))
    await tell(interaction, with_warnings(result))
    if result.refusal:
        raise Refusal(result.refusal)
