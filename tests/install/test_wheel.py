"""The wheel, built as pip builds it from the sdist. `check.py` is the full check, which installs it."""

import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.install.check import ROOT, as_new_user, check_demo, check_serve, run


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = (sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target")
    run(*build, "sdist", cwd=ROOT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        sdist.extractall(folder / "sdist", filter="data")
    run(*build, "wheel", cwd=next((folder / "sdist").iterdir()))
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "unpacked")
    return folder / "unpacked"


def files(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc"}


def test_the_wheel_holds_the_whole_package_and_every_licence(unpacked):
    assert files(unpacked / "overseer") == files(ROOT / "src/overseer")
    licences = {file.read_text("utf-8").splitlines()[0] for file in unpacked.glob("*.dist-info/licenses/**/LICENSE")}
    assert licences == {"MIT License", "Zero-Clause BSD", "@codemirror/autocomplete"}


@pytest.mark.slow
def test_the_unpacked_wheel_plays_and_serves(unpacked, tmp_path):
    user = as_new_user(tmp_path)
    user["env"]["PYTHONPATH"] = str(unpacked)
    imported = run(sys.executable, "-c", "import overseer; print(overseer.__file__)", **user)
    assert Path(imported.strip()).is_relative_to(unpacked)
    check_demo([sys.executable, "-m", "overseer"], user)
    check_serve([sys.executable, "-m", "overseer"], user)
