"""Commands that start, play and show fights."""

import os
import sys
from dataclasses import replace
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.files import casting, read_house_rules, read_rulebook, read_text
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
    InCampaign,
    Json,
    Rulings,
    SheetSource,
    Surprise,
    member_of,
    rules_of,
)
from overseer.cli.output import printing, verbatim
from overseer.referee.reading.post import MAX_LENGTH
from overseer.referee.record.entries import DiceSource
from overseer.service.describing import source_of
from overseer.service.fights.playing import Fights
from overseer.service.fights.presenting import warned
from overseer.service.result import Result

commands = Typer()

Reason = Annotated[str, Option(help="The reason, which stays in the log.", show_default=False)]


@commands.command(epilog="Example: overseer new bridge --game isadoln --side torvald.txt --side ilse.txt,bo.txt")
@printing
def new(
    fight: FightName,
    sides: Annotated[
        list[str],
        Option(
            "--side",
            metavar="SHEET[,SHEET]",
            help="One side's sheets, as in “Ilse, 3 Rat”. Repeat it for each, challengers first.",
        ),
    ],
    game: Game = None,
    campaign: InCampaign = None,
    dice: Annotated[
        DiceSource | None, Option(help="Overseer's own dice, or rolls reported from the forum.", show_default="own")
    ] = None,
    surprise: Surprise = None,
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
    rules = rules_of(game, rulings, catalogues, house_rules, campaign, db)
    lineup = casting(rules, db).lineup(sides, surprise)
    if campaign is None:
        return Fights.at(db).new(fight, rules, lineup.sides, dice or DiceSource.OWN, deadline, viewer, lineup.surprise)
    fights = member_of(campaign, db).as_game_master().fights
    started = fights.start(fight, lineup.sides, dice=dice, deadline=deadline, surprise=lineup.surprise, viewer=viewer)
    return warned(started, lineup.warnings)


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
    campaign: Annotated[str | None, Option(hidden=True)] = None,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Add a fighter, or several as in “3 Rat”. They act from the next round."""
    fights = Fights.at(db)
    if campaign is not None:
        fights = member_of(campaign, db).as_game_master().fights.one(fight)
    return fights.join(fight, casting(fights.rules_of(fight), db).side([sheet]), side, viewer)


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
    campaign: Annotated[
        str | None, Option(metavar="NAME", help="Take the rules that the fight's campaign has now.", show_default=False)
    ] = None,
    because: Reason = "",
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Play on by a changed rulebook, or other house rules. Everyone is told which lines have changed."""
    from overseer.service.fights import revising

    if [bool(file or house_rules), no_house_rules, campaign is not None].count(True) != 1:
        raise BadParameter("Give a rulebook's FILE, --rules or both, or else --no-house-rules or --campaign alone.")
    if campaign is not None:
        return member_of(campaign, db).as_game_master().fights.revise(fight, because, viewer)
    rulebook = read_rulebook(file) if file else None
    return revising.revise(Fights.at(db), fight, rulebook, because, viewer, read_house_rules(house_rules))


@commands.command(epilog='Example: overseer deadline bridge pause --because "of the holidays"')
@printing
def deadline(
    fight: FightName,
    change: Annotated[
        str, Argument(help="A time for each answer, such as 72h; +24h for this answer alone; pause, resume or none.")
    ],
    because: Reason = "",
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Change, extend, pause or lift a running fight's deadline."""
    return Fights.at(db).retime(fight, change, because, viewer)


@commands.command("list", epilog="Example: overseer list")
@printing
def list_fights(
    campaign: Annotated[
        str | None, Option(metavar="NAME", help="A campaign's fights, the running ones first.", show_default=False)
    ] = None,
    page: Annotated[int, Option(min=1, help="Which page of a campaign's fights.")] = 1,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """List the fights, who is awaited, and what is overdue."""
    if campaign is None:
        return Fights.at(db).overview()
    listing = member_of(campaign, db).fights(page=page)
    return replace(listing, warnings=[f"There are more. Add --page {page + 1}."] if listing.data["more"] else [])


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
def delete(
    fight: FightName,
    discard_wounds: Annotated[
        bool, Option("--discard-wounds", help="In a campaign, even if it has not been settled.")
    ] = False,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Delete a fight and its log, for good."""
    return Fights.at(db).delete(fight, discard_wounds=discard_wounds)
