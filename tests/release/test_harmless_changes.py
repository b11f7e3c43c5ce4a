"""Changes that alter no fact must not make a stored export fail."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import overseer
from overseer.engine.events import every_event
from overseer.engine.registry import find_game
from overseer.referee.record.log import Remark
from tests.release.storing import CASTS

EXPORTS = sorted(Path(__file__).parent.glob("format-*/exports/*.json"))

# Which of Overseer's files to change, a pattern in them, and what it becomes.
CHANGES = [
    ("**/events.py", '"is down"', '"falls"'),
    ("**/sums.py", r'" \+ "', '" plus "'),
    ("**/*.py", r'(?<!")\bRoundOpened\b', "RoundBegan"),
    ("**/fighter.py", r"    skips: int = 0\n", r"\g<0>    morale: int = 3\n"),
]
VERIFY_AND_IMPORT = """
import json, pathlib, sys
from overseer.service.fights.exchange import import_fight, verify_export
from overseer.service.fights.playing import Fights

for file in map(pathlib.Path, sys.argv[1:]):
    text = file.read_text("utf-8")
    print(json.dumps(verify_export(text).data))
    if file.name.endswith(".gm.json"):
        import_fight(Fights.at(f"{file.parents[1].name}.db"), text)
"""


@pytest.mark.slow
def test_exports_outlive_new_wordings_a_renamed_event_and_a_new_field(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "web", "bot", "cli")
    changed = shutil.copytree(Path(overseer.__file__).parent, tmp_path / "overseer", ignore=ignored)
    for files, pattern, replacement in CHANGES:
        sources = [file for file in changed.glob(files) if re.search(pattern, file.read_text("utf-8"))]
        assert sources, pattern
        for file in sources:
            file.write_text(re.sub(pattern, replacement, file.read_text("utf-8")), "utf-8")

    done = subprocess.run(
        [sys.executable, "-c", VERIFY_AND_IMPORT, *EXPORTS],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    reports = list(map(json.loads, done.stdout.splitlines()))
    for file, report in zip(EXPORTS, reports, strict=True):
        assert report["rules_replayed"] == (not json.loads(file.read_bytes())["withheld"])
        assert not report["warnings"]
    reworded = " ".join(example for report in reports for example in report["reworded"])
    assert " falls." in reworded
    assert " plus " in reworded


def test_every_kind_of_line_that_was_stored_is_still_an_events():
    """If this fails after a class was renamed, give the class its old name as `__kind__`."""
    rulebooks = "\n".join(find_game(game)._text for game, *_ in CASTS)
    said = {(kind, False) for kind in re.findall(r"\bsay (\w+) ", rulebooks)}
    entries = (entry for file in EXPORTS for entry in json.loads(file.read_bytes())["entries"])
    stored = {(line["kind"], line.get("remark", False)) for entry in entries for line in entry.get("log", ())}
    assert stored <= said | {(event.__kind__, issubclass(event, Remark)) for event in every_event()}
