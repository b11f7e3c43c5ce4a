"""What keeps `make test` quick: costly work is spared unless a test is marked as wanting it."""

import pytest

from overseer.lab.search import finding
from overseer.lab.search.replies import Effort
from overseer.lab.workers import Workers
from overseer.referee.show.stakes import Weighing

_HASTY = Effort(work=8_000, races=2, restarts=0, turns=2, spells=1)


def sampled(cases, one_in):
    """Cases for `parametrize`, of which all but one in so many are slow."""
    return [pytest.param(case, marks=[pytest.mark.slow] if at % one_in else []) for at, case in enumerate(cases)]


@pytest.fixture
def one_process(monkeypatch):
    """The lab starts no others, which would each import everything afresh."""
    monkeypatch.setattr(Workers, "_processes", None)


@pytest.fixture(autouse=True)
def _stakes_only_where_wanted(request, monkeypatch):
    """Options are always weighed where someone is hidden, since a leak could lie in their stakes."""
    if not request.node.get_closest_marker("stakes"):
        weighed = Weighing.weighed
        monkeypatch.setattr(Weighing, "weighed", lambda self, question: weighed(self, question) if self.hidden else {})


@pytest.fixture(autouse=True)
def _best_play_only_where_wanted(request, monkeypatch):
    if not request.node.get_closest_marker("best_play"):
        monkeypatch.setattr(finding, "EFFORTS", dict.fromkeys(finding.EFFORTS, _HASTY))
