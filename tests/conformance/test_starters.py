import pytest

from overseer.shelf import game_named, starters
from overseer.testing import check_game
from tests.sparing import sampled

pytestmark = pytest.mark.stakes


@pytest.mark.parametrize("name", sampled(starters(), 5))
def test_a_starter_keeps_the_contract(name):
    check_game(game_named(name))
