"""Reading and writing the files that the user points at."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from overseer.engine.sheet import reader
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.characters.casting import Casting
from overseer.service.files import MAX_CATALOGUE, text_in
from overseer.service.rulebooks import RulebookText, Rules
from overseer.shelf import SUFFIX, is_a_name
from overseer.text.phrasing import shortened


def read_text(file: str, limit: int) -> str:
    """A file, or standard input for `-`."""
    name = "Standard input" if file == "-" else f"“{shortened(file, 200)}”"
    try:
        with open(0 if file == "-" else expanded(file), "rb", closefd=file != "-") as stream:
            return text_in(stream, name, limit)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from None


def read_catalogues(files: list[str] | None) -> list[tuple[str, str]]:
    return [(file, read_text(file, MAX_CATALOGUE)) for file in files or ()]


def read_game(game: str) -> str | RulebookText:
    """A game's name stands for that game, whatever files there are. Anything else may be a rulebook's file."""
    if game == "-" or game.lower().endswith(SUFFIX) or (is_file(game) and not is_a_name(game)):
        return read_rulebook(game)
    return game


def read_rulebook(file: str) -> RulebookText:
    from overseer.language import MAX_LENGTH

    return RulebookText(read_text(file, MAX_LENGTH), "" if file == "-" else shortened(file, 200))


def read_house_rules(files: list[str] | None) -> list[tuple[str, str]]:
    return [(each.file or "standard input", each.text) for each in map(read_rulebook, files or ())]


def read_sheet(source: str, rules: Rules, db: str | None) -> SheetText:
    """A file or, if there is none of that name, a stored or ready character."""
    return casting(rules, db).one(source)


def read_side(side: str, rules: Rules, db: str | None) -> list[SheetText]:
    return casting(rules, db).side(side)


def casting(rules: Rules, db: str | None) -> Casting:
    from overseer.service.characters.keeping import Characters  # A post has no need of it.

    return Casting(rules, lambda: Characters.at(db), sheet_in_file)


def sheet_in_file(source: str) -> SheetText | None:
    if source == "-" or is_file(source):
        return SheetText(read_text(source, reader.MAX_LENGTH), "" if source == "-" else Path(source).stem)
    return None


def is_file(source: str) -> bool:
    # Path's own test raises on a name that is too long; `isfile` would rule out a pipe.
    return os.path.exists(expanded(source)) and not os.path.isdir(expanded(source))  # noqa: PTH110, PTH112


def expanded(file: str) -> str:
    """No shell expands a `~` that follows a comma, and cmd expands none."""
    return os.path.expanduser(file)  # noqa: PTH111 (Path's own raises on an unknown user)


def write_file(file: str, content: bytes, *, replacing: bool = False) -> None:
    """Whole or not at all."""
    target = Path(expanded(file))
    try:
        if replacing and target.exists() and not target.is_file():  # A pipe or a device must stay what it is.
            target.write_bytes(content)
        else:
            _write_whole(Path(os.path.realpath(target)), content, replacing=replacing)
    except OSError as error:
        raise Refusal(f"“{shortened(file, 200)}” cannot be written: {error.strerror}.") from None


def _write_whole(target: Path, content: bytes, *, replacing: bool) -> None:
    """It is written under another name, and takes its own once it is safely on the disk."""
    draft = target.parent / f".overseer-{secrets.token_hex(8)}"
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if not replacing:
            target.touch(exist_ok=False)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
