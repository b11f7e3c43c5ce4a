"""The connection to Discord."""

import asyncio
import logging

import discord
from discord import app_commands

from overseer.bot import clicks
from overseer.bot.answers import channel_of
from overseer.bot.campaign_commands import GROUPS
from overseer.bot.client import Client, Interaction
from overseer.bot.commands import COMMANDS
from overseer.bot.delivery import REQUEST_FAILURES
from overseer.bot.message_command import play_this_post
from overseer.refusal import Refusal
from overseer.service.fights.playing import Fights

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)

SECONDS_BETWEEN_CONNECTIONS = 5

log = logging.getLogger(__name__)


class Bot(Client):
    def __init__(self, fights: Fights) -> None:
        super().__init__(fights)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        for group in GROUPS:
            self.tree.add_command(group)
        self.tree.add_command(play_this_post)

    async def serve(self, token: str) -> None:
        """Run until closed or cancelled."""
        async with self:
            await self._sign_in(token)
            rounds = asyncio.create_task(self.delivery.keep_going())
            try:
                await self._stay_connected()
            except discord.ConnectionClosed as closed:
                raise Refusal(
                    f"Discord closed the connection for good, with code {closed.code}. If the token was reset, "
                    "put the new one in OVERSEER_DISCORD_TOKEN. Then start the bot again."
                ) from None
            finally:
                rounds.cancel()

    async def on_interaction(self, interaction: Interaction) -> None:
        self.delivery.setbacks.forget(channel_of(interaction))  # Whatever stood in the way may have been put right.
        if interaction.type is discord.InteractionType.component:
            await clicks.clicked(interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await clicks.submitted(interaction)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """It may have been unlocked."""
        self.delivery.setbacks.forget(update.thread_id)

    async def _stay_connected(self) -> None:
        """The library reconnects by itself, but only once it has had a connection.

        Until then, it trips over the missing one: https://github.com/Rapptz/discord.py/issues/10520
        """
        while not self.is_closed():
            try:
                await self.connect()
            except AttributeError as tripped:
                if self.ws is not None:
                    raise
                log.warning("Could not connect to Discord, and will try again shortly: %r", tripped.__context__)
                await asyncio.sleep(SECONDS_BETWEEN_CONNECTIONS)

    async def _sign_in(self, token: str) -> None:
        try:
            await self.login(token)
            await self.tree.sync()
        except discord.LoginFailure:
            raise Refusal(
                "Discord does not accept that token. On your application's Bot page in Discord's developer portal, "
                "press Reset Token, and put the new one in OVERSEER_DISCORD_TOKEN."
            ) from None
        except REQUEST_FAILURES as failure:
            raise Refusal(f"Signing in to Discord failed: {failure}. Check the connection, and try again.") from None
        invitation = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Signed in as %s. Stop with Ctrl+C. To add the bot to a server, open %s", self.user, invitation)
