"""Reading the files that come with a command."""

from io import BytesIO

import discord

from overseer.bot.delivery import REQUEST_FAILURES
from overseer.language import MAX_LENGTH
from overseer.refusal import Refusal
from overseer.service.files import MAX_CATALOGUE, text_in
from overseer.service.rulebooks import RulebookText


async def rulebook_in(file: discord.Attachment | None) -> RulebookText | None:
    return RulebookText(await _text_of(file, MAX_LENGTH), file.filename) if file else None


async def house_rules_in(file: discord.Attachment | None) -> list[tuple[str, str]]:
    return [(file.filename, await _text_of(file, MAX_LENGTH))] if file else []


async def catalogue_in(file: discord.Attachment | None) -> list[tuple[str, str]]:
    return [(file.filename, await _text_of(file, MAX_CATALOGUE))] if file else []


async def _text_of(file: discord.Attachment, limit: int) -> str:
    if file.size > limit:
        raise Refusal(f"“{file.filename}” is past the limit of {limit:,} bytes.")
    try:
        return text_in(BytesIO(await file.read()), f"“{file.filename}”", limit)
    except REQUEST_FAILURES:
        raise Refusal(f"Discord did not hand over “{file.filename}”. Attach it again.") from None
