"""What all of a campaign's commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from overseer.cli.characters import ForGM
from overseer.cli.options import (
    TEXT,
    Db,
    Format,
    Json,
    member_of,
    sharing,
)
from overseer.cli.output import printing
from overseer.service.result import Result

if TYPE_CHECKING:
    from overseer.service.campaigns import GameMaster

Name = Annotated[str, Argument(metavar="CAMPAIGN", help="The campaign's name.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")]


@dataclass(kw_only=True)
class Asked:
    """The options that every command takes."""

    viewer: ForGM = None
    form: Format = TEXT
    as_json: Json = False
    db: Db = None

    def master(self, campaign: str) -> "GameMaster":
        return member_of(campaign, self.db).as_game_master(self.viewer)


def command_of(
    commands: Typer, name: str, example: str
) -> Callable[[Callable[..., Result | str]], Callable[..., None]]:
    """Make a command of `do(asked, /, ...)`."""
    named = commands.command(name, epilog=f"Example: overseer campaign {name} {example}".strip())
    return lambda do: named(printing(sharing(Asked)(do)))
