"""Commands for stored characters."""

from dataclasses import dataclass
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from overseer.cli import interview
from overseer.cli.files import read_catalogues, read_house_rules, read_sheet, sheet_in_file
from overseer.cli.options import (
    MAY_START_WITH_A_DASH,
    TEXT,
    Because,
    Catalogues,
    Db,
    FightName,
    Format,
    Game,
    HouseRules,
    Json,
    Rulings,
    SheetSource,
    member_of,
    rules_of,
    sharing,
)
from overseer.cli.output import printing
from overseer.referee.record.changes import Deed
from overseer.service.characters.building import Builder
from overseer.service.characters.keeping import Characters
from overseer.service.result import Result

commands = Typer(
    help="Stored characters, between fights.", epilog="Example: overseer character list", no_args_is_help=True
)

Name = Annotated[str, Argument(help="The stored character's name.")]
Names = Annotated[
    str, Argument(metavar="NAME[,NAME]", help="One stored character, several parted by commas, or a campaign's party.")
]
Things = Annotated[str, Argument(help="Things parted by commas, such as “Rope, 2 Medkit, 30 gold”.")]
Amount = Annotated[int, Argument(help="How much.")]
Unit = Annotated[str, Argument(help="Such as XP, chips or a campaign's currency. Leave it out if there is only one.")]
Player = Annotated[str, Option(help="Who plays the character, whatever the sheet says.", show_default=False)]
Monster = Annotated[bool, Option("--monster", help="A pattern, fresh in each fight and in any number.")]
Whose = Annotated[
    str | None, Option("--campaign", metavar="NAME", help="The campaign whose character is meant.", show_default=False)
]
ForGM = Annotated[Literal["GM"] | None, Option("--for", case_sensitive=False, help="Show a hidden character too.")]


@dataclass(kw_only=True)
class Asked:
    """The options of every command that prints something to paste."""

    campaign: Whose = None
    viewer: ForGM = None
    form: Format = TEXT
    as_json: Json = False
    db: Db = None

    @property
    def characters(self) -> Characters:
        if self.campaign is None:
            return Characters.at(self.db, self.viewer)
        return member_of(self.campaign, self.db).as_game_master(self.viewer).characters

    def holding(self, name: str) -> Characters:
        """A name that only one campaign has needs no --campaign."""
        return self.characters.wherever(name)

    def do(self, deed: Deed) -> Result:
        return self.holding(deed.character).do(deed)


@commands.command(epilog="Example: overseer character new --game kowsauni")
@printing
@sharing(Asked)
def new(
    asked: Asked,
    /,
    game: Game = None,
    player: Player = "",
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Build a legal character by answering questions, and store it."""
    rules, characters = rules_of(game, rulings, catalogues, house_rules, asked.campaign, asked.db), asked.characters
    return characters.add(rules, interview.conduct(Builder(rules), characters)._replace(player=player))


@commands.command(epilog="Example: overseer character add ilse.txt --game isadoln")
@printing
@sharing(Asked)
def add(
    asked: Asked,
    /,
    sheet: SheetSource,
    game: Game = None,
    player: Player = "",
    monster: Monster = False,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Store a legal sheet. Its name then serves wherever a sheet's file does."""
    rules, characters = rules_of(game, rulings, catalogues, house_rules, asked.campaign, asked.db), asked.characters
    typed = sheet_in_file(sheet)
    if asked.campaign and not typed and (copied := characters.copy_in(sheet, player, monster=monster)):
        return copied
    return characters.add(rules, (typed or read_sheet(sheet, rules, asked.db))._replace(player=player), monster=monster)


@commands.command("list", epilog="Example: overseer character list")
@printing
def list_characters(campaign: Whose = None, viewer: ForGM = None, as_json: Json = False, db: Db = None) -> Result:
    """List the stored characters, and how each is faring."""
    return Asked(campaign=campaign, viewer=viewer, db=db).characters.overview()


@commands.command(epilog="Example: overseer character show Ilse --format bbcode")
@printing
@sharing(Asked)
def show(asked: Asked, /, name: Name) -> Result:
    """Print a character's sheet and condition."""
    return asked.holding(name).show(name)


@commands.command(
    epilog='Example: overseer character award Vex 3 cp --because "of the bank job"',
    context_settings=MAY_START_WITH_A_DASH,
)
@printing
@sharing(Asked)
def award(asked: Asked, /, name: Names, amount: Amount, unit: Unit = "", because: Because = "") -> Result:
    """Award experience, points or money. Each character gets the whole amount."""
    return asked.holding(name).award(name, amount, unit, because)


@commands.command(
    epilog='Example: overseer character pay Ilse 5 gold --because "of the inn"', context_settings=MAY_START_WITH_A_DASH
)
@printing
@sharing(Asked)
def pay(asked: Asked, /, name: Names, amount: Amount, unit: Unit = "", because: Because = "") -> Result:
    """Take money, or anything else that was awarded."""
    return asked.do(Deed("pay", name, unit, amount, because=because))


@commands.command(
    epilog='Example: overseer character spend Vex "speed +3, defense -1"', context_settings=MAY_START_WITH_A_DASH
)
@printing
@sharing(Asked)
def spend(
    asked: Asked,
    /,
    name: Name,
    changes: Annotated[str, Argument(help="Stats or abilities to raise or lower, parted by commas.")],
    because: Because = "",
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Spend what has been awarded on stats or abilities."""
    return asked.holding(name).spend(name, changes, because, read_catalogues(catalogues), read_house_rules(house_rules))


@commands.command(epilog='Example: overseer character buy Vex "Medkit, Backpack"')
@printing
@sharing(Asked)
def buy(
    asked: Asked,
    /,
    name: Name,
    things: Annotated[str, Argument(help="Powers or gear, parted by commas.")],
    price: Annotated[str, Option(help="A price for it all, such as “30 gold”, in place of the game's.")] = "",
    because: Because = "",
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Buy powers or gear."""
    deed = Deed("buy", name, things, price=price, because=because)
    return asked.holding(name).do(deed, read_catalogues(catalogues), read_house_rules(house_rules))


@commands.command(epilog='Example: overseer character loot Vex "2 Medkit, Brass Key, 50 chips"')
@printing
@sharing(Asked)
def loot(asked: Asked, /, name: Names, things: Things, because: Because = "") -> Result:
    """Hand out things that were found, at no cost."""
    return asked.do(Deed("loot", name, things, because=because))


@commands.command(epilog="Example: overseer character give Vex Medkit --to Marek")
@printing
@sharing(Asked)
def give(
    asked: Asked,
    /,
    name: Name,
    things: Things,
    to: Annotated[str, Option(help="Who gets them.")],
    because: Because = "",
) -> Result:
    """Pass things or money from one character to another."""
    return asked.do(Deed("give", name, things, to=to, because=because))


@commands.command(epilog='Example: overseer character sell Vex Medkit --price "150 chips"')
@printing
@sharing(Asked)
def sell(
    asked: Asked,
    /,
    name: Name,
    things: Things,
    price: Annotated[str, Option(help="The price for it all, such as “30 gold”.")],
    to: Annotated[str, Option(help="Another character who buys them.", show_default=False)] = "",
    because: Because = "",
) -> Result:
    """Sell things, to the world or to another character."""
    return asked.do(Deed("sell", name, things, price=price, to=to, because=because))


@commands.command(epilog="Example: overseer character drop Ilse Bow")
@printing
@sharing(Asked)
def drop(asked: Asked, /, name: Names, things: Things, because: Because = "") -> Result:
    """Take away things that are dropped, broken or stolen."""
    return asked.do(Deed("drop", name, things, because=because))


@commands.command(epilog='Example: overseer character use party Rations --because "of the march"')
@printing
@sharing(Asked)
def use(asked: Asked, /, name: Names, things: Things, because: Because = "") -> Result:
    """Use things up. Whatever they do is for you to apply, as with heal."""
    return asked.do(Deed("use", name, things, because=because))


@commands.command(epilog="Example: overseer character equip Ilse Bow --pack Rapier")
@printing
@sharing(Asked)
def equip(
    asked: Asked,
    /,
    name: Name,
    things: Annotated[str, Argument(help="Gear to take into use, parted by commas.", show_default=False)] = "",
    pack: Annotated[list[str] | None, Option(metavar="GEAR", help="Gear to pack away. Repeatable.")] = None,
    because: Because = "",
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Change what is in use and what is packed."""
    return asked.holding(name).equip(
        name, things, ", ".join(pack or ()), because, read_catalogues(catalogues), read_house_rules(house_rules)
    )


@commands.command(epilog="Example: overseer character heal Ilse 5", context_settings=MAY_START_WITH_A_DASH)
@printing
@sharing(Asked)
def heal(
    asked: Asked, /, name: Names, amount: Annotated[int, Argument(help="Hit points to restore.")], because: Because = ""
) -> Result:
    """Restore hit points."""
    return asked.holding(name).heal(name, amount, because)


@commands.command(
    epilog='Example: overseer character damage Ilse 5 --because "of the fall"', context_settings=MAY_START_WITH_A_DASH
)
@printing
@sharing(Asked)
def damage(
    asked: Asked, /, name: Names, amount: Annotated[int, Argument(help="Hit points to take.")], because: Because = ""
) -> Result:
    """Wound a character between fights."""
    return asked.do(Deed("damage", name, amount=amount, because=because))


@commands.command(epilog='Example: overseer character correct Ilse "DEX: 9" --because "it was mistyped"')
@printing
@sharing(Asked)
def correct(
    asked: Asked,
    /,
    name: Name,
    sheet: Annotated[
        str, Argument(help="A file with the whole sheet, - for standard input, or just the lines to change.")
    ],
    because: Because = "",
) -> Result:
    """Correct a stored sheet. Wounds stay, and the history says what changed."""
    whole = sheet_in_file(sheet)
    return asked.do(Deed("correct" if whole else "amend", name, whole.text if whole else sheet, because=because))


@commands.command(epilog="Example: overseer character assign Ilse Ann")
@printing
@sharing(Asked)
def assign(
    asked: Asked,
    /,
    name: Name,
    player: Annotated[str, Argument(help="The player. Leave it out for none.", show_default=False)] = "",
    because: Because = "",
) -> Result:
    """Say who plays a character."""
    return asked.do(Deed("assign", name, player, because=because))


@commands.command(epilog="Example: overseer character rest Ilse 3d")
@printing
@sharing(Asked)
def rest(
    asked: Asked,
    /,
    name: Names,
    time: Annotated[str, Argument(help="How long, such as 8h or 3d. A bare number is days.")] = "1d",
    because: Because = "",
) -> Result:
    """Let time pass, in which wounds mend or worsen."""
    return asked.holding(name).rest(name, time, because)


@commands.command(epilog="Example: overseer character settle bridge")
@printing
@sharing(Asked)
def settle(asked: Asked, /, fight: FightName) -> Result:
    """Carry a finished fight's wounds to its stored characters, once."""
    return asked.characters.settle(fight)


@commands.command(epilog="Example: overseer character history Ilse --format bbcode")
@printing
@sharing(Asked)
def history(asked: Asked, /, name: Name) -> Result:
    """Print every change to a character."""
    return asked.holding(name).history(name)


@commands.command(epilog='Example: overseer character undo Ilse --because "it was 150 XP"')
@printing
@sharing(Asked)
def undo(
    asked: Asked, /, name: Name, because: Annotated[str, Option(help="The reason, which stays in the history.")]
) -> Result:
    """Void the last change that stands. It may be repeated."""
    return asked.holding(name).undo(name, because)


@commands.command(epilog="Example: overseer character delete Ilse")
@printing
def delete(name: Name, campaign: Whose = None, as_json: Json = False, db: Db = None) -> Result:
    """Delete a character and their history, for good. Fights keep their own copy."""
    return Asked(campaign=campaign, db=db).characters.delete(name)
