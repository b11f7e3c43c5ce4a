"""Commands that start, play and show fights."""

import os
import sys
from dataclasses import replace
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.files import read_house_rules, read_rulebook, read_sheet, read_side, read_text
from overseer.cli.options import (
    MAY_START_WITH_A_DASH,
    TEXT,
    Catalogues,
    Db,
    FightName,
    For,
    Format,
    Game,
    HouseRules,
    Json,
    Rulings,
    SheetSource,
    rules_of,
)
from overseer.cli.output import printing, verbatim
from overseer.referee.reading.post import MAX_LENGTH
from overseer.referee.record.entries import DiceSource
from overseer.service.describing import source_of
from overseer.service.fights.playing import Fights
from overseer.service.result import Result

commands = Typer()


@commands.command(epilog="Example: overseer new bridge --game isadoln --side torvald.txt --side ilse.txt,bo.txt")
@printing
def new(
    fight: FightName,
    game: Game,
    sides: Annotated[
        list[str],
        Option("--side", metavar="SHEET[,SHEET]", help="One side's sheets. Repeat it for each, challengers first."),
    ],
    dice: Annotated[DiceSource, Option(help="Overseer's own dice, or rolls reported from the forum.")] = DiceSource.OWN,
    deadline: Annotated[str, Option(help="The time allowed for each answer, such as 48h.", show_default=False)] = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Start a fight, and print its opening post."""
    rules = rules_of(game, rulings, catalogues, house_rules)
    sheets = [read_side(side, rules, db) for side in sides]
    return Fights.at(db).new(fight, rules, sheets, dice, deadline, viewer)


@commands.command(
    epilog='Example: overseer post bridge "Ilse: dodge, then attack Torvald" --format bbcode',
    context_settings=MAY_START_WITH_A_DASH,
)
@printing
def post(
    fight: FightName,
    text: Annotated[str, Argument(help="The post as it was typed, or - for standard input.")],
    posted_as: Annotated[
        str, Option("--as", metavar="FIGHTER|GM", help="Allow only this speaker's orders.", show_default=False)
    ] = "",
    key: Annotated[
        str, Option("--id", metavar="KEY", help="The post's id, so that it is applied only once.", show_default=False)
    ] = "",
    dry_run: Annotated[bool, Option("--dry-run", help="Say how the post is read, up to its first die.")] = False,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Apply a post, and print the reply to paste."""
    typed = _pasted() if text == "-" else text
    return Fights.at(db).post(fight, typed, posted_as, key, viewer, dry_run=dry_run)


def _pasted() -> str:
    if os.isatty(0):
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the post. Then, on a new line, press {end}.", file=sys.stderr)
    return read_text("-", MAX_LENGTH)


@commands.command(epilog="Example: overseer show bridge --log")
@printing
def show(
    fight: FightName,
    log: Annotated[bool, Option("--log", help="Print every entry first.")] = False,
    source: Annotated[bool, Option("--source", help="Print the fight's rulebook, with any house rules.")] = False,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result | str:
    """Print the score sheet, and who is up."""
    if source:
        return verbatim(source_of(Fights.at(db).rules_of(fight)), as_json=as_json)
    shown = Fights.at(db).show(fight, viewer, log=log)
    return shown if as_json else replace(shown, document=shown.for_viewer, private=())


@commands.command(epilog="Example: overseer join bridge rat.txt --to 2")
@printing
def join(
    fight: FightName,
    sheet: SheetSource,
    side: Annotated[
        int, Option("--to", metavar="SIDE-NUMBER", help="A side so far, or the next number for a new one.")
    ],
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Add a fighter, who acts from the next round."""
    fights = Fights.at(db)
    return fights.join(fight, read_sheet(sheet, fights.rules_of(fight), db), side, viewer)


@commands.command(epilog='Example: overseer undo bridge --because "the roll was misread"')
@printing
def undo(
    fight: FightName,
    because: Annotated[str, Option(help="The reason, which stays in the log.")],
    fresh_dice: Annotated[bool, Option("--fresh-dice", help="Roll new dice, rather than the same again.")] = False,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Void the last post that stands. It may be repeated."""
    return Fights.at(db).undo(fight, because, viewer, fresh_dice=fresh_dice)


@commands.command(epilog='Example: overseer revise bridge mine.rules --because "the axe was too strong"')
@printing
def revise(
    fight: FightName,
    file: Annotated[
        str, Argument(metavar="[FILE]", help="The changed rulebook, or - for standard input.", show_default=False)
    ] = "",
    house_rules: Annotated[
        list[str] | None, Option("--rules", metavar="FILE", help="House rules, in place of any so far. Repeatable.")
    ] = None,
    no_house_rules: Annotated[bool, Option("--no-house-rules", help="Drop the fight's house rules.")] = False,
    because: Annotated[str, Option(help="The reason, which stays in the log.", show_default=False)] = "",
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Play on by a changed rulebook, or other house rules. Everyone is told which lines have changed."""
    from overseer.service.fights import revising

    if no_house_rules == bool(file or house_rules):
        raise BadParameter("Give a rulebook's FILE, --rules or both, or else --no-house-rules alone.")
    rulebook = read_rulebook(file) if file else None
    return revising.revise(Fights.at(db), fight, rulebook, because, viewer, read_house_rules(house_rules))


@commands.command("list", epilog="Example: overseer list")
@printing
def list_fights(as_json: Json = False, db: Db = None) -> Result:
    """List the fights, who is awaited, and what is overdue."""
    return Fights.at(db).overview()


@commands.command(epilog="Example: overseer nudge bridge --format bbcode")
@printing
def nudge(
    fight: Annotated[
        str, Argument(metavar="[FIGHT]", help="One fight; without it, all of them.", show_default=False)
    ] = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Answer overdue questions with a safe default."""
    return Fights.at(db).nudge(fight)


@commands.command(epilog="Example: overseer delete bridge")
@printing
def delete(fight: FightName, as_json: Json = False, db: Db = None) -> Result:
    """Delete a fight and its log, for good."""
    return Fights.at(db).delete(fight)
