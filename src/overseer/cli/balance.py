"""Questions about a whole game."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.files import expanded, read_sheet, read_side, write_file
from overseer.cli.lab_options import Rounds, Seed, read_tactics, watched
from overseer.cli.options import (
    TEXT,
    Catalogues,
    Db,
    Format,
    Game,
    HouseRules,
    InCampaign,
    Json,
    Rulings,
    SheetSource,
    rules_of,
    sharing,
)
from overseer.cli.output import printing
from overseer.lab import FIELD, ROUNDS
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.text.words import printable

if TYPE_CHECKING:
    from overseer.service.lab import Method, Progress, Spending, Study

commands = Typer(
    help="Ask what is too strong or too weak in a game.",
    epilog="Example: overseer balance report --game corps",
    no_args_is_help=True,
)

Sheets = Annotated[
    list[str] | None, Argument(metavar="[SHEET ...]", help="Files or characters.", show_default="the ready characters")
]
Points = Annotated[int | None, Option(help="The points to share.", show_default="the game's usual budget")]
Stats = Annotated[str, Option(metavar="STAT,STAT", help="The stats to share them among.", show_default=False)]
Rest = Annotated[
    str | None, Option("--sheet", metavar="SHEET", help="A sheet with whatever else each build has, such as gear.")
]


@dataclass(kw_only=True)
class Asked:
    """The options that every question takes."""

    game: Game = None
    campaign: InCampaign = None
    tactics: Annotated[
        list[str] | None,
        Option(
            metavar="NAME|FILE",
            help="best, sensible, plain, or a file of orders ahead. A second is for the foe in each duel.",
            show_default="a sheet's Tactic, or best",
        ),
    ] = None
    fights: Annotated[int | None, Option(help="The fights for each pairing.")] = None
    seed: Seed = None
    rounds: Rounds = ROUNDS
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to do the work.")] = None
    rulings: Rulings = None
    catalogues: Catalogues = None
    house_rules: HouseRules = None
    plot: Annotated[
        Path | None, Option(metavar="FILE.png", parser=lambda file: Path(expanded(file)), help="Also draw a picture.")
    ] = None
    as_csv: Annotated[bool, Option("--csv", help="Print the whole table as CSV.")] = False
    form: Format = TEXT
    as_json: Json = False
    db: Db = None

    def __post_init__(self) -> None:
        """Checked before the work, which may be long."""
        if self.plot and (self.plot.suffix.lower() != ".png" or not self.plot.parent.is_dir()):
            raise BadParameter("Name a .png file, in a folder that exists.", param_hint="--plot")
        if self.tactics and self.tactics[2:]:
            raise BadParameter("A duel has two sides, so give it once or twice.", param_hint="--tactics")
        if self.as_csv and self.as_json:
            raise BadParameter("Give --csv or --json, not both.")

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.game, self.rulings, self.catalogues, self.house_rules, self.campaign, self.db)

    @property
    def method(self) -> "Method":
        from overseer.service.lab import Method

        own, foes, *_ = *map(read_tactics, self.tactics or ()), None, None
        return Method(own, self.fights, self.seed, self.rounds, True, self.scheduler or "", foes)

    def versions(self, games: list[str]) -> tuple[Rules, Rules]:
        """The old and the new."""
        given = [rules_of(game, self.rulings, self.catalogues, self.house_rules) for game in games]
        match given, self.game or self.campaign:
            case [old, new], None:
                return old, new
            case [new], str():
                return self.rules, new
            case [], str() if self.game and (self.house_rules or self.catalogues or self.rulings):
                return rules_of(self.game, None, None, None), self.rules
        raise BadParameter("Name the old rulebook and the new, or give --game and the --rules that change it.")

    def sheets(self, sources: list[str] | None) -> list[SheetText]:
        return [sheet for each in sources or () for sheet in read_side(each, self.rules, self.db)]

    def spending(self, points: int | None, stats: str, rest: str | None) -> "Spending":
        from overseer.service.lab import Spending

        names = [name.strip() for name in stats.split(",") if name.strip()]
        return Spending(points, names, read_sheet(rest, self.rules, self.db) if rest else None)

    def shown(self, study: "Study") -> Result | str:
        try:
            if self.plot:
                write_file(str(self.plot), study.png(), replacing=True)
        except Refusal as refusal:
            return replace(study, refusal=str(refusal))
        if not self.as_csv:
            return study
        for warning in study.warnings:
            print(f"Warning: {printable(warning)}", file=sys.stderr)
        return study.csv().rstrip("\n")


def question(ask: Callable[..., "Study"]) -> Callable[..., None]:
    """Make a command of `ask(asked, progress, /, ...)`."""

    @printing
    @sharing(Asked)
    @wraps(ask)
    def command(asked: Asked, /, **options: Any) -> Result | str:
        with watched() as progress:
            return asked.shown(ask(asked, progress, **options))

    return command


@commands.command(epilog="Example: overseer balance report --game my-game.rules --plot report.png")
@question
def report(asked: Asked, progress: "Progress", /, sheets: Sheets = None) -> "Study":
    """Say what looks broken: powers, stats, moves, characters, stalemates and the length of fights."""
    from overseer.service import lab

    return lab.report(asked.rules, asked.sheets(sheets), method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance compare old.rules new.rules")
@question
def compare(
    asked: Asked,
    progress: "Progress",
    /,
    versions: Annotated[
        list[str] | None,
        Argument(
            metavar="[OLD] [NEW]",
            help="Games or rulebooks. With one, --game or --campaign is the old.",
            show_default="--game without and with its --rules",
        ),
    ] = None,
    sheets: Annotated[
        list[str] | None,
        Option("--sheet", metavar="SHEET[,SHEET]", help="Those who duel.", show_default="the ready characters"),
    ] = None,
) -> "Study":
    """Show what a change of rules did."""
    from overseer.service import lab

    old, new = asked.versions(versions or [])
    duellists = [sheet for each in sheets or () for sheet in read_side(each, old, asked.db)]
    return lab.compare(old, new, duellists, method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance builds --game kowsauni --plot builds.png")
@question
def builds(
    asked: Asked,
    progress: "Progress",
    /,
    points: Points = None,
    stats: Stats = "",
    rest: Rest = None,
    field: Annotated[int | None, Option(help="How many random builds each meets.", show_default=str(FIELD))] = None,
    round_robin: Annotated[bool, Option("--round-robin", help="Play each against every other.")] = False,
    top: Annotated[int, Option(help="How many to show.")] = 10,
) -> "Study":
    """Rank every legal build for a budget."""
    from overseer.service.lab import rank_builds

    if round_robin and field is not None:
        raise BadParameter("Give --field or --round-robin, not both.")
    foes = FIELD if field is None and not round_robin else field
    spending = asked.spending(points, stats, rest)
    return rank_builds(asked.rules, spending, field=foes, top=top, method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance worth ilse --game isadoln --against torvald")
@question
def worth(
    asked: Asked,
    progress: "Progress",
    /,
    sheet: SheetSource,
    against: Annotated[
        list[str] | None, Option(metavar="SHEET[,SHEET]", help="Foes to duel in turn.", show_default="a twin")
    ] = None,
    extra: Annotated[int, Option(help="The points to add.")] = 1,
) -> "Study":
    """Show what one more point in each stat is worth, and where more is worse."""
    from overseer.service import lab

    own, foes = read_sheet(sheet, asked.rules, asked.db), asked.sheets(against)
    return lab.worth(asked.rules, own, foes, extra=extra, method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance matchups vex marek my-hero.txt --game kowsauni")
@question
def matchups(asked: Asked, progress: "Progress", /, sheets: Sheets = None) -> "Study":
    """Duel each sheet with every other."""
    from overseer.service import lab

    return lab.matchups(asked.rules, asked.sheets(sheets), method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance ruling dodge --game isadoln")
@question
def ruling(
    asked: Asked,
    progress: "Progress",
    /,
    key: Annotated[str, Argument(metavar="KEY[=VALUE]", help="A ruling, or one value to set against that in force.")],
    sheets: Sheets = None,
) -> "Study":
    """Set one reading of a rule against another."""
    from overseer.service.lab import compare_rulings

    return compare_rulings(asked.rules, key, asked.sheets(sheets), method=asked.method, progress=progress)


@commands.command(epilog="Example: overseer balance stalemates --game kowsauni")
@question
def stalemates(
    asked: Asked, progress: "Progress", /, points: Points = None, stats: Stats = "", rest: Rest = None
) -> "Study":
    """Count the duels between legal builds that nobody wins."""
    from overseer.service import lab

    return lab.stalemates(asked.rules, asked.spending(points, stats, rest), method=asked.method, progress=progress)
