"""This Overseer and the released one, each run in processes of its own."""

import compileall
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

RELEASE = "68fc53b"
HERE = Path(__file__).parent


class Run(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


@dataclass(frozen=True)
class Version:
    """Its database and its caches are in its `folder`."""

    folder: Path
    paths: list[Path]

    @property
    def database(self) -> Path:
        return self.folder / "overseer.db"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    @property
    def environment(self) -> dict[str, str]:
        caches = dict.fromkeys(("XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(self.cache))
        paths = os.pathsep.join(map(str, self.paths))
        return {**os.environ, **caches, "OVERSEER_DB": str(self.database), "PYTHONPATH": paths}

    def python(self, *words: str) -> Run:
        start, line = perf_counter(), [sys.executable, *words]
        with (
            (self.folder / "stderr").open("w") as said,
            subprocess.Popen(line, stdout=subprocess.PIPE, stderr=said, env=self.environment, text=True) as process,
        ):
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, Path(said.name).read_text()
        return Run(perf_counter() - start, usage.ru_maxrss / 1024, printed)

    def overseer(self, *words: str) -> Run:
        return self.python("-m", "overseer", *words)

    @contextmanager
    def stopwatch(self) -> Iterator[Callable[..., dict]]:
        """What puts a question to `stopwatch.py`."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, HERE / "stopwatch.py"], env=self.environment, **pipes) as process:

            def ask(**question: object) -> dict:
                print(json.dumps(question), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def current(folder: Path) -> Version:
    folder.mkdir()
    return _with_bytecode(Version(folder, [HERE.parent / "src"]))


def released(folder: Path) -> Version:
    """From git, with its example plug-in. It needs numba, which pip fetches into the folder if it is missing."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parent)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder)
    paths = [folder / "src", folder / "examples/skirmish", folder / "tests/plugin"]
    if not find_spec("numba"):
        paths.append(folder / "needs")
        install = ["install", "--quiet", "--target", paths[-1], "--constraint", folder / "constraints.txt", "numba"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True, stdout=sys.stderr)
    return _with_bytecode(Version(folder, paths))


def _with_bytecode(version: Version) -> Version:
    """An installed package has its bytecode, as the libraries do. A checkout may not."""
    compileall.compile_dir(version.paths[0], quiet=1)
    return version
