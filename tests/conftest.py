import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from overseer.engine import registry
from overseer.service.fights.playing import Fights
from overseer.store import Database
from tests import playing

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run only the tests that use a browser, in Firefox")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--firefox"):
        items[:] = [item for item in items if "browser" in item.fixturenames]


@pytest.fixture(scope="session", autouse=True)
def _database_for_bouts(tmp_path_factory):
    playing.Bout.database = Database(str(tmp_path_factory.mktemp("bouts") / "overseer.db"))


@pytest.fixture
def parlour(monkeypatch):
    """Installs the toy games Hands and Melee, here and for any command that the test runs."""
    monkeypatch.syspath_prepend(playing.PARLOUR)
    monkeypatch.setenv("PYTHONPATH", playing.PARLOUR, prepend=os.pathsep)
    registry._installed.cache_clear()
    yield
    registry._installed.cache_clear()


@pytest.fixture
def fights(tmp_path):
    """The service, on an empty database."""
    return Fights.at(str(tmp_path / "overseer.db"))


@pytest.fixture
def overseer(tmp_path):
    """Runs the real command, in a folder and on a database of its own."""

    def run(*args, stdin="", status=0):
        done = subprocess.run(
            [sys.executable, "-m", "overseer", *args],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "OVERSEER_DB": str(tmp_path / "overseer.db"), "COLUMNS": "200"},
            check=False,
        )
        assert "Traceback" not in done.stderr
        assert status is None or done.returncode == status, done.stderr
        return done

    return run
