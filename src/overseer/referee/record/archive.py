"""The export: a whole fight as one versioned JSON file. docs/format.md describes it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import asdict, replace

from overseer.referee.record.board import Board
from overseer.referee.record.differences import Difference, applied, difference, plain
from overseer.referee.record.entries import BareEntry, LogEntry, Setup, State
from overseer.refusal import Refusal
from overseer.text.words import printable

VERSION = 2  # Whatever is sound in format 1 is sound in it, so one reader serves both.
OF_A_CAMPAIGN = "overseer-campaign"
MAX_LENGTH = 200_000_000
MAX_UNFOLDED = 1_000_000_000
"""Of a backup's states, each made whole. An import holds them all at once."""

LARGEST_REPEATED_BOARD = 3_500
"""Programs read an entry's `board`, so a backup leaves it out only where repeating it would be costly."""


class _Header(Struct, frozen=True):
    format: Literal["overseer-fight"]
    version: int


class _Heading(_Header, frozen=True, omit_defaults=True):
    """`withheld` names the hidden fighters. `thread` is what is remembered of a forum's thread."""

    name: str
    audience: str
    setup: Setup
    withheld: list[str]
    thread: dict[str, Any] = {}

    def heading(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _Heading.__struct_fields__}


class Archive(_Heading, frozen=True, kw_only=True):
    """Only the game master's backup has the secret, `states` and `thread`."""

    entries: list[LogEntry]
    states: tuple[State, ...] = ()


class _FiledEntry(BareEntry, frozen=True, kw_only=True):
    board: Board | None = None


class _File(_Heading, frozen=True, kw_only=True):
    """An entry with no board has the next one's. A state is whole, or is its difference from the next."""

    entries: list[_FiledEntry]
    states: tuple[Raw, ...] = ()


def write_archive(archive: Archive) -> str:
    """A backup is compact, and is refused if it could not be read back."""
    if not archive.states:
        return msgspec.json.format(encode(archive), indent=1).decode()
    entries, states = _without_repeated_boards(archive.entries), _folded(archive.states)
    written = encode(_File(**archive.heading(), entries=entries, states=states))
    if len(written) >= MAX_LENGTH or sum(len(encode(state)) for state in archive.states) > MAX_UNFOLDED:
        raise Refusal("That fight is past the limit of what can be imported. Back up the whole database instead.")
    return written.decode()


def read_archive(text: str, *, with_states: bool = False) -> Archive:
    """An export, which may have been pasted under a title or into a code block. Only an import needs its states."""
    text = text[max(text.find("{"), 0) : text.rfind("}") + 1 or None]
    if not text.isascii():
        # Escapes are kept apart, lest the n of a line end take an accent that starts the next line.
        text = "".join(map(printable, re.split(r"(\\u....|\\.)", text)))
    if re.match(rf'\{{\s*"format":\s*"{OF_A_CAMPAIGN}"', text):
        raise Refusal("That is the export of a whole campaign, and not of one fight. Import it as a campaign.")
    with refusing_damage():
        version = decode(text, type=_Header).version
        if not 1 <= version <= VERSION:
            raise Refusal(
                f"That export is in format {version}, and this Overseer reads up to {VERSION}. Upgrade Overseer."
            )
        file = decode(text, type=_File)
        if not file.entries:
            raise Refusal("That export has no entries. Export the fight again.")
        states = tuple(_unfolded(file.states))[::-1] if with_states else ()
        return Archive(**file.heading(), entries=_with_boards(file), states=states)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That file is not an Overseer export, or is damaged: {error}.") from None


def _without_repeated_boards(entries: Sequence[LogEntry]) -> list[_FiledEntry]:
    filed = [_FiledEntry(**asdict(entry)) for entry in entries]
    for at, (board, following) in enumerate(pairwise(encode(entry.board) for entry in entries)):
        if board == following and len(board) > LARGEST_REPEATED_BOARD:
            filed[at] = replace(filed[at], board=None)
    return filed


def _with_boards(file: _File) -> list[LogEntry]:
    entries, following = [], None
    for entry in reversed(file.entries):
        board = entry.board or following
        if board is None:
            raise msgspec.DecodeError(f"entry {entry.number} has no board")
        entries.append(entry.with_board(board))
        following = board if file.states else None
    return entries[::-1]


def _folded(states: Sequence[State]) -> tuple[Raw, ...]:
    differences = (difference(following, state) for state, following in pairwise(map(plain, states)))
    return *(Raw(encode(steps)) for steps in differences), Raw(encode(states[-1]))


def _unfolded(states: Sequence[Raw]) -> Iterator[State]:
    """From the last to the first."""
    value, length = None, 0
    for state in reversed(states):
        filed = decode(state, type=dict[str, Any] | Difference)
        value = filed if isinstance(filed, dict) else applied(value, filed)
        whole = encode(value)
        length += len(whole)
        if length > MAX_UNFOLDED:
            raise Refusal(f"That export's states are past the limit of {MAX_UNFOLDED:,} characters, once made whole.")
        yield decode(whole, type=State)
