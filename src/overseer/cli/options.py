"""Options that several commands share."""

from typing import Annotated

from typer import Argument, Option

from overseer import markup
from overseer.cli.files import read_catalogues
from overseer.service.rulebooks import Rules

DB_VARIABLE = "OVERSEER_DB"

FightName = Annotated[str, Argument(metavar="FIGHT", help="The fight's name.")]
SheetSource = Annotated[str, Argument(help="A sheet's file, a stored or ready character, or - for standard input.")]
Db = Annotated[
    str | None,
    Option(
        "--db", envvar=DB_VARIABLE, help="A SQLite file or a PostgreSQL URL.", show_default="a file in your data folder"
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Format = Annotated[markup.Format, Option("--format", case_sensitive=False, help="The markup to write.")]
For = Annotated[
    str, Option("--for", metavar="FIGHTER|GM", help="Add what this viewer alone may see.", show_default=False)
]
Game = Annotated[str, Option("--game", help="kowsauni, isadoln, corps, or a plug-in.")]
Rulings = Annotated[
    list[str] | None, Option("--ruling", metavar="KEY=VALUE", help="A reading of an unclear rule. Repeatable.")
]
Catalogues = Annotated[
    list[str] | None,
    Option("--catalogue", metavar="FILE", help="A TOML file that adds or replaces entries. Repeatable."),
]

MAY_START_WITH_A_DASH = {"ignore_unknown_options": True}  # As a number may, or a post with a bullet.
TEXT = markup.Format.TEXT


def rules_of(game: str, rulings: list[str] | None, catalogues: list[str] | None) -> Rules:
    return Rules(game, rulings or (), read_catalogues(catalogues))
