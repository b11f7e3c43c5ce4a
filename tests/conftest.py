import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from overseer.cli import app_of
from overseer.engine import registry
from overseer.service.fights.playing import Fights
from overseer.store import Database
from tests import playing
from tests.sparing import _best_play_only_where_wanted, _stakes_only_where_wanted, one_process  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run only the tests that use a browser, in Firefox")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    in_a_browser = [item for item in items if "browser" in item.fixturenames]
    for item in [*in_a_browser, *(item for item in items if "postgres" in item.name)]:
        item.add_marker("slow")
    if config.getoption("--firefox"):
        items[:] = in_a_browser


@pytest.fixture(scope="session", autouse=True)
def _database_for_bouts(tmp_path_factory):
    playing.Bout.database = Database(str(tmp_path_factory.mktemp("bouts") / "overseer.db"), serving=True)


@pytest.fixture
def parlour(monkeypatch):
    """Installs the toy games Hands and Melee, here and for any command that the test runs."""
    monkeypatch.syspath_prepend(playing.PARLOUR)
    monkeypatch.setenv("PYTHONPATH", playing.PARLOUR, prepend=os.pathsep)
    registry._installed.cache_clear()
    yield
    registry._installed.cache_clear()


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    Database(str(file := tmp_path_factory.mktemp("empty") / "overseer.db"))
    return file


@pytest.fixture
def fresh_database(_empty_database, tmp_path):
    """The path of an empty database. A copy is far quicker than the migrations."""
    return str(shutil.copy(_empty_database, tmp_path))


@pytest.fixture
def fights(fresh_database):
    return Fights.at(fresh_database)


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


@pytest.fixture
def overseer_here(fresh_database, one_process, tmp_path, monkeypatch):  # noqa: F811
    """The same in this process, for a long run of commands."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin="", status=0):
        settings = {"OVERSEER_DB": fresh_database, "COLUMNS": "200"}
        done = CliRunner().invoke(app_of(), args, input=stdin, env=settings, catch_exceptions=False)
        assert done.exit_code == status, done.stderr
        return done

    return run
