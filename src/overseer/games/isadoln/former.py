"""An Isadoln fight as format 1 stored it."""

from overseer.language.own_sheets import Former, Stored


def _fighter(old: Stored) -> Stored:
    return old | {
        "challenged": old["asked_to_avoid"],
        "moves_owed": len(old["moves_owed"]),
        "owed_for": next(iter(old["moves_owed"]), "none"),
        "turns_ahead": old["turns_taken_early"],
    }


def _fight(old: Stored, new: Stored) -> Stored:
    pursuer, runner = old["caught"] or ("", "")
    fighters = [each | {"caught": runner if each["name"] == pursuer else ""} for each in new["fighters"]]
    return new | {"early": pursuer, "fighters": fighters}


FORMER = Former(_fighter, _fight)
