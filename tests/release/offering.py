"""Records what a release offers to programs: python -m tests.release.offering

Run it for each release, once the test of the last record passes.
"""

import inspect
import json
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command

from overseer import api, engine, testing
from overseer.cli import app_of
from overseer.web.app import create_app
from overseer.web.site import Settings

RECORD = Path(__file__).with_name("offered.json")
# Overseer itself uses the other members of these, which the manual does not describe.
DESCRIBED = {
    engine.Game: (),
    engine.Table: ("choose", "roll", "say", "waive"),
    engine.Action: ("verb", "target", "thing", "manner", "amount", "others"),
    engine.Roll: (),
    engine.Dice: (),
    engine.Ruling: (),
    engine.Form: (),
    engine.Label: (),
    engine.Fight: ("standing", "foes", "allies", "settle", "outcome", "fighters", "rulings", "round", "to_act"),
}
UNDESCRIBED = {engine.Fighter: ("lingering",), engine.Sum: ("terms",)}


def flags(command):
    if subcommands := getattr(command, "commands", None):
        return {name: flags(each) for name, each in subcommands.items()}
    arguments = [each.name for each in command.params if each.param_type_name == "argument"]
    options = [flag for each in command.params if each.param_type_name == "option" for flag in each.opts]
    return {"arguments": dict.fromkeys(map(str, range(1, len(arguments) + 1)), True)} | dict.fromkeys(options, True)


def parameters(function):
    """Each one's place, or "keyword" if it has none."""
    taken = inspect.signature(function).parameters.values()
    return {each.name: "keyword" if each.kind is each.KEYWORD_ONLY else place for place, each in enumerate(taken)}


def shape(thing):
    if inspect.isfunction(thing):
        return parameters(thing)
    if not inspect.isclass(thing) or issubclass(thing, BaseException):
        return True
    if issubclass(thing, Enum):
        return dict.fromkeys(thing.__members__, True)
    names = DESCRIBED.get(thing, [name for name in vars(thing) if not name.startswith("_")])
    members = {
        name: shape(inspect.getattr_static(thing, name)) for name in names if name not in UNDESCRIBED.get(thing, ())
    }
    members |= {name: True for name in getattr(thing, "__dataclass_fields__", ()) if not name.startswith("_")}
    made_by_callers = thing.__module__.startswith(("overseer.engine", "overseer.dice", "overseer.testing"))
    if made_by_callers and inspect.isfunction(thing.__init__):
        members["()"] = {name: place for name, place in parameters(thing).items() if not name.startswith("_")}
    return members


def offered(database):
    paths = create_app(Settings("", database)).openapi()["paths"]
    return {
        "commands": flags(get_command(app_of())),
        "routes": {path: dict.fromkeys(methods, True) for path, methods in paths.items()},
        **{
            module.__name__: {name: shape(getattr(module, name)) for name in module.__all__}
            for module in (api, engine, testing)
        },
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        RECORD.write_text(json.dumps(offered(f"{folder}/overseer.db"), indent=1) + "\n", "utf-8")
