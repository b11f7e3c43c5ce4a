"""Starting a campaign, changing its rules and settings, and moving or deleting it."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from overseer.cli.campaigns.asked import Asked, DryRun, Name, command_of
from overseer.cli.files import read_catalogues, read_game, read_house_rules, read_text, write_file
from overseer.cli.options import (
    A_GAME,
    Because,
    Catalogues,
    HouseRules,
    Rulings,
    member_of,
)
from overseer.cli.output import verbatim
from overseer.markup import Paragraph
from overseer.referee.record.archive import MAX_LENGTH as LONGEST_EXPORT
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.result import Result
from overseer.text.phrasing import listed, shortened

commands = Typer()
command = partial(command_of, commands)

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
    if running:
        return master.bring_fights_up_to(changed, because)
    if changed.data["adopted"] and changed.data["running"]:
        how = f"The earlier rules stay in each running fight, until: overseer revise FIGHT --campaign {_quoted(name)}"
        return replace(changed, warnings=[*changed.warnings, how])
    return changed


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
