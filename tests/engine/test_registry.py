from importlib.metadata import EntryPoint

import pytest

from overseer.engine import Refusal, registry


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no_such_module:GAME", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("skirmish:POINTS", "must be a Game"),
        ("skirmish:GAME", "whose id is “melee”"),
    ],
)
def test_a_broken_plug_in_is_refused_by_name_and_leaves_the_others_playable(target, cause, monkeypatch):
    others = registry.game_ids()
    monkeypatch.setitem(registry._installed(), "melee", EntryPoint("melee", target, "overseer.games"))
    with pytest.raises(Refusal, match=f"The plug-in for “melee” is broken.*{cause}"):
        registry.find_game("melee")
    assert registry.game_ids() == others
