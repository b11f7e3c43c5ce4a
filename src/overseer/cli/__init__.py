"""The `overseer` command."""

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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app = app_of(["fights"]) if sys.argv[1:2] == ["post"] else app_of()  # Posting is what is done over and over.
    # On Windows, Typer would otherwise expand $NAME, %NAME% and * in every argument, and so in players' posts.
    app(prog_name="overseer", windows_expand_args=False)
