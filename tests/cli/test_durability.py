import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fighters import ASH, BIRCH


@pytest.fixture
def bridge(overseer, tmp_path):
    (tmp_path / "ash.txt").write_text(ASH)
    (tmp_path / "birch.txt").write_text(BIRCH)
    overseer(
        "new", "bridge", "--game", "isadoln", "--side", "ash.txt", "--side", "birch.txt", "--ruling", "hit_points=999"
    )


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
@pytest.mark.slow
def test_a_kill_at_any_moment_loses_no_acknowledged_post_and_stores_none_by_half(overseer, bridge, tmp_path):
    environment = {**os.environ, "OVERSEER_DB": str(tmp_path / "overseer.db")}
    killer = subprocess.run(
        [sys.executable, Path(__file__).with_name("killer.py")], env=environment, capture_output=True, check=True
    )
    acknowledged = json.loads(killer.stdout)

    export = overseer("export", "bridge", "--for", "GM").stdout
    stored = [int(entry["key"]) for entry in json.loads(export)["entries"][1:]]
    assert 10 <= sum(acknowledged) < len(acknowledged)
    assert {number for number, told in enumerate(acknowledged) if told} <= set(stored)
    assert [each["hp"] for each in json.loads(overseer("show", "bridge", "--json").stdout)["fighters"]] == [
        999 - len(stored)
    ] * 2
    overseer("verify", "-", stdin=export)
