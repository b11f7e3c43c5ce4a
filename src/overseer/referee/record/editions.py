"""How one edition of a fight's rulebook is known, and how it differs from the last."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

import msgspec

from overseer.engine import Catalogue
from overseer.engine.catalogue import beyond, without_written
from overseer.referee.record.log import Line
from overseer.referee.record.remarks import LineIn, LineOut
from overseer.text.phrasing import listed, shortened

MAX_EDITIONS = 20
MAX_CHANGED_LINES = 200


def fingerprint(source: str) -> str:
    """It is published in the thread, so that an export cannot pass off other rules as the fight's."""
    return sha256(source.encode()).hexdigest()[:20]


def changes(old: str, new: str) -> Iterator[LineOut | LineIn]:
    from difflib import SequenceMatcher  # Only a revision needs it.

    before, after = _lines(old), _lines(new)
    texts = [text for _, text in before], [text for _, text in after]
    for what, start, end, new_start, new_end in SequenceMatcher(None, *texts).get_opcodes():
        if what != "equal":
            yield from (LineOut(*line) for line in before[start:end])
            yield from (LineIn(*line) for line in after[new_start:new_end])


def amendments(old: Catalogue, new: Catalogue) -> list[str]:
    """A sentence for each entry that has changed, one for all that are new, and one for all that are gone."""
    old, new = (msgspec.json.decode(msgspec.json.encode(without_written(each)), type=Catalogue) for each in (old, new))
    told = [
        f"{entry['name']}: {_fields_changed(was, entry)}."
        for section, entries in new.sections.items()
        for key, entry in entries.items()
        if (was := old.sections.get(section, {}).get(key, entry)) != entry
    ]
    for label, only in {"New in the catalogue": beyond(new, old), "Gone from it": beyond(old, new)}.items():
        if names := [entry["name"] for entries in only.sections.values() for entry in entries.values()]:
            told.append(f"{label}: {shortened(listed(names), 1_000)}.")
    return told


def _fields_changed(was: dict[str, Any], now: dict[str, Any]) -> str:
    def shown(value: object) -> str:
        return shortened(msgspec.json.encode(value).decode())

    changed = (field for field in now if was.get(field) != now[field])
    return ", ".join(f"{field} from {shown(was.get(field))} to {shown(now[field])}" for field in changed)


def tells_the_changes(log: Sequence[Line], old: str, new: str) -> bool:
    """Whether the two are the same once the lines that the log quotes are taken out of each."""
    left = []
    for source, kind in ((old, LineOut), (new, LineIn)):
        quoted = {tuple(term.text for term in line.terms.values()) for line in log if line.tells(kind)}
        lines = {(str(number), text): text for number, text in _lines(source)}
        if not quoted <= lines.keys():
            return False
        left.append([text for line, text in lines.items() if line not in quoted])
    return left[0] == left[1]


def _lines(source: str) -> list[tuple[int, str]]:
    return [(number, line.rstrip()) for number, line in enumerate(source.split("\n"), 1) if line.strip()]
