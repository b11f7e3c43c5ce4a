import pytest

from tests.referee.scoring import BATCHES, scores

pytestmark = pytest.mark.slow


def share(counts, kind, *verdicts):
    return sum(counts[kind, each] for each in verdicts) / sum(n for (each, _), n in counts.items() if each == kind)


def count(counts, verdict):
    return sum(n for (_, each), n in counts.items() if each == verdict)


@pytest.mark.parametrize("batch", [each for each in BATCHES if each.stem != "traps"], ids=lambda batch: batch.stem)
def test_most_posts_are_played_and_none_wrongly(batch):
    counts = scores(batch)
    assert count(counts, "wrong") == 0
    assert share(counts, "marked", "right") >= 0.85
    assert share(counts, "roll", "right") >= 0.95
    assert share(counts, "prose", "right", "suggested") >= 0.8
    assert count(counts, "bad hint") <= 0.1 * counts.total()


def test_few_of_the_posts_that_were_written_to_mislead_are_played_wrongly():
    (traps,) = (each for each in BATCHES if each.stem == "traps")
    assert count(scores(traps), "wrong") <= 2
