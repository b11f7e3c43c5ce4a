"""The `overseer` command."""

import gc
import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from overseer.cli import bot, campaigns, catch_up, characters, exchange, fights, games, lab, serve
from overseer.cli.options import DB_VARIABLE, Db

app = typer.Typer(
    help="A referee for role-playing combat played by post.",
    epilog="Example: overseer demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (games, fights, catch_up, exchange, lab, serve, bot):
    app.add_typer(module.commands)
app.add_typer(characters.commands, name="character")
app.add_typer(campaigns.commands, name="campaign")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Overseer {version('overseer-rpg')}")
        raise typer.Exit


@app.callback()
def before_any_command(
    db: Db = None,
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    if db:  # --db may come before the command as well as after it.
        os.environ[DB_VARIABLE] = db


def main() -> None:
    gc.freeze()  # What has been imported lasts as long as the process, so no collection need look through it again.
    gc.set_threshold(50_000)  # Checking and compiling a rulebook make many objects, and few that die in cycles.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows, Typer would otherwise expand $NAME, %NAME% and * in every argument, and so in players' posts.
    app(prog_name="overseer", windows_expand_args=False)
