"""A program that reads a release's JSON still finds each key."""

import json

import pytest

from tests.release import answering, offering
from tests.release.recorded import missing

pytestmark = pytest.mark.stakes

RECORDED = json.loads(answering.RECORD.read_bytes())
OFFERED = json.loads(offering.RECORD.read_bytes())


def with_json(commands):
    for name, flags in commands.items():
        if "arguments" not in flags:
            yield from (f"{name} {inner}" for inner in with_json(flags))
        elif "--json" in flags:
            yield name


@pytest.mark.slow
def test_every_command_prints_the_keys_that_it_printed(tmp_path, one_process):
    assert not list(missing(RECORDED["commands"], answering.keys_printed(tmp_path)))


@pytest.mark.slow
def test_every_route_answers_with_the_keys_that_it_did(tmp_path):
    assert not list(missing(RECORDED["routes"], answering.keys_served(tmp_path)))


def test_no_released_command_or_route_is_left_out_of_the_record():
    commands = {" ".join(line.split()[:words]) for line in RECORDED["commands"] for words in (1, 2)}
    assert set(with_json(OFFERED["commands"])) <= commands
    routes = {(method.lower(), f"/api/v1{path}") for method, path, *_ in map(str.split, RECORDED["routes"])}
    assert routes == {(method, path) for path, methods in OFFERED["routes"].items() for method in methods}


def test_a_nested_key_is_missed_only_if_no_item_has_it():
    recorded = answering.keys_of({"waiting": [{"fighter": "Ash"}, {"stakes": {"hit": 0.5, "kill": 0}}]})
    today = answering.keys_of({"waiting": [{"stakes": {"hit": 1}}, {"stakes": None, "fighter": "Bo", "new": 1}]})
    assert list(missing(recorded, today)) == ["/waiting/[]/stakes/kill is gone"]
