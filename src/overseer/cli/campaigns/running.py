"""The game master's day: settling, the calendar, deadlines and encounters."""

from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.campaigns.asked import Asked, DryRun, Name, command_of
from overseer.cli.lab_options import watched
from overseer.cli.options import (
    Because,
    member_of,
)
from overseer.service.result import Result

commands = Typer()
command = partial(command_of, commands)


@command("day", "Marches")
def day(asked: Asked, /, name: Name) -> Result:
    """Print what is overdue, waiting to be approved or ready to settle, the most urgent first."""
    return asked.master(name).day()


@command("settle", "Marches")
def settle(asked: Asked, /, name: Name) -> Result:
    """Carry the wounds of every finished fight to its characters."""
    return asked.master(name).fights.settle_all()


@command("advance", 'Marches 3d --because "of the road to the coast"')
def advance(
    asked: Asked,
    /,
    name: Name,
    time: Annotated[str, Argument(help="How long, such as 8h or 3d. A bare number is days.")] = "1d",
    because: Because = "",
    dry_run: DryRun = False,
) -> Result:
    """Let time pass for everyone, so that wounds mend or worsen."""
    return asked.master(name).calendar.advance(time, because, dry_run=dry_run)


@command("rewind", 'Marches --because "it was 3 days, not 30"')
def rewind(asked: Asked, /, name: Name, because: Annotated[str, Option(help="The reason, for the history.")]) -> Result:
    """Take back the calendar's last advance, for everyone."""
    return asked.master(name).calendar.take_back(because)


@command("calendar", "Marches")
def calendar(asked: Asked, /, name: Name) -> Result:
    """Print the day in the story, and the latest advances."""
    return member_of(name, asked.db).calendar()


@command("pause", 'Marches --because "of the holidays"')
def pause(asked: Asked, /, name: Name, because: Because = "") -> Result:
    """Pause the deadline of every running fight."""
    return asked.master(name).fights.pause_all(because)


@command("resume", "Marches")
def resume(asked: Asked, /, name: Name, because: Because = "") -> Result:
    """Let every paused deadline run again, with the time that it had left."""
    return asked.master(name).fights.resume_all(because)


@command("encounter", 'Marches Cellar "3 Rat, Rat King" --surprise')
def encounter(
    asked: Asked,
    /,
    name: Name,
    title: Annotated[
        str, Argument(metavar="[ENCOUNTER]", help="Without one, all are listed.", show_default=False)
    ] = "",
    monsters: Annotated[
        str, Argument(metavar="[MONSTERS]", help="Without them, its odds are given.", show_default=False)
    ] = "",
    surprise: Annotated[bool, Option("--surprise", help="The monsters have the first round to themselves.")] = False,
    party: Annotated[str, Option(metavar="NAME[,NAME]", help="Whom the odds are for.")] = "party",
    delete: Annotated[bool, Option("--delete", help="Delete the encounter.")] = False,
) -> Result:
    """Save a group of monsters, whose name then serves as a --side. Or list them, or give one's odds."""
    if (surprise and not monsters) or (delete and (monsters or not title)):
        raise BadParameter("--surprise goes with the monsters, and --delete with an encounter's name alone.")
    encounters = asked.master(name).encounters
    if monsters:
        return encounters.save(title, monsters, surprise=surprise)
    if delete:
        return encounters.delete(title)
    if not title:
        return encounters.listing()
    with watched() as progress:
        return encounters.odds(title, party, progress=progress, processes=True)
