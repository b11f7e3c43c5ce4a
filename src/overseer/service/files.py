"""A user's file as text, however it reached us."""

from io import TextIOWrapper
from typing import BinaryIO

from overseer.refusal import Refusal

MAX_CATALOGUE = 1_000_000

_SAVE_AGAIN = "Open it, choose Save As, and pick plain text (.txt) with the encoding UTF-8."


def text_in(file: BinaryIO, name: str, limit: int) -> str:
    """Up to `limit` characters of UTF-8. The file is closed."""
    try:
        with TextIOWrapper(file, encoding="utf-8-sig") as stream:
            text = stream.read(limit + 1)
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text. {_SAVE_AGAIN}") from None
    if text.startswith("{\\rtf"):  # What TextEdit and WordPad save unless told otherwise.
        raise Refusal(f"{name} is rich text (RTF), not plain text. {_SAVE_AGAIN}")
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    if len(text) > limit:
        raise Refusal(f"{name} is past the limit of {limit:,} characters.")
    return text
