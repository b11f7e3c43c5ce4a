"""People in a Discord server, doing what its app lets them do, with a real bot listening."""

import asyncio
from datetime import UTC, datetime, timedelta

import discord

from overseer.bot.connection import PERMISSIONS, Bot
from overseer.service.fights.playing import Fights
from overseer.store import Database
from tests.bot.limits import MESSAGE_COMMAND
from tests.bot.mock_discord import AUTOCOMPLETE, CLICK, COMMAND, SUBMIT, TOKEN, user
from tests.fighters import ASH, BIRCH

GM, ANN, BEA, CAL = (user(10**18 - at, name) for at, name in enumerate(["gil", "ann", "bea", "cal"], 1))
CHANNEL, THREAD = 800_000_000_000_000_001, 800_000_000_000_000_002
WEBHOOK = 700_000_000_000_000_001
NAME = "bridge"
MANAGER = discord.Permissions(manage_guild=True).value

_THREAD = {
    "id": str(THREAD),
    "name": NAME,
    "type": 11,
    "parent_id": str(CHANNEL),
    "owner_id": GM["id"],
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2027-01-01T00:00:00Z"},
}


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.002)


class Server:
    """Each action returns once the bot has finished with it, unless `wait` is false."""

    def __init__(self, mock, database):
        self.mock, self.database = mock, database
        self.now = datetime(2027, 1, 1, 12, tzinfo=UTC)
        self.fights = Fights(Database(database, serving=True), lambda: self.now)
        self.channel, self.permissions, self.upload_limit = CHANNEL, PERMISSIONS, 10 * 2**20

    async def start_bot(self):
        self.mock.socket = None
        self.bot = Bot(Fights(Database(self.database, serving=True), lambda: self.now))
        self._serving = asyncio.create_task(self.bot.serve(TOKEN))
        await until(lambda: self.mock.socket is not None or self._serving.done())
        assert not self._serving.done(), self._serving.exception()

    async def stop_bot(self):
        await self.bot.close()
        await self._serving

    async def later(self, **time):
        """Let time pass, and the bot make its round."""
        self.now += timedelta(**time)
        await self.bot.delivery.make_round()

    async def unlock(self):
        heard = asyncio.create_task(self.bot.wait_for("raw_thread_update", timeout=60))
        await self.mock.unlock(_THREAD)
        await heard

    @property
    def room(self):
        return self.mock.rooms[self.channel]

    @property
    def turn(self):
        """The one message that has buttons."""
        (message,) = (message for message in self.room.messages if message.components)
        return message

    @property
    def score_sheet(self):
        (message,) = (message for message in self.room.messages if message.pinned)
        return message

    @property
    def transcript(self):
        return "\n\n".join(message.text for message in self.room.messages)

    @property
    def fight(self):
        return self.fights.show(NAME, "GM").data

    async def command(self, who, command, /, wait=True, **options):
        return await self._interact(who, COMMAND, self._command(command, options), wait=wait)

    async def suggestions(self, who, command, **typed):
        data = self._command(command, typed)
        (data["options"][0] if " " in command else data)["options"][-1]["focused"] = True
        exchange = await self._interact(who, AUTOCOMPLETE, data)
        return [choice["value"] for choice in exchange.response["data"]["choices"]]

    async def click(self, who, label, message=None, wait=True):
        message = message or self.turn
        return await self._interact(who, CLICK, message.controls[label], wait=wait, message=message.payload())

    async def submit(self, who, opened, *texts, wait=True):
        """Fill in the form that an interaction opened, box by box."""
        form = opened.response["data"]
        boxes = [
            {"type": 18, "component": {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}}
            for label, text in zip(form["components"], texts, strict=True)
        ]
        data = {"custom_id": form["custom_id"], "components": boxes}
        return await self._interact(who, SUBMIT, data, wait=wait)

    def write(self, who, text, **more):
        """A message in the channel. The bot has no intent for those, so it is told nothing."""
        number, self.room.archived = str(next(self.mock.ids)), False
        return {"id": number, "channel_id": str(self.channel), "type": 0, "author": who, "content": text, **more}

    def write_as(self, character, text):
        """A message as PluralKit and Tupperbox send it: through a webhook, under the character's name."""
        return self.write(user(WEBHOOK, character) | {"bot": True}, text, webhook_id=str(WEBHOOK))

    async def play(self, who, message, wait=True):
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        data = {"id": "1", "name": "Play this post", "type": MESSAGE_COMMAND, **target}
        return await self._interact(who, COMMAND, data, wait=wait)

    async def join(self, who, sheet, side, **options):
        return await self.submit(who, await self.command(who, "join", side=side, **options), sheet)

    async def gather(self, *arrivals, game="isadoln", **options):
        await self.command(GM, "start", game=game, **options)
        for who, sheet, side in arrivals:
            await self.join(who, sheet, side)

    async def duel(self, first=ASH, second=BIRCH, **options):
        """Ann's Ash against Bea's Birch, with Ash to act."""
        await self.gather((ANN, first, 1), (BEA, second, 2), **options)
        await self.click(GM, "Begin the fight")
        await self.click(BEA, "fight")

    async def refusal(self, action):
        """The private answer to an action that must leave no trace in the fight or the channel."""
        before = self.fight, self.transcript
        text = (await action).text
        assert (self.fight, self.transcript) == before
        return text

    async def settled(self, *exchanges):
        await until(lambda: self.mock.faults or all(exchange.response for exchange in exchanges))
        handlers = ("CommandTree-invoker", "discord.py: on_interaction")
        await until(lambda: not any(task.get_name() in handlers for task in asyncio.all_tasks()))
        assert not self.mock.faults
        assert not any(exchange.thinking for exchange in exchanges)

    def _command(self, typed, values):
        name, _, part = typed.partition(" ")
        declared = {option["name"]: option for option in self.mock.commands[name]["options"]}
        if part:
            declared = {option["name"]: option for option in declared[part]["options"]}
        options, resolved = [], {"users": {}, "attachments": {}}
        for key, value in values.items():
            if isinstance(value, dict):
                kind = discord.AppCommandOptionType(declared[key]["type"]).name
                resolved[f"{kind}s"][value["id"]], value = value, value["id"]
            options.append({"name": key, "type": declared[key]["type"], "value": value})
        options = [{"name": part, "type": 1, "options": options}] if part else options
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    async def _interact(self, who, kind, data, wait=True, **more):
        place = _THREAD if self.channel == THREAD else {"type": 0, "position": 0}
        exchange = await self.mock.interact(
            {
                "type": kind,
                "data": data,
                "channel": {"id": str(self.channel), "name": NAME, **place},
                "member": {"user": who, "roles": [], "flags": 0, "permissions": str(MANAGER if who is GM else 0)},
                "app_permissions": str(self.permissions.value),
                "attachment_size_limit": self.upload_limit,
                **more,
            }
        )
        if wait:
            await self.settled(exchange)
        return exchange
