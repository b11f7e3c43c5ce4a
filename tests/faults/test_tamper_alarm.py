import json

import pytest

pytestmark = pytest.mark.anyio


async def test_a_mended_typo_verifies_and_a_changed_die_is_named(table, game, command_line):
    await table.duel(game)
    await table.turn_of("Ash")
    await table.say("Ash", "attack Birch", story="Ash lunjes.")
    await table.next_action()
    export = await table.export()
    assert "lunjes" in export
    assert "is verified" in command_line.run("verify", command_line.file(export.replace("lunjes", "lunges")))

    record = json.loads(export)
    *_, (entry, roll) = (
        (each, made) for each in record["entries"] for made in each.get("inputs", []) if "faces" in made
    )
    roll["faces"][0] = 2 if roll["faces"][0] == 1 else 1
    assert command_line.run("verify", command_line.file(json.dumps(record))).startswith(
        f"Entry {entry['number']} fails"
    )
