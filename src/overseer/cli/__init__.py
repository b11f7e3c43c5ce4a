"""The `overseer` command."""

import gc
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from overseer.cli.options import DB_VARIABLE, Db

# Each module of commands, and the word that goes before them, if any.
_MODULES = {
    **dict.fromkeys(["games", "fights", "catch_up", "exchange", "lab", "serve", "bot"]),
    "characters": "character",
    "campaigns": "campaign",
}


def app_of(modules: Iterable[str] = _MODULES) -> typer.Typer:
    app = typer.Typer(
        help="A referee for role-playing combat played by post.",
        epilog="Example: overseer demo",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        callback=_before_any_command,
    )
    for module in modules:
        app.add_typer(import_module(f"{__name__}.{module}").commands, name=_MODULES[module])
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Overseer {version('overseer-rpg')}")
        raise typer.Exit


def _before_any_command(
    db: Db = None,
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    if db:  # --db may come before the command as well as after it.
        os.environ[DB_VARIABLE] = db


def _app_with(command: str) -> typer.Typer:
    """Importing is much of what a command costs, so those that are given over and over are looked for first."""
    for module in ("fights", "lab"):
        commands = import_module(f"{__name__}.{module}").commands.registered_commands
        if command in (each.name or each.callback.__name__ for each in commands):
            return app_of([module])
    return app_of()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app = _app_with(sys.argv[1] if sys.argv[1:] else "")
    gc.freeze()  # What has been imported lasts as long as the process.
    # On Windows, Typer would otherwise expand $NAME, %NAME% and * in every argument, and so in players' posts.
    app(prog_name="overseer", windows_expand_args=False)
