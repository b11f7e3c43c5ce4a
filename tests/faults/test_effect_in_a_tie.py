import pytest

from tests.faults.sheets import STAT

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("passes_first", [0, 1], ids=["the winner of the tie", "the loser"])
async def test_an_effect_lasts_through_the_other_fighters_turn(table, game, passes_first):
    """Kowsauni's two have Speed 5, and CORPS's roll the same initiative. Isadoln has no ties."""
    await table.duel(game, dice="reported" if game == "corps" else "own")
    for _ in range(passes_first):
        await table.say(await table.next_action(), "pass")
    owner = await table.next_action()
    plain = table[owner][STAT[game]]
    await table.say("GM", f"effect {owner} {STAT[game]} +3 for 1 round")
    turns = []
    for _ in range(2):
        await table.say(table.asked["fighter"], "pass")
        turns.append((await table.next_action() == owner, table[owner][STAT[game]] - plain))
    assert turns == [(False, 3), (True, 0)]
