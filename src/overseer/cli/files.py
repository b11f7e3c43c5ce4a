"""Reading what the user points at."""

import os
import sys
from pathlib import Path

from overseer.engine.registry import find_game
from overseer.engine.sheet import reader
from overseer.engine.words import fold, listed, shortened
from overseer.referee.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.rulebooks import ready_characters


def read_text(file: str, limit: int) -> str:
    """A UTF-8 file of up to `limit` characters, or standard input for `-`."""
    name = "Standard input" if file == "-" else f"“{shortened(file, 200)}”"
    try:
        with open(sys.stdin.fileno() if file == "-" else file, encoding="utf-8-sig", closefd=file != "-") as stream:
            text = stream.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text. Save it as plain text in UTF-8, and try again.") from None
    if len(text) > limit:
        raise Refusal(f"{name} is past the limit of {limit:,} characters.")
    return text


def read_sheet(source: str, game: str) -> SheetText:
    """A file or, if there is none of that name, a ready character."""
    if source == "-" or os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return SheetText(read_text(source, reader.MAX_LENGTH), "" if source == "-" else Path(source).stem)
    ready = ready_characters(find_game(game))
    if fold(source) in ready:
        return ready[fold(source)]
    raise Refusal(
        f"There is no file or character called “{shortened(source, 200)}”. The ready characters are {listed(ready)}."
    )


def read_side(side: str, game: str) -> list[SheetText]:
    sources = [side] if os.path.exists(side) else [source.strip() for source in side.split(",")]  # noqa: PTH110
    return [read_sheet(source, game) for source in sources if source]


def write_text(file: str, text: str) -> None:
    try:
        with Path(file).open("x", encoding="utf-8") as stream:
            stream.write(f"{text}\n")
    except OSError as error:
        raise Refusal(f"“{shortened(file, 200)}” cannot be written: {error.strerror}.") from None
