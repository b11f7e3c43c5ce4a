"""A program written against a release keeps working."""

import json

from tests.release.offering import RECORD, offered
from tests.release.recorded import missing


def test_every_released_name_argument_flag_and_route_is_still_offered(tmp_path):
    assert not list(missing(json.loads(RECORD.read_bytes()), offered(str(tmp_path / "overseer.db"))))


def test_a_loss_or_a_change_is_noticed_and_an_addition_is_not():
    recorded = {"post": {"--as": True, "text": 1}, "win": [0.5, 0.5]}
    today = {"post": {"--for": True, "text": 2}, "win": [0.5, 0.5], "new": {}}
    assert list(missing(recorded, today)) == ["/post/--as is gone", "/post/text was 1, and is 2"]
