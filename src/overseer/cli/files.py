"""Reading what the user points at."""

import os
from pathlib import Path

from overseer.engine.registry import find_game
from overseer.engine.sheet import reader
from overseer.engine.words import listed, shortened
from overseer.referee.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.characters import Characters
from overseer.service.rulebooks import ready_characters

MAX_CATALOGUE = 1_000_000

_SAVE_AGAIN = "Open it, choose Save As, and pick plain text (.txt) with the encoding UTF-8."


def read_text(file: str, limit: int) -> str:
    """A UTF-8 file of up to `limit` characters, or standard input for `-`."""
    name = "Standard input" if file == "-" else f"“{shortened(file, 200)}”"
    try:
        with open(0 if file == "-" else _path(file), encoding="utf-8-sig", closefd=file != "-") as stream:
            text = stream.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text. {_SAVE_AGAIN}") from None
    if text.startswith("{\\rtf"):  # What TextEdit and WordPad save unless told otherwise.
        raise Refusal(f"{name} is rich text (RTF), not plain text. {_SAVE_AGAIN}")
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    if len(text) > limit:
        raise Refusal(f"{name} is past the limit of {limit:,} characters.")
    return text


def read_catalogues(files: list[str] | None) -> list[tuple[str, str]]:
    return [(file, read_text(file, MAX_CATALOGUE)) for file in files or ()]


def read_sheet(source: str, game: str, db: str | None) -> SheetText:
    """A file or, if there is none of that name, a stored or ready character."""
    if source == "-" or _is_file(source):
        return SheetText(read_text(source, reader.MAX_LENGTH), "" if source == "-" else Path(source).stem)
    if sheet := Characters.at(db).sheet_of(source, game):
        return sheet
    ready = listed(ready_characters(find_game(game)))
    raise Refusal(f"There is no file or character called “{shortened(source, 200)}”. The ready characters are {ready}.")


def read_side(side: str, game: str, db: str | None) -> list[SheetText]:
    sources = [side] if _is_file(side) else [source.strip() for source in side.split(",")]
    return [read_sheet(source, game, db) for source in sources if source]


def _is_file(source: str) -> bool:
    # Path's own test raises on a name that is too long; `isfile` would rule out a pipe.
    return os.path.exists(_path(source)) and not os.path.isdir(_path(source))  # noqa: PTH110, PTH112


def _path(file: str) -> str:
    """No shell expands a `~` that follows a comma, and cmd expands none."""
    return os.path.expanduser(file)  # noqa: PTH111 (Path's own raises on an unknown user)


def write_text(file: str, text: str) -> None:
    try:
        with Path(_path(file)).open("x", encoding="utf-8") as stream:
            stream.write(f"{text}\n")
    except OSError as error:
        raise Refusal(f"“{shortened(file, 200)}” cannot be written: {error.strerror}.") from None
