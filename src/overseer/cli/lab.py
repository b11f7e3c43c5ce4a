"""Odds and advice. The lab is imported only by the command that uses it, so that posting stays quick."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli import balance
from overseer.cli.files import casting
from overseer.cli.lab_options import Rounds, Seed, read_tactics, watched
from overseer.cli.options import (
    A_GAME,
    TEXT,
    Catalogues,
    Db,
    FightName,
    For,
    Format,
    HouseRules,
    InCampaign,
    Json,
    Rulings,
    Surprise,
    rules_of,
)
from overseer.cli.output import printing
from overseer.lab import ROUNDS
from overseer.service.fights.playing import Fights
from overseer.service.result import Result

commands = Typer()
commands.add_typer(balance.commands, name="balance")

Count = Annotated[int | None, Option("--fights", help="How many fights to simulate.", show_default="up to 200,000")]
EachSide = Annotated[
    list[str] | None,
    Option(
        "--tactics",
        metavar="NAME|FILE",
        help="best, sensible, plain, or a file of orders ahead. Give it once for everyone, or once for each side.",
        show_default="a sheet's Tactic, or best",
    ),
]


@commands.command(epilog="Example: overseer odds --game kowsauni --side vex,marek --side brakka,cinder")
@printing
def odds(
    fight: Annotated[
        str | None, Argument(metavar="[FIGHT]", help="A stored fight, in place of --game and --side.")
    ] = None,
    game: Annotated[str | None, Option(help=A_GAME)] = None,
    campaign: InCampaign = None,
    sides: Annotated[
        list[str] | None,
        Option("--side", metavar="SHEET[,SHEET]", help="One side's sheets. Repeat it for each, challengers first."),
    ] = None,
    surprise: Surprise = None,
    exact: Annotated[bool, Option("--exact", help="Solve a duel exactly.")] = False,
    count: Count = None,
    seed: Seed = None,
    tactics: EachSide = None,
    rounds: Rounds = ROUNDS,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Work out how a fight is likely to end, who falls, and how long it takes."""
    from overseer.service import lab

    has_rules = game or campaign
    if (has_rules or sides or surprise or rulings or catalogues or house_rules) if fight else not (has_rules and sides):
        raise BadParameter("Give --game and a --side for each side, or else a stored fight's name alone.")
    assumed = lab.Assumptions([read_tactics(each) for each in tactics or ()], rounds)
    with watched() as progress:
        if sides:
            rules = rules_of(game, rulings, catalogues, house_rules, campaign, db)
            sheets, surprise, warnings = casting(rules, db).lineup(sides, surprise)
            assumed = replace(assumed, surprise=surprise)
            found = lab.odds(
                rules, sheets, exact=exact, fights=count, seed=seed, progress=progress, assumed=assumed, processes=True
            )
            return replace(found, warnings=[*warnings, *found.warnings])
        return lab.fight_odds(
            Fights.at(db),
            fight or "",
            viewer,
            exact=exact,
            count=count,
            seed=seed,
            progress=progress,
            assumed=assumed,
            processes=True,
        )


@commands.command(epilog="Example: overseer advise bridge")
@printing
def advise(
    fight: FightName,
    count: Count = None,
    seed: Seed = None,
    tactics: EachSide = None,
    rounds: Rounds = ROUNDS,
    viewer: For = "",
    form: Format = TEXT,
    as_json: Json = False,
    db: Db = None,
) -> Result:
    """Give the chance of winning after each option that is open. The fight's own dice are never read."""
    from overseer.service import lab

    assumed = lab.Assumptions([read_tactics(each) for each in tactics or ()], rounds)
    with watched() as progress:
        return lab.advise(
            Fights.at(db), fight, viewer, count=count, seed=seed, progress=progress, assumed=assumed, processes=True
        )
