"""The lab's processes end together, whichever is ended first."""

import os
import signal
import subprocess
import sys

import pytest

from overseer.lab.workers import Workers
from tests.processes import leaving_none_behind, workers_of
from tests.web.serving import WITH_PLUG_INS, until

pytestmark = pytest.mark.skipif(Workers().threads == 1, reason="One core gets no worker processes.")


@pytest.fixture
def odds(tmp_path):
    line = [sys.executable, "-m", "overseer", "--db", str(tmp_path / "o.db"), "odds", "--game", "skirmish"]
    line += ["--side", "rook", "--side", "wren", "--fights", "10000000"]
    env = {**os.environ, "PYTHONPATH": WITH_PLUG_INS}  # A plug-in is not compiled, so it is played in processes.
    with subprocess.Popen(line, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            until(lambda: len(workers_of(process)) > 1)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_workers_end_with_the_command(odds, ending):
    with leaving_none_behind(odds):
        odds.send_signal(ending)


@pytest.mark.slow
def test_the_command_says_so_if_a_worker_is_killed(odds):
    with leaving_none_behind(odds):
        workers_of(odds)[0].kill()
    said = odds.stderr.read()
    assert (odds.wait(), "ended from outside" in said, "Traceback" in said) == (1, True, False)
