"""The anchor that a player kept, copied from a post with whatever stood around it."""

import re
from collections.abc import Iterator
from itertools import accumulate

from overseer.referee.record.archive import Archive
from overseer.referee.record.inputs import rolls_and_stand_ins
from overseer.refusal import Refusal
from overseer.text.words import fold, printable

LENGTH = 64


def check_anchor(archive: Archive, kept: str) -> None:
    hashes = set(_hashes(kept))
    if hashes.intersection(archive.entries[0].anchors[:1]):
        return
    if not hashes:
        raise Refusal(
            f"That is not an anchor, so nothing was checked. An anchor is {LENGTH} characters, "
            "each a digit or a letter from a to f. Copy the whole of it from the opening post."
        )
    for entry in archive.entries:
        links = [made.link for made in rolls_and_stand_ins(entry.inputs)]
        if hashes.intersection([*links, *entry.anchors]):
            raise Refusal(
                f"That is a link or a later anchor, from entry {entry.number}, so nothing was checked. "
                "Give the anchor from the opening post."
            )
    raise Refusal("Entry 0 fails: its anchor is not the one that was kept, so these are not the same dice.")


def _hashes(kept: str) -> Iterator[str]:
    """Each run of whole words that spells a hash, since a line may have been broken anywhere in one."""
    untagged = re.sub(r"\[/?[a-z]+\]", " ", fold(printable(kept)))
    words = re.findall("[0-9a-z]+", untagged)
    for first in range(len(words)):
        for run in accumulate(words[first : first + LENGTH]):
            if len(run) >= LENGTH:
                yield from re.findall(f"^[0-9a-f]{{{LENGTH}}}$", run)
                break
