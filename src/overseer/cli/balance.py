"""Questions about a whole game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.files import read_sheet, read_side
from overseer.cli.lab_options import Rounds, Seed, read_tactics, watched
from overseer.cli.options import TEXT, Catalogues, Db, Format, Game, Json, Rulings, SheetSource, rules_of
from overseer.cli.output import printing
from overseer.engine.words import shortened
from overseer.lab import ROUNDS
from overseer.referee.admission import SheetText
from overseer.service.result import Result

if TYPE_CHECKING:
    from overseer.service.lab import Method, Spending, Study

commands = Typer(
    help="Ask what is too strong or too weak in a game.",
    epilog="Example: overseer balance matchups --game corps",
    no_args_is_help=True,
)


def _picture_file(file: Path | None) -> Path | None:
    """Checked before the work, which may be long."""
    if file and (file.suffix.lower() != ".png" or not file.parent.is_dir()):
        raise BadParameter("Name a .png file, in a folder that exists.")
    return file


Sheets = Annotated[list[str] | None, Argument(help="Sheets or characters.", show_default="the ready characters")]
Points = Annotated[int | None, Option(help="The points to share.", show_default="the game's usual budget")]
Stats = Annotated[str, Option(metavar="STAT,STAT", help="The stats to share them among.", show_default=False)]
Rest = Annotated[str | None, Option("--sheet", help="A sheet with whatever else each build has, such as gear.")]
Tactics = Annotated[str | None, Option(metavar="NAME|FILE", help="sensible, plain, or a file of orders ahead.")]
Count = Annotated[int | None, Option("--fights", help="The fights for each pairing.")]
Scheduler = Annotated[str, Option(metavar="ADDRESS", help="A Dask scheduler to do the work.", show_default=False)]
Csv = Annotated[bool, Option("--csv", help="Print the whole table as CSV.")]
Plot = Annotated[Path | None, Option(metavar="FILE.png", help="Also draw a picture.", callback=_picture_file)]


@commands.command(epilog="Example: overseer balance builds --game kowsauni --plot builds.png")
@printing
def builds(
    game: Game,
    points: Points = None,
    stats: Stats = "",
    rest: Rest = None,
    field: Annotated[int, Option(help="How many random builds each is tried against.")] = 100,
    round_robin: Annotated[bool, Option("--round-robin", help="Try each against every other, not a field.")] = False,
    top: Annotated[int, Option(help="How many to show.")] = 10,
    tactics: Tactics = None,
    count: Count = None,
    seed: Seed = None,
    rounds: Rounds = ROUNDS,
    scheduler: Scheduler = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    plot: Plot = None,
    as_csv: Csv = False,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Rank every legal build for a budget."""
    from overseer.service.lab import rank_builds

    rules, spending = rules_of(game, rulings, catalogues), _spending(game, points, stats, rest, db)
    method, foes = _method(tactics, count, seed, rounds, scheduler), None if round_robin else field
    with watched() as progress:
        return _shown(rank_builds(rules, spending, field=foes, top=top, method=method, progress=progress), plot, as_csv)


@commands.command(epilog="Example: overseer balance worth ilse --game isadoln --against torvald")
@printing
def worth(
    sheet: SheetSource,
    game: Game,
    against: Annotated[str, Option(metavar="SHEET[,SHEET]", help="Foes to duel.", show_default="a twin")] = "",
    tactics: Tactics = None,
    count: Count = None,
    seed: Seed = None,
    rounds: Rounds = ROUNDS,
    scheduler: Scheduler = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    plot: Plot = None,
    as_csv: Csv = False,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Show what one more point in each stat is worth, and where more is worse."""
    from overseer.service import lab

    rules, method = rules_of(game, rulings, catalogues), _method(tactics, count, seed, rounds, scheduler)
    own, foes = read_sheet(sheet, game, db), read_side(against, game, db)
    with watched() as progress:
        return _shown(lab.worth(rules, own, foes, method=method, progress=progress), plot, as_csv)


@commands.command(epilog="Example: overseer balance matchups vex marek my-hero.txt --game kowsauni")
@printing
def matchups(
    game: Game,
    sheets: Sheets = None,
    tactics: Tactics = None,
    count: Count = None,
    seed: Seed = None,
    rounds: Rounds = ROUNDS,
    scheduler: Scheduler = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    plot: Plot = None,
    as_csv: Csv = False,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Duel each sheet with every other."""
    from overseer.service import lab

    rules, method = rules_of(game, rulings, catalogues), _method(tactics, count, seed, rounds, scheduler)
    cast = _read(sheets, game, db)
    with watched() as progress:
        return _shown(lab.matchups(rules, cast, method=method, progress=progress), plot, as_csv)


@commands.command(epilog="Example: overseer balance ruling dodge --game isadoln")
@printing
def ruling(
    key: Annotated[str, Argument(help="A ruling's key, or KEY=VALUE to set one value against the one in force.")],
    game: Game,
    sheets: Sheets = None,
    tactics: Tactics = None,
    count: Count = None,
    seed: Seed = None,
    rounds: Rounds = ROUNDS,
    scheduler: Scheduler = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    plot: Plot = None,
    as_csv: Csv = False,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Set one reading of a rule against another."""
    from overseer.service.lab import compare_rulings

    rules, method = rules_of(game, rulings, catalogues), _method(tactics, count, seed, rounds, scheduler)
    cast = _read(sheets, game, db)
    with watched() as progress:
        return _shown(compare_rulings(rules, key, cast, method=method, progress=progress), plot, as_csv)


@commands.command(epilog="Example: overseer balance stalemates --game kowsauni")
@printing
def stalemates(
    game: Game,
    points: Points = None,
    stats: Stats = "",
    rest: Rest = None,
    tactics: Tactics = None,
    count: Count = None,
    seed: Seed = None,
    rounds: Rounds = ROUNDS,
    scheduler: Scheduler = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    plot: Plot = None,
    as_csv: Csv = False,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Count the duels between legal builds that nobody wins."""
    from overseer.service import lab

    rules, method = rules_of(game, rulings, catalogues), _method(tactics, count, seed, rounds, scheduler)
    spending = _spending(game, points, stats, rest, db)
    with watched() as progress:
        return _shown(lab.stalemates(rules, spending, method=method, progress=progress), plot, as_csv)


def _read(sheets: list[str] | None, game: str, db: str | None) -> list[SheetText]:
    return [sheet for each in sheets or () for sheet in read_side(each, game, db)]


def _spending(game: str, points: int | None, stats: str, rest: str | None, db: str | None) -> "Spending":
    from overseer.service.lab import Spending

    names = [name.strip() for name in stats.split(",") if name.strip()]
    return Spending(points, names, read_sheet(rest, game, db) if rest else None)


def _method(tactics: str | None, count: int | None, seed: int | None, rounds: int, scheduler: str) -> "Method":
    from overseer.service.lab import Method

    return Method(read_tactics(tactics) if tactics else None, count, seed, rounds, processes=True, scheduler=scheduler)


def _shown(study: "Study", plot: Path | None, as_csv: bool) -> Result | str:
    try:
        if plot:
            plot.write_bytes(study.png())
    except OSError as error:
        fault = f"“{shortened(str(plot), 200)}” cannot be written: {error.strerror}."
        return Result(study.document, study.data, refusal=fault)
    return study.csv().rstrip("\n") if as_csv else study
