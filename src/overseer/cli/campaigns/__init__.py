"""Commands for a whole campaign. Its characters and fights have the usual ones, with --campaign."""

from typer import Typer

from overseer.cli.campaigns import players, running, setting_up

commands = Typer(
    help="A forum's rules, roster and calendar, kept in one place.",
    epilog="Example: overseer campaign new Marches --game isadoln",
    no_args_is_help=True,
)
for module in (setting_up, running, players):
    commands.add_typer(module.commands)
