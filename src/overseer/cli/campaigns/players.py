"""A campaign's players, and what they ask for."""

from functools import partial
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option, Typer

from overseer.cli.campaigns.asked import Asked, Name, command_of
from overseer.cli.files import read_text
from overseer.cli.options import (
    Because,
    member_of,
)
from overseer.engine.sheet.reader import MAX_LENGTH as LONGEST_SHEET
from overseer.markup import Paragraph
from overseer.referee.record.changes import Deed
from overseer.service.link_secrets import link_to
from overseer.service.result import Result

commands = Typer()
command = partial(command_of, commands)

PlayerName = Annotated[str, Argument(metavar="PLAYER", help="The player's name.")]
Number = Annotated[int, Argument(help="The request's number.")]


@command("show", "Marches Ann --format bbcode")
def show(
    asked: Asked,
    /,
    name: Name,
    player: Annotated[str, Argument(metavar="[PLAYER]", help="Without one, it is your day.", show_default=False)] = "",
) -> Result:
    """Print a player's characters, fights and requests."""
    return member_of(name, asked.db, player).home() if player else asked.master(name).day()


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


@command("link", "Marches Ann --url https://example.org")
def link(
    asked: Asked,
    /,
    name: Name,
    player: Annotated[str, Argument(metavar="PLAYER|GM", help="Whose link it is.")],
    url: Annotated[str, Option(help="The address of the web table.")] = "http://localhost:8000",
) -> Result:
    """Make someone's private link to the campaign. Any that they had stops working."""
    made = asked.master(name).players.invite(player).data
    address = link_to(url, made["secret"])
    told = Paragraph.of(f"Send this to {made['name']} in private. It works while “overseer serve” runs.")
    return Result([told, Paragraph.of(address)], made | {"url": address})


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
