"""Answering one user: acknowledge at once, work off the event loop, and reply in private."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TypeVar

import discord
from discord.utils import MISSING

from overseer.bot import controls, forms
from overseer.bot.client import Interaction
from overseer.markup import Document, Format, Paragraph, write
from overseer.refusal import Refusal
from overseer.service.discord.channels import Account
from overseer.service.discord.members import Doubtful, Member, Unfinished
from overseer.service.discord.servers import OnServer
from overseer.service.refusals import Unavailable
from overseer.service.result import Result

T = TypeVar("T")

_THINKING = "thinking"

log = logging.getLogger(__name__)


@asynccontextmanager
async def acknowledged(interaction: Interaction, typed: forms.Filled | None = None) -> AsyncIterator[None]:
    """Discord allows 3 seconds for a first response, so it comes before any work. A refusal ends the block.

    `typed` is what was in a form, which is handed back so that a refusal loses none of it.
    """
    thinking = interaction.extras[_THINKING] = not _is_click(interaction)
    await interaction.response.defer(ephemeral=True, thinking=thinking)
    try:
        yield
    except Unavailable as fault:
        log.warning("%s", fault)  # It says where the database is, which is for whoever runs the bot.
        advice = fault.outcome or "See /show before you try again."
        await tell(interaction, f"Overseer cannot reach its database. {advice}", typed=typed)
    except Unfinished as unfinished:
        await tell(interaction, str(unfinished), view=controls.to_finish(unfinished))
    except Refusal as refusal:
        await tell(interaction, str(refusal), typed=typed, doubtful=isinstance(refusal, Doubtful))
    except Exception:
        log.exception("Failed to answer in channel %s.", interaction.channel_id)
        advice = "Overseer failed, and has logged why for whoever runs it. See /show before you try again."
        await tell(interaction, advice, typed=typed)


async def as_member(interaction: Interaction, work: Callable[[Member], T]) -> T:
    account = Account(interaction.user.id, interaction.user.name)
    return await asyncio.to_thread(lambda: work(Member(interaction.client.fights, channel_of(interaction), account)))


async def on_server(interaction: Interaction, work: Callable[[OnServer], T]) -> T:
    assert interaction.guild_id, "Commands are offered only in a server's channels."
    account, manages = Account(interaction.user.id, interaction.user.name), interaction.permissions.manage_guild
    return await asyncio.to_thread(work, OnServer(interaction.client.fights, interaction.guild_id, account, manages))


async def in_campaign(
    interaction: Interaction, work: Callable[[OnServer], Result], typed: forms.Filled | None = None
) -> None:
    """Do something in the server's campaign, and tell only the user."""
    async with acknowledged(interaction, typed):
        await tell_all(interaction, await on_server(interaction, work))


async def tell_all(interaction: Interaction, result: Result) -> None:
    """With its private part, its warnings and any refusal."""
    refusal = [Paragraph.of(result.refusal)] if result.refusal else []
    document = [*with_warnings(replace(result, document=[*result.document, *result.private])), *refusal]
    await tell(interaction, document)


async def announce(interaction: Interaction, document: Document, opening: str = "") -> None:
    """To the whole channel."""
    channel = interaction.client.get_partial_messageable(channel_of(interaction))
    first, *rest = write(document, Format.DISCORD)
    for part in (*(controls.together(opening, first) if opening else [first]), *rest):
        await channel.send(part)


def must_be_able_to_write(interaction: Interaction) -> None:
    granted, in_thread = interaction.app_permissions, is_in_a_thread(interaction)
    if not (granted.view_channel and (granted.send_messages_in_threads if in_thread else granted.send_messages)):
        needed = "Send Messages in Threads" if in_thread else "Send Messages"
        raise Refusal(f"Overseer cannot write here. Give it the permissions View Channel and {needed}.")


def is_in_a_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


async def play(interaction: Interaction, change: Callable[[Member], Result], typed: forms.Filled | None = None) -> None:
    """Change the fight. The user gets what is theirs alone, and the channel gets the reply."""
    async with acknowledged(interaction, typed):
        await play_acknowledged(interaction, change)


async def play_acknowledged(interaction: Interaction, change: Callable[[Member], Result]) -> None:
    result = await as_member(interaction, change)
    if result.document or result.warnings:
        await tell(interaction, with_warnings(result))
    elif not _is_click(interaction):
        await tell(interaction, "Done.")
    await publish(interaction)


async def publish(interaction: Interaction) -> None:
    if obstacle := await interaction.client.delivery.deliver(channel_of(interaction)):
        await tell(interaction, f"That is stored, so do not repeat it, but it could not be shown here. {obstacle}")


async def tell(
    interaction: Interaction,
    what: Document | str,
    *,
    view: discord.ui.View = MISSING,
    typed: forms.Filled | None = None,
    doubtful: bool = False,
) -> None:
    document = [Paragraph.of(line) for line in what.splitlines()] if isinstance(what, str) else what
    *first, last = write(document, Format.DISCORD)
    for part in first:
        await whisper(interaction, part)
    if typed:
        retry = controls.retry(typed.id, or_as_it_is=doubtful)
        await whisper(interaction, last, embeds=typed.embeds(), view=retry)
    else:
        await whisper(interaction, last, view=view)


async def whisper(
    interaction: Interaction,
    text: str,
    *,
    view: discord.ui.View = MISSING,
    embeds: Sequence[discord.Embed] = MISSING,
    files: Sequence[discord.File] = MISSING,
) -> None:
    """One private message. The first replaces “Overseer is thinking…”, which Discord wants done by an edit."""
    if interaction.extras[_THINKING]:
        await interaction.edit_original_response(content=text, view=view, embeds=embeds, attachments=files)
        interaction.extras[_THINKING] = False
    else:
        await interaction.followup.send(text, ephemeral=True, view=view, embeds=embeds, files=files)


def with_warnings(result: Result) -> Document:
    return [*result.document, *(Paragraph.of(f"Warning: {warning}") for warning in result.warnings)]


def channel_of(interaction: Interaction) -> int:
    assert interaction.channel_id, "Commands are offered only in a server's channels."
    return interaction.channel_id


async def open_form(interaction: Interaction, form_id: str) -> None:
    """A form must be the first response, so nothing slow may come before it. A refusal's drafts fill it in."""
    drafts = interaction.message.embeds if interaction.message else []
    await interaction.response.send_modal(forms.blank(form_id, interaction.id, drafts))


def _is_click(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.component
