"""Options that several commands share."""

from collections.abc import Callable
from inspect import Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, BadParameter, Option

from overseer import markup
from overseer.cli.files import read_catalogues, read_game, read_house_rules
from overseer.referee.record.board import GM
from overseer.service.rulebooks import Rules

if TYPE_CHECKING:
    from overseer.service.campaigns import Member

T = TypeVar("T")

DB_VARIABLE = "OVERSEER_DB"
A_GAME = "kowsauni, isadoln, corps, a plug-in, a starter, or the file of a rulebook or of house rules."

FightName = Annotated[str, Argument(metavar="FIGHT", help="The fight's name.")]
SheetSource = Annotated[str, Argument(help="A sheet's file, a stored or ready character, or - for standard input.")]
Because = Annotated[str, Option(help="The reason, for the history.", show_default=False)]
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
Game = Annotated[str | None, Option("--game", help=A_GAME, show_default=False)]
InCampaign = Annotated[
    str | None,
    Option(
        "--campaign",
        metavar="NAME",
        help="A campaign: its rules in place of --game, and its characters.",
        show_default=False,
    ),
]
Surprise = Annotated[
    int | None,
    Option(metavar="SIDE-NUMBER", min=0, help="The side that has the first round to itself.", show_default=False),
]
Rulings = Annotated[
    list[str] | None, Option("--ruling", metavar="KEY=VALUE", help="A reading of an unclear rule. Repeatable.")
]
Catalogues = Annotated[
    list[str] | None,
    Option("--catalogue", metavar="FILE", help="A TOML file that adds or replaces entries. Repeatable."),
]
HouseRules = Annotated[
    list[str] | None,
    Option("--rules", metavar="FILE", help="House rules, which add to the game or change it. Repeatable."),
]

MAY_START_WITH_A_DASH = {"ignore_unknown_options": True}  # As a number may, or a post with a bullet.
TEXT = markup.Format.TEXT


def rules_of(
    game: str | None,
    rulings: list[str] | None,
    catalogues: list[str] | None,
    house_rules: list[str] | None,
    campaign: str | None = None,
    db: str | None = None,
) -> Rules:
    if campaign is not None:
        if game or rulings or catalogues or house_rules:
            raise BadParameter(
                "A campaign has its own game, rules, catalogue and rulings. To change them: overseer campaign change"
            )
        return member_of(campaign, db).rules()
    if game is None:
        raise BadParameter("Give --game or --campaign.")
    return Rules(read_game(game), rulings or (), read_catalogues(catalogues), read_house_rules(house_rules))


def member_of(campaign: str, db: str | None, player: str = "") -> "Member":
    """Its game master, unless a `player` is named."""
    from overseer.service.campaigns import Campaigns  # Slow to import, and a post has no need of it.

    return Campaigns.at(db).named(campaign, player or GM)


def sharing(shared: type) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Give a command the options that are the fields of the dataclass `shared`. They arrive as its first argument.

    Typer is shown the command's own options, which are those after its `/`, and then these.
    """
    common = signature(shared).parameters

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        def run(**options: Any) -> T:
            given = shared(**{name: options.pop(name) for name in common})
            return command(given, **options)

        own = [each for each in signature(command).parameters.values() if each.kind is not each.POSITIONAL_ONLY]
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        vars(run)["__signature__"] = Signature([*own, *common.values()])
        return run

    return decorate
