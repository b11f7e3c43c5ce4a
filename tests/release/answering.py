"""Records the keys of a release's JSON, from every command and route. Run it against a checkout of that release:

    PYTHONPATH=../released/src python -m tests.release.answering

It uses only the command and the API. Dice are reported wherever a key could depend on them.
"""

import json
import shlex
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from overseer.cli import app_of
from tests.web.serving import HOST_KEY, serving, until

RECORD = Path(__file__).with_name("answered.json")
LURKER = "Name: Lurker\nNPC: yes\nHidden: yes\nSTR 4, DEX 2"
HOUSE_RULES = "house rules for Isadoln\nreplace rule Dodge Margin = 5"
JAB = 'game Jab\nhealth 3\ncharacter Ann\naction "jab" a foe\n    damage target by 1d2\naction "{}"\n    say "Ho!"'
FILES = {
    "shouting.rules": JAB.format("shout"),
    "waving.rules": JAB.format("wave"),
    "lurker.txt": LURKER,
    "illegal.txt": "Name: Ox\nSTR 500",
    "ash.txt": "Name: Ash\nSTR 5, DEX 5",
    "stronger.txt": "Name: Ash\nSTR 6, DEX 5",
    "house.rules": HOUSE_RULES,
    "page.txt": "=== Ilse\nIlse: fight\n=== Torvald\nTorvald: pass",
}
TYPED = "Zip\n10" + "\n" * 20  # For the command that asks its way to a sheet.
FEW = "--game isadoln --fights 20 --seed 1 --tactics sensible"

COMMANDS = f"""
    new late --game isadoln --side torvald --side ilse --deadline 1s
    demo
    rules kowsauni
    rules isadoln
    rules corps
    check sable --game kowsauni
    check ilse --game isadoln
    check maelis --game corps
    check illegal.txt --game isadoln  # refused
    roll 2d6+1
    roll 2d6+1 --odds
    new roof --game kowsauni --side sable --side cinder --dice reported
    new keep --game corps --side bob --side maelis --dice reported
    post keep 'Bob: rolled 1 1'
    post keep 'Maelis: rolled 12 12'
    character new --game isadoln
    character add cinder --game kowsauni
    character add bob --game corps
    character add ilse --game isadoln
    character add lurker.txt --game isadoln
    new ford --game isadoln --side torvald --side Ilse --dice reported --deadline 48h
    post ford 'Ilse: fight' --dry-run
    post ford 'Ilse: fight, always dodge' --for GM
    odds ford --fights 20 --seed 1 --tactics sensible
    advise ford --fights 20 --seed 1 --tactics sensible
    post ford 'Torvald: attack Ilse' --id 1
    post ford 'Torvald: rolled 14'
    post ford 'Torvald: attack Nobody'  # refused
    join ford lurker.txt --to 1 --for GM
    show ford
    show ford --log --for GM
    undo ford --because 'it was a slip'
    post ford 'GM: damage Ilse 20, end side 1'
    export ford
    export ford --for GM
    export ford --for GM --output ford.json
    verify ford.json
    character settle ford
    character list --for GM
    character show Ilse
    character show Lurker
    character heal Ilse 1
    character rest Ilse 1d
    character equip Ilse Bow --pack Rapier
    character award Cinder 3 CP
    character award Cinder 900 chips
    character spend Cinder 'life +1'
    character buy Cinder Brace
    character undo Cinder --because 'she is saving up'
    character history Cinder
    character delete Cinder
    delete ford
    import ford.json
    odds --side torvald --side ilse {FEW}
    odds --side pip --side pip --game isadoln --exact
    balance builds --game kowsauni --points 4 --stats life,defense --field 2 --fights 2 --seed 1 --tactics plain
    balance stalemates --game kowsauni --points 4 --stats life,defense --fights 2 --seed 1 --tactics plain
    balance worth ilse {FEW}
    balance matchups ilse torvald {FEW}
    balance ruling dodge ilse torvald {FEW}
    starter
    starter d20
    rules d20
    balance report --game guild-sparring --tactics plain --fights 20 --seed 1
    balance compare shouting.rules waving.rules --tactics plain --fights 200 --seed 1
    new mill --game isadoln --side torvald --side ilse --deadline 48h
    catch-up mill page.txt --yes
    deadline mill 72h
    revise mill --rules house.rules
    campaign new Marches --game isadoln
    campaign list
    campaign set Marches --currency gold
    campaign change Marches --rules house.rules
    campaign rules Marches
    campaign players Marches --add Ann
    campaign link Marches Ann
    campaign submit Marches Ann ash.txt
    campaign requests Marches
    campaign approve Marches 1
    character add lurker.txt --monster --campaign Marches
    character add torvald --campaign Marches
    character award Ash 30 gold --campaign Marches
    character pay Ash 1 gold --campaign Marches
    character loot Ash 'Rope, Lamp, Bread, Map' --campaign Marches
    character give Ash Rope --to Torvald --campaign Marches
    character sell Ash Lamp --price '2 gold' --campaign Marches
    character use Ash Bread --campaign Marches
    character drop Ash Map --campaign Marches
    character damage Ash 5 --campaign Marches
    character correct Ash stronger.txt --campaign Marches
    character assign Torvald Ann --campaign Marches
    campaign ask Marches Ann Ash buy Tent --price '1 gold'
    campaign decline Marches 2
    campaign advance Marches 1d
    campaign calendar Marches
    campaign rewind Marches --because 'it was a slip'
    campaign encounter Marches Cellar '2 Lurker'
    new cellar --campaign Marches --side Ash --side Cellar --deadline 48h
    campaign pause Marches
    campaign resume Marches
    campaign show Marches Ann
    campaign day Marches
    post cellar 'GM: end draw'
    campaign settle Marches
    campaign export Marches --output marches.json
    campaign delete Marches --yes
    campaign import marches.json
"""


def keys_of(*values):
    """Every key that any of the values has, nested. Those of a list's items are under "[]"."""
    held = {}
    for value in values:
        if isinstance(value, dict):
            for key, inner in value.items():
                held.setdefault(key, []).append(inner)
        elif isinstance(value, list):
            held.setdefault("[]", []).extend(item for item in value if isinstance(item, dict | list))
    return {key: keys_of(*inner) for key, inner in held.items() if inner}


def outermost(export):
    """The rest of an export is laid out as its `version` says, and each version has fixtures of its own."""
    return dict.fromkeys(export.keys() - {"states"})


def run(line):
    arguments = [*shlex.split(line, comments=True), "--json"]
    done = CliRunner().invoke(
        app_of(), arguments, input=TYPED, env={"OVERSEER_DB": "overseer.db"}, catch_exceptions=False
    )
    assert done.exit_code == (1 if line.endswith("refused") else 0), f"{line}: {done.stderr}"
    answer = json.loads(done.stdout)
    return outermost(answer) if "entries" in answer and line.startswith("export") else answer


def printed():
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    for line in map(str.strip, COMMANDS.strip().splitlines()):
        yield line, run(line)
    until(lambda: any(fight["overdue"] for fight in run("list")["fights"]))
    for line in ("list", "nudge"):
        yield line, run(line)


def served(server):
    answers, known = {}, {}

    def ask(route, about="", secret=HOST_KEY, **options):
        method, path = route.split()
        answer = server.api(method, path.format(**known), secret, **options)
        assert answer.is_client_error if about == "refused" else answer.is_success, f"{route}: {answer.text}"
        body = answer.json() if answer.content else None
        answers[f"{route} {about}".strip()] = outermost(body) if path.endswith(("export", "backup")) else body
        return body

    sides = [[{"character": "torvald"}], [{"character": "pip"}]]
    fight = {"name": "bridge", "game": "isadoln", "sides": sides, "dice": "reported", "deadline": "1s"}
    started = ask("POST /fights", json=fight)
    known["uuid"] = started["uuid"]
    ask("GET /link", secret=started["links"][0]["secret"])
    ask("GET /link", "refused", secret="unknown")
    ask("POST /fights/{uuid}/previews", json={"text": "Pip: fight"})
    until(lambda: ask("GET /fights")["fights"][0]["overdue"])
    ask("POST /fights/{uuid}/nudges")
    ask("POST /fights/{uuid}/posts", json={"text": "Pip: always dodge"})
    for question in ("odds", "advice"):
        known["job"] = ask("POST /fights/{uuid}/jobs", json={"question": question})["id"]
        until(lambda question=question: ask("GET /fights/{uuid}/jobs/{job}", question)["state"] == "done")
    answers["POST /fights/{uuid}/jobs"]["result"] = None  # It may be done already, or may not.
    ask("POST /fights/{uuid}/posts", "with a roll", json={"text": "Torvald: attack Pip, rolled 14"})
    ask("POST /fights/{uuid}/posts", "refused", json={"text": "Torvald: attack Nobody"})
    ask("POST /fights/{uuid}/fighters", json={"sheet": LURKER, "side": 1})
    ask("POST /fights/{uuid}/revisions", json={"house_rules": [HOUSE_RULES]})
    ask("POST /fights/{uuid}/undos", json={"because": "it was a slip"})
    ask("POST /fights/{uuid}/links", json={"role": "player", "player": "Pip"})
    ask("POST /fights/{uuid}/posts", "that ends it", json={"text": "GM: end side 1"})
    ask("GET /fights/{uuid}", params={"log": True})
    ask("GET /fights", "with an outcome")
    ask("GET /fights/{uuid}/export")
    backup = ask("GET /fights/{uuid}/backup")
    ask("DELETE /fights/{uuid}")
    ask("POST /imports", json=backup)
    return answers.items()


def keys_printed(folder):
    with chdir(folder):
        return {line: keys_of(answer) for line, answer in printed()}


def keys_served(folder):
    with serving(f"{folder}/served.db") as server:
        return {route: keys_of(answer) for route, answer in served(server)}


def one_to_a_line(answers):
    lines = (f"  {json.dumps(asked)}: {json.dumps(keys, sort_keys=True)}" for asked, keys in answers.items())
    return "{\n" + ",\n".join(lines) + "\n }"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        commands, routes = one_to_a_line(keys_printed(folder)), one_to_a_line(keys_served(folder))
    RECORD.write_text(f'{{\n "commands": {commands},\n "routes": {routes}\n}}\n', "utf-8")
