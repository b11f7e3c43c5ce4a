"""Commands for stored characters."""

from dataclasses import dataclass
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from overseer.cli import interview
from overseer.cli.files import read_catalogues, read_house_rules, read_sheet
from overseer.cli.options import (
    MAY_START_WITH_A_DASH,
    TEXT,
    Catalogues,
    Db,
    FightName,
    Format,
    Game,
    HouseRules,
    Json,
    Rulings,
    SheetSource,
    rules_of,
    sharing,
)
from overseer.cli.output import printing
from overseer.service.characters.building import Builder
from overseer.service.characters.keeping import Characters
from overseer.service.result import Result

commands = Typer(
    help="Stored characters, between fights.", epilog="Example: overseer character list", no_args_is_help=True
)

Name = Annotated[str, Argument(help="The stored character's name.")]
Because = Annotated[str, Option(help="The reason, for the history.", show_default=False)]
ForGM = Annotated[Literal["GM"] | None, Option("--for", case_sensitive=False, help="Show a hidden character too.")]


@dataclass(kw_only=True)
class Asked:
    """The options of every command that prints something to paste."""

    viewer: ForGM = None
    form: Format = TEXT
    as_json: Json = False
    db: Db = None

    @property
    def characters(self) -> Characters:
        return Characters.at(self.db, self.viewer)


@commands.command(epilog="Example: overseer character new --game kowsauni")
@printing
@sharing(Asked)
def new(
    asked: Asked, /, game: Game, rulings: Rulings = None, catalogues: Catalogues = None, house_rules: HouseRules = None
) -> Result:
    """Build a legal character by answering questions, and store it."""
    rules, characters = rules_of(game, rulings, catalogues, house_rules), asked.characters
    return characters.add(rules, interview.conduct(Builder(rules), characters))


@commands.command(epilog="Example: overseer character add ilse.txt --game isadoln")
@printing
@sharing(Asked)
def add(
    asked: Asked,
    /,
    sheet: SheetSource,
    game: Game,
    rulings: Rulings = None,
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Store a legal sheet. Its name then serves wherever a sheet's file does."""
    rules = rules_of(game, rulings, catalogues, house_rules)
    return asked.characters.add(rules, read_sheet(sheet, rules, asked.db))


@commands.command("list", epilog="Example: overseer character list")
@printing
def list_characters(viewer: ForGM = None, as_json: Json = False, db: Db = None) -> Result:
    """List the stored characters, and how each is faring."""
    return Characters.at(db, viewer).overview()


@commands.command(epilog="Example: overseer character show Ilse --format bbcode")
@printing
@sharing(Asked)
def show(asked: Asked, /, name: Name) -> Result:
    """Print a character's sheet and condition."""
    return asked.characters.show(name)


@commands.command(
    epilog='Example: overseer character award Vex 3 cp --because "of the bank job"',
    context_settings=MAY_START_WITH_A_DASH,
)
@printing
@sharing(Asked)
def award(
    asked: Asked,
    /,
    name: Name,
    amount: Annotated[int, Argument(help="How much.")],
    unit: Annotated[str, Argument(help="Such as CP or chips. Leave it out if the game has only one.")] = "",
    because: Because = "",
) -> Result:
    """Award experience, character points or chips."""
    return asked.characters.award(name, amount, unit, because)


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
    return asked.characters.spend(name, changes, because, read_catalogues(catalogues), read_house_rules(house_rules))


@commands.command(epilog='Example: overseer character buy Vex "Medkit, Backpack"')
@printing
@sharing(Asked)
def buy(
    asked: Asked,
    /,
    name: Name,
    things: Annotated[str, Argument(help="Powers or gear, parted by commas.")],
    because: Because = "",
    catalogues: Catalogues = None,
    house_rules: HouseRules = None,
) -> Result:
    """Buy powers or gear."""
    return asked.characters.buy(name, things, because, read_catalogues(catalogues), read_house_rules(house_rules))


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
    return asked.characters.equip(
        name, things, ", ".join(pack or ()), because, read_catalogues(catalogues), read_house_rules(house_rules)
    )


@commands.command(epilog="Example: overseer character heal Ilse 5", context_settings=MAY_START_WITH_A_DASH)
@printing
@sharing(Asked)
def heal(
    asked: Asked, /, name: Name, amount: Annotated[int, Argument(help="Hit points to restore.")], because: Because = ""
) -> Result:
    """Restore hit points."""
    return asked.characters.heal(name, amount, because)


@commands.command(epilog="Example: overseer character rest Ilse 3d")
@printing
@sharing(Asked)
def rest(
    asked: Asked,
    /,
    name: Name,
    time: Annotated[str, Argument(help="How long, such as 8h or 3d. A bare number is days.")] = "1d",
    because: Because = "",
) -> Result:
    """Let time pass, in which wounds mend or worsen."""
    return asked.characters.rest(name, time, because)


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
    return asked.characters.history(name)


@commands.command(epilog='Example: overseer character undo Ilse --because "it was 150 XP"')
@printing
@sharing(Asked)
def undo(
    asked: Asked, /, name: Name, because: Annotated[str, Option(help="The reason, which stays in the history.")]
) -> Result:
    """Void the last change that stands. It may be repeated."""
    return asked.characters.undo(name, because)


@commands.command(epilog="Example: overseer character delete Ilse")
@printing
def delete(name: Name, as_json: Json = False, db: Db = None) -> Result:
    """Delete a character and their history, for good. Fights keep their own copy."""
    return Characters.at(db).delete(name)
