"""What buttons, menus and forms do. `controls` gives them their ids."""

import asyncio
from typing import Any

from discord.utils import MISSING

from overseer.bot import controls
from overseer.bot.answers import Interaction, acknowledged, as_member, key_of, play, tell, with_warnings
from overseer.referee.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.discord.channels import Account
from overseer.service.rulebooks import Rules, check_sheet


async def clicked(interaction: Interaction) -> None:
    data: Any = interaction.data
    match data["custom_id"].split(":"):
        case ["choose", fight, entry, button]:
            option = data.get("values", [button])[0]
            await play(interaction, lambda member: member.choose(fight, int(entry), int(option), key_of(interaction)))
        case ["open", *form_id]:
            drafts = interaction.message.embeds if interaction.message else []
            text = drafts[0].description if drafts else None
            await interaction.response.send_modal(controls.form(":".join(form_id), text))
        case ["show"]:
            await show(interaction)


async def submitted(interaction: Interaction) -> None:
    data: Any = interaction.data
    text = data["components"][0]["component"]["value"]
    kind, _, detail = data["custom_id"].partition(":")
    match kind, detail.split(":", 2):
        case "post", _:
            await play(interaction, lambda member: member.post(text, detail, key_of(interaction)), text)
        case "join", [side]:
            await play(interaction, lambda member: member.join(text, int(side)), text)
        case "join", [side, account, name]:
            await play(interaction, lambda member: member.join(text, int(side), Account(int(account), name)), text)
        case "check", _:
            await _check(interaction, detail, text)


async def show(interaction: Interaction) -> None:
    """The score sheet as this user may see it, with buttons if they are up."""
    async with acknowledged(interaction):
        shown, question = await as_member(interaction, lambda member: (member.show(), member.question()))
        await tell(interaction, shown.document, view=controls.for_question(question) if question else MISSING)


async def _check(interaction: Interaction, game: str, text: str) -> None:
    async with acknowledged(interaction, text):
        result = await asyncio.to_thread(check_sheet, Rules(game), SheetText(text))
        await tell(interaction, with_warnings(result))
        if result.refusal:
            raise Refusal(result.refusal)
