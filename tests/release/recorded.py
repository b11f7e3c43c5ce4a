import json

import msgspec


def missing(recorded, today, where=""):
    """What was recorded at a release and no longer holds. Today may have further keys."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        for key, value in recorded.items():
            yield from missing(value, today[key], f"{where}/{key}") if key in today else [f"{where}/{key} is gone"]
    elif isinstance(recorded, list) and isinstance(today, list) and len(recorded) == len(today):
        for place, pair in enumerate(zip(recorded, today, strict=True)):
            yield from missing(*pair, f"{where}/{place}")
    elif recorded != today:
        yield f"{where} was {recorded!r}, and is {today!r}"


def lasting(shown):
    """As plain JSON, without the explanations of moves, which any release may reword."""
    return json.loads(
        msgspec.json.encode(shown), object_hook=lambda its: {key: its[key] for key in its if key != "moves"}
    )
