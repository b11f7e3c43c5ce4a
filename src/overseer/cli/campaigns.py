"""Commands for a whole campaign. Its characters and fights have the usual ones, with --campaign."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.characters import ForGM
from overseer.cli.files import read_catalogues, read_game, read_house_rules, read_text, write_file
from overseer.cli.lab_options import watched
from overseer.cli.options import (
    A_GAME,
    TEXT,
    Catalogues,
    Db,
    Format,
    HouseRules,
    Json,
    Rulings,
    member_of,
    sharing,
)
from overseer.cli.output import printing, verbatim
from overseer.engine.sheet.reader import MAX_LENGTH as LONGEST_SHEET
from overseer.markup import GAP, Paragraph
from overseer.referee.record.archive import MAX_LENGTH as LONGEST_EXPORT
from overseer.referee.record.changes import Deed
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.text.phrasing import listed, shortened

if TYPE_CHECKING:
    from overseer.service.campaigns import GameMaster

commands = Typer(
    help="A forum's rules, roster and calendar, kept in one place.",
    epilog="Example: overseer campaign new Marches --game isadoln",
    no_args_is_help=True,
)

Name = Annotated[str, Argument(metavar="CAMPAIGN", help="The campaign's name.")]
PlayerName = Annotated[str, Argument(metavar="PLAYER", help="The player's name.")]
Number = Annotated[int, Argument(help="The request's number.")]
Because = Annotated[str, Option(help="The reason, for the history.", show_default=False)]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")]
Currencies = Annotated[
    list[str] | None, Option("--currency", metavar="NAME", help="One to award and pay in. Repeatable.")
]
Deadline = Annotated[str, Option(help="New fights' time for each answer, such as 48h, or none.", show_default=False)]
Dice = Annotated[DiceSource | None, Option(help="New fights' dice.", show_default=False)]
HouseContent = Annotated[
    bool | None,
    Option(
        "--house-content/--no-house-content",
        help="Keep or drop what Overseer made up for the catalogue.",
        show_default=False,
    ),
]
Off = Annotated[list[str] | None, Option("--without", metavar="ENTRY", help="Switch off one entry. Repeatable.")]
UsedUp = Annotated[
    list[str] | None, Option("--used-up", metavar="THING", help="It stays gone once a fight uses it up. Repeatable.")
]
Restocked = Annotated[
    list[str] | None, Option("--restocked", metavar="THING", help="It comes back after each fight. Repeatable.")
]


@dataclass(kw_only=True)
class Asked:
    """The options that every command takes."""

    viewer: ForGM = None
    form: Format = TEXT
    as_json: Json = False
    db: Db = None

    def master(self, campaign: str) -> "GameMaster":
        return member_of(campaign, self.db).as_game_master(self.viewer)


def command(name: str, example: str) -> Callable[[Callable[..., Result | str]], Callable[..., None]]:
    """Make a command of `do(asked, /, ...)`."""
    named = commands.command(name, epilog=f"Example: overseer campaign {name} {example}".strip())
    return lambda do: named(printing(sharing(Asked)(do)))


@command("new", "Marches --game isadoln --rules ours.rules --currency gold --deadline 48h")
def new(
    asked: Asked,
    /,
    name: Name,
    game: Annotated[str, Option(help=A_GAME)],
    house_rules: HouseRules = None,
    catalogues: Catalogues = None,
    rulings: Rulings = None,
    house_content: HouseContent = None,
    off: Off = None,
    used_up: UsedUp = None,
    restocked: Restocked = None,
    currencies: Currencies = None,
    deadline: Deadline = "",
    dice: Dice = None,
) -> Result:
    """Start a campaign. Its rules are never asked for again."""
    from overseer.service.campaigns import Campaigns, RuleChange, SettingsChange

    rules = RuleChange(
        read_game(game),
        read_house_rules(house_rules),
        read_catalogues(catalogues),
        rulings or (),
        house_content=house_content,
        switched_off=off or (),
        used_up=used_up or (),
        restocked=restocked or (),
    )
    return Campaigns.at(asked.db).create(name, rules, SettingsChange(currencies or (), (), dice, deadline))


@command("list", "")
def list_campaigns(asked: Asked, /) -> Result:
    """List the campaigns."""
    from overseer.service.campaigns import Campaigns

    return Campaigns.at(asked.db).overview()


@command("day", "Marches")
def day(asked: Asked, /, name: Name) -> Result:
    """Print what is overdue, waiting to be approved or ready to settle, the most urgent first."""
    return asked.master(name).day()


@command("show", "Marches Ann --format bbcode")
def show(
    asked: Asked,
    /,
    name: Name,
    player: Annotated[str, Argument(metavar="[PLAYER]", help="Without one, it is your day.", show_default=False)] = "",
) -> Result:
    """Print a player's characters, fights and requests."""
    return member_of(name, asked.db, player).home() if player else asked.master(name).day()


@command("rules", "Marches --format bbcode")
def rules(
    asked: Asked,
    /,
    name: Name,
    history: Annotated[bool, Option("--history", help="Print each edition, and what it changed.")] = False,
    file: Annotated[
        str, Option(metavar="NAME", help="Print one of its files, to save and edit.", show_default=False)
    ] = "",
) -> Result | str:
    """Print the rules for players, with every power explained."""
    member = member_of(name, asked.db)
    if not file:
        return member.rules_history() if history else member.rules_page()
    given = member.as_game_master().rules.given()
    if file not in (files := given.house_rules | given.catalogues):
        raise Refusal(f"The campaign has no file called “{shortened(file)}”. It has {listed(files)}.")
    return verbatim(files[file], as_json=asked.as_json)


@command("change", 'Marches --rules ours.rules --because "the axe was too strong"')
def change(
    asked: Asked,
    /,
    name: Name,
    game: Annotated[
        str | None, Option(metavar="FILE", help="A changed copy of its rulebook.", show_default=False)
    ] = None,
    house_rules: HouseRules = None,
    catalogues: Catalogues = None,
    rulings: Rulings = None,
    forgotten: Annotated[list[str] | None, Option("--forget", metavar="FILE", help="Drop a file. Repeatable.")] = None,
    house_content: HouseContent = None,
    off: Off = None,
    on: Annotated[list[str] | None, Option("--with", metavar="ENTRY", help="Switch one on again. Repeatable.")] = None,
    used_up: UsedUp = None,
    restocked: Restocked = None,
    back_to: Annotated[int | None, Option(metavar="EDITION", help="Go back to an earlier edition.")] = None,
    because: Because = "",
    dry_run: DryRun = False,
    anyway: Annotated[bool, Option("--anyway", help="Make the change even if someone becomes illegal.")] = False,
    running: Annotated[bool, Option("--running", help="Bring every running fight up to the new rules.")] = False,
) -> Result:
    """Change the rules, once every character has been checked. A file replaces any of the same name."""
    from overseer.service.campaigns import RuleChange

    wanted = RuleChange(
        read_game(game) if game else None,
        read_house_rules(house_rules),
        read_catalogues(catalogues),
        rulings or (),
        forgotten or (),
        house_content,
        off or (),
        on or (),
        used_up or (),
        restocked or (),
        back_to,
    )
    master = asked.master(name)
    changed = master.rules.change(wanted, because, anyway=anyway, dry_run=dry_run)
    if changed.refusal:
        return replace(changed, refusal=f"{changed.refusal.removesuffix('.')}, with --anyway.")
    if not (changed.data["adopted"] and changed.data["running"]):
        return changed
    if not running:
        how = f"The earlier rules stay in each running fight, until: overseer revise FIGHT --campaign {_quoted(name)}"
        return replace(changed, warnings=[*changed.warnings, how])
    revised = master.fights.revise_all(because)
    document, warnings = [*changed.document, GAP, *revised.document], [*changed.warnings, *revised.warnings]
    return replace(changed, document=document, data=changed.data | revised.data, warnings=warnings)


@command("set", "Marches --currency gold --deadline 72h")
def set_up(
    asked: Asked,
    /,
    name: Name,
    currencies: Currencies = None,
    retired: Annotated[
        list[str] | None, Option("--retire", metavar="CURRENCY", help="Drop one that nobody has.")
    ] = None,
    deadline: Deadline = "",
    dice: Dice = None,
) -> Result:
    """Name currencies, or set the dice and the deadline for new fights."""
    from overseer.service.campaigns import SettingsChange

    return asked.master(name).set(SettingsChange(currencies or (), retired or (), dice, deadline))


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


@command("players", "Marches --add Ann")
def players(
    asked: Asked,
    /,
    name: Name,
    added: Annotated[str, Option("--add", metavar="PLAYER", help="Add one.", show_default=False)] = "",
    removed: Annotated[
        str, Option("--remove", metavar="PLAYER", help="Remove one. Their characters stay.", show_default=False)
    ] = "",
) -> Result:
    """List the players and their characters, or add or remove one."""
    if added and removed:
        raise BadParameter("Give --add or --remove, not both.")
    enrolled = asked.master(name).players
    return enrolled.add(added) if added else enrolled.remove(removed) if removed else enrolled.listing()


@command("submit", "Marches Ann ilse.txt")
def submit(
    asked: Asked,
    /,
    name: Name,
    player: PlayerName,
    sheet: Annotated[str, Argument(help="A sheet's file, or - for standard input.")],
) -> Result:
    """Send in a new character for a player, to be approved later."""
    return member_of(name, asked.db, player).as_player().send_sheet(read_text(sheet, LONGEST_SHEET))


@command("ask", 'Marches Ann Ilse spend "DEX +2"')
def ask(
    asked: Asked,
    /,
    name: Name,
    player: PlayerName,
    character: Annotated[str, Argument(help="One of their characters.")],
    kind: Annotated[
        Literal["spend", "buy", "equip", "give", "sell", "drop", "use"], Argument(help="What they ask to do.")
    ],
    what: Annotated[str, Argument(help="As for the character command of that name.")],
    price: Annotated[str, Option(help="For buy or sell, such as “30 gold”.", show_default=False)] = "",
    to: Annotated[str, Option(help="For give or sell, the other character.", show_default=False)] = "",
    because: Because = "",
) -> Result:
    """Make a request for a player, to be approved later."""
    return (
        member_of(name, asked.db, player)
        .as_player()
        .ask(Deed(kind, character, what, price=price, to=to, because=because))
    )


@command("requests", "Marches")
def requests(asked: Asked, /, name: Name) -> Result:
    """Print the requests that are waiting, with their sheets."""
    return asked.master(name).requests.waiting()


@command("approve", "Marches 3")
def approve(asked: Asked, /, name: Name, number: Number) -> Result:
    """Carry out a player's request."""
    return asked.master(name).requests.approve(number)


@command("decline", 'Marches 3 --because "no shop is near"')
def decline(asked: Asked, /, name: Name, number: Number, because: Because = "") -> Result:
    """Turn down a player's request. They are shown the reason."""
    return asked.master(name).requests.decline(number, because)


@command("export", "Marches --output marches.json")
def export(
    asked: Asked,
    /,
    name: Name,
    output: Annotated[str, Option(metavar="FILE", help="A new file to write, or - for standard output.")] = "-",
) -> Result | str:
    """Write the whole campaign as one file. It holds hidden numbers and the dice to come, so keep it from players."""
    text = asked.master(name).export()
    if output == "-":
        return text
    write_file(output, f"{text}\n".encode())
    return Result([Paragraph.of(f"Wrote {output}. It holds every secret, so keep it from players.")], {"file": output})


@command("import", "marches.json")
def import_campaign(
    asked: Asked,
    /,
    file: Annotated[str, Argument(metavar="FILE", help="A campaign's export, or - for standard input.")],
    name: Annotated[str, Option(help="Another name for the campaign.", show_default=False)] = "",
) -> Result:
    """Take over a whole campaign from its export."""
    from overseer.service.campaigns import Campaigns

    return Campaigns.at(asked.db).import_file(read_text(file, LONGEST_EXPORT), name)


@command("delete", "Marches --yes")
def delete(
    asked: Asked, /, name: Name, yes: Annotated[bool, Option("--yes", help="Say that you mean it.")] = False
) -> Result:
    """Delete a campaign, with all its characters and fights, for good."""
    master = asked.master(name)
    if not yes:
        raise Refusal(
            "That would delete every character and fight in it, for good. Export it first, and then add --yes."
        )
    return master.delete()


def _quoted(name: str) -> str:
    return name if name.isalnum() else f'"{name}"'
