"""Commands that need no fight."""

from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.files import read_sheet
from overseer.cli.options import (
    A_GAME,
    MAY_START_WITH_A_DASH,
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
)
from overseer.cli.output import printing, verbatim
from overseer.service import describing, rulebooks
from overseer.service.characters import rolling
from overseer.service.fights import demo as demos
from overseer.service.result import Result

commands = Typer()


@commands.command(epilog="Example: overseer demo --format discord")
@printing
def demo(form: Format = TEXT, as_json: Json = False) -> Result:
    """Play one narrated fight in each game. Nothing is stored."""
    return demos.demo()


@commands.command(epilog="Example: overseer rules isadoln")
@printing
def rules(
    game: Annotated[str | None, Argument(help=A_GAME, show_default=False)] = None,
    campaign: InCampaign = None,
    source: Annotated[
        bool, Option("--source", help="Print its rulebook and any house rules, to be saved and changed.")
    ] = False,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """List a game's orders, rulings and catalogue. A rulebook is checked, and its examples are tried."""
    if game is None and campaign is None:
        raise BadParameter("Name a game, or give --campaign.")
    chosen = rules_of(game, rulings, catalogues, house_rules, campaign, db)
    return verbatim(describing.source_of(chosen), as_json=as_json) if source else describing.describe_rules(chosen)


@commands.command(epilog="Example: overseer starter d20 > mine.rules")
@printing
def starter(
    name: Annotated[str, Argument(metavar="[NAME]", help="The one to print.", show_default=False)] = "",
    as_json: Json = False,
) -> Result | str:
    """List the rulebooks that you can start a game of your own from, or print one."""
    if not name:
        return describing.list_starters()
    return verbatim(describing.source_of(describing.starter_called(name)), as_json=as_json)


@commands.command(epilog="Example: overseer check ilse.txt --game isadoln")
@printing
def check(
    sheet: SheetSource,
    game: Game = None,
    campaign: InCampaign = None,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Show a sheet as it is understood, with its sums and every problem."""
    chosen = rules_of(game, rulings, catalogues, house_rules, campaign, db)
    return rulebooks.check_sheet(chosen, read_sheet(sheet, chosen, db))


@commands.command(
    epilog='Example: overseer roll "2d12 + agility_bonus" --sheet wren.txt --game corps --odds',
    context_settings=MAY_START_WITH_A_DASH,
)
@printing
def roll(
    dice: Annotated[str, Argument(help="A sum of dice, numbers and stats, such as 4d6kh3 or d% + luck.")],
    sheet: Annotated[str | None, Option(help="The sheet whose stats the roll names.")] = None,
    game: Annotated[str | None, Option(help="The sheet's game.")] = None,
    campaign: InCampaign = None,
    odds: Annotated[bool, Option("--odds", help="Draw the exact chance of each total, and roll nothing.")] = False,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Roll dice outside any fight."""
    if sheet and not (game or campaign):
        raise BadParameter("--sheet needs --game or --campaign.")
    checked = None
    if sheet:
        chosen = rules_of(game, rulings, catalogues, house_rules, campaign, db)
        checked = chosen.check(read_sheet(sheet, chosen, db))
    return rolling.roll_odds(dice, checked) if odds else rolling.roll(dice, checked)
