"""The command line and the Discord bot behind the same few calls. Each call returns what its user was told."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from typer.main import get_command

from overseer.cli import app_of
from overseer.service.fights.playing import Fights
from tests.bot.server import ANN, GM, NAME
from tests.faults.sheets import sheet

_COMMAND = get_command(app_of())
# The answers that bring a fighter to their action, and a blow to its target.
_ON_THE_WAY = ("fight", "offence", "take it")


class FrontEnd:
    """The game master plays everyone. `fights` reads the same database, to see what really happened."""

    @property
    def state(self):
        return self.fights.show(NAME, "GM").data

    @property
    def asked(self):
        return self.state["waiting"][0]

    def __getitem__(self, name):
        return next(fighter for fighter in self.state["fighters"] if fighter["name"] == name)

    async def duel(self, game, first="Ash", second="Birch", **options):
        await self.start(game, [sheet(game, first)], [sheet(game, second)], **options)

    async def next_action(self):
        """Play on until someone may attack or pass, and say who. Whoever is asked for a roll rolls 7."""
        while self.state["waiting"] and "pass" not in (options := self.asked.get("options", ["rolled 7"])):
            await self.answer(next((each for each in _ON_THE_WAY if each in options), options[0]))
        return self.asked["fighter"] if self.state["waiting"] else None

    async def turn_of(self, name):
        while await self.next_action() != name:
            assert self.state["round"] < 20
            await self.answer("pass")

    async def answer(self, orders):
        before = self.state["entry"]
        told = await self.say(self.asked["fighter"], orders)
        assert self.state["entry"] > before, told


class CommandLine(FrontEnd):
    """The real command, run in this process. `public` is all that it has printed for pasting."""

    def __init__(self, folder):
        self.folder, self.public = folder, ""
        self.fights = Fights.at(str(folder / "overseer.db"))

    def run(self, *args):
        with redirect_stdout(StringIO()) as printed, redirect_stderr(StringIO()) as aside:
            _COMMAND.main(args, standalone_mode=False)
        self.public += printed.getvalue()
        return printed.getvalue() + aside.getvalue()

    def file(self, text):
        path = self.folder / f"file {len(list(self.folder.iterdir()))}.txt"
        path.write_text(text, "utf-8")
        return path.name

    async def start(self, game, *sides, catalogue="", **options):
        flags = [f"--side={','.join(map(self.file, side))}" for side in sides]
        flags += [f"--catalogue={self.file(catalogue)}"] if catalogue else []
        return self.run("new", NAME, "--game", game, *flags, *(f"--{key}={value}" for key, value in options.items()))

    async def join(self, text, side):
        return self.run("join", NAME, self.file(text), "--to", str(side))

    async def say(self, speaker, orders, story=""):
        return self.run("post", NAME, f"{story}\n{speaker}: {orders}")

    async def undo(self):
        return self.run("undo", NAME, "--because", "a slip")

    async def check(self, game, text):
        return self.run("check", self.file(text), "--game", game)

    async def roll(self, dice):
        return self.run("roll", dice)

    async def odds(self):
        return self.run("odds", NAME) + self.run("advise", NAME)

    async def show(self):
        return self.run("show", NAME, "--log") + self.run("show", NAME, "--log", "--json")

    async def export(self):
        return self.run("export", NAME)


class Discord(FrontEnd):
    """The real bot, against the mock. Ann looks on, and whatever is not a move is asked by her."""

    def __init__(self, server):
        self.server, self.fights = server, server.fights

    @property
    def public(self):
        return self.server.transcript

    async def start(self, game, *sides, catalogue="", **options):
        options |= {"catalogue": self.server.mock.attach("house.toml", catalogue.encode())} if catalogue else {}
        told = await self._told(self.server.command(GM, "start", game=game, **options))
        if not self.server.room.messages:
            return told
        for number, side in enumerate(sides, 1):
            for text in side:
                told += await self.join(text, number)
        return told + await self.say("GM", "continue")

    async def join(self, text, side):
        return await self._told(self._join_despite_warnings(text, side))

    async def say(self, speaker, orders, story=""):
        return await self._told(self.server.command(GM, "post", orders=orders, story=story, fighter=speaker))

    async def undo(self):
        return await self._told(self.server.command(GM, "undo", because="a slip"))

    async def check(self, game, text):
        return await self._told(self.server.submit(ANN, await self.server.command(ANN, "check", game=game), text))

    async def roll(self, dice):
        return await self._told(self.server.command(ANN, "roll", dice=dice))

    async def odds(self):
        return "".join([(await self.server.command(ANN, "odds", each_option=each)).text for each in (False, True)])

    async def show(self):
        return (await self.server.command(ANN, "show")).text

    async def export(self):
        return (await self.server.command(ANN, "export")).replies[0].files["fight.json"].decode()

    async def _join_despite_warnings(self, text, side):
        answered = await self.server.join(GM, text, side)
        if "Join as it is" in answered.replies[-1].controls:
            return await self.server.click(GM, "Join as it is", answered.replies[-1])
        return answered

    async def _told(self, action):
        seen = len(self.server.room.messages)
        private = (await action).text
        return "\n".join([*(message.text for message in self.server.room.messages[seen:]), private])
