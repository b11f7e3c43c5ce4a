"""Keeping checked rulebooks between runs, so that a post loads neither the parser nor the checker.

Without it Overseer is only slower, so no fault here stops anything.
"""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from overseer.language.book import Book

_MOST_KEPT = 200


def recall(text: str) -> Book | None:
    try:
        checksum, _, kept = _file(text).read_bytes().partition(b"\n")
        return msgspec.json.decode(kept, type=Book) if checksum == _checksum(kept) else None
    except (OSError, msgspec.DecodeError):
        return None


def keep(text: str, book: Book) -> None:
    file, encoded = _file(text), msgspec.json.encode(book)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        file.write_bytes(_checksum(encoded) + b"\n" + encoded)
        for old in sorted(file.parent.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
            old.unlink()


def _file(text: str) -> Path:
    name = sha256(_language() + text.encode(errors="replace")).hexdigest()
    return user_cache_path("overseer", appauthor=False) / "rulebooks" / name


def _checksum(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()


@cache
def _language() -> bytes:
    """Changes with anything that could change how a rulebook is checked."""
    here = Path(__file__).parent
    files = [*here.glob("*.py"), *here.glob("syntax/*.*"), *here.glob("checking/**/*.py")]
    return sha256(b"".join(map(Path.read_bytes, sorted(files)))).digest()
