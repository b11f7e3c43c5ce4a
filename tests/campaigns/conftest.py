import pytest

from tests.campaigns.forum import Forum
from tests.fighters import ASH, BIRCH, brawler
from tests.web.conftest import empty_database, postgres

__all__ = ["empty_database", "postgres"]


@pytest.fixture
def found(fights):
    """Starts a campaign on an empty database."""
    return lambda *args, **options: Forum(fights.database, *args, **options)


@pytest.fixture
def marches(found):
    """Isadoln, with gold. Ann plays Ash, Bo plays Birch, and Rat is a monster."""
    forum = found("isadoln", currencies=["gold"])
    forum.add(f"{ASH}\nPlayer: Ann", f"{BIRCH}\nPlayer: Bo")
    return forum.add("Name: Rat\nSTR 1\nHP: 8", monster=True)


@pytest.fixture
def city(found):
    """Kowsauni. Vex has a Medkit and Heavy Blow, and is quicker than Ox."""
    forum = found("kowsauni")
    vex = brawler("Vex", speed=5, more="Equip: 2\nItems: Medkit\nPowers: Heavy Blow\nPlayer: Ann")
    return forum.add(vex, brawler("Ox", life=9, more="Player: Bo"))
