"""Moving gear between a character's pack and their person."""

import re

from overseer.engine import Refusal, Sheet
from overseer.engine.sheet import read_sheet
from overseer.games.isadoln.gear import name_of
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

_KINDS = {
    "weapon": re.compile(r"\b(?:weapon|melee|ranged|str|dex)\b"),
    "armor": re.compile(r"\barmou?r\b"),
}
_KIND_FIRST = regex(r"(weapon|armou?r)s? ?(?::|$)", re.IGNORECASE)


def acquire(sheet: Sheet, typed: str) -> str:
    kind, piece = _kind_and_rest(typed)
    if read_sheet(sheet.form, f"Packed: {piece}").lists.get("packed") != [piece]:
        raise Refusal(f"“{shortened(typed)}” is not one piece of gear. Write it as in “weapon: Sword 4”.")
    _stow(sheet, piece, kind)
    return piece


def pack(sheet: Sheet, typed: str) -> str:
    kind, name = _kind_and_rest(typed)
    equipped = {piece: key for key in ([kind] if kind else _KINDS) for piece in sheet.lists.get(key, ())}
    piece = _named(list(equipped), name, f"{sheet.name} has nothing equipped")
    sheet.lists[equipped[piece]].remove(piece)
    _stow(sheet, piece, equipped[piece])
    return piece


def take_up(sheet: Sheet, typed: str) -> str:
    kind, name = _kind_and_rest(typed)
    packed = sheet.lists.get("packed", [])
    candidates = packed if name else [piece for piece in packed if _kind_of(piece) == kind]
    piece = _named(candidates, name, f"{sheet.name} has nothing packed")
    kind = kind or _kind_of(piece)
    if not kind:
        raise Refusal(f"“{piece}” could be a weapon or armor. Say “weapon: {name}” or “armor: {name}”.")
    packed.remove(piece)
    piece = re.sub(r" \((?:weapon|armor)\)$", "", piece)
    sheet.lists.setdefault(kind, []).append(piece)
    return piece


def part_with(sheet: Sheet, typed: str) -> str | None:
    """Of two alike, the packed one goes."""
    _, name = _kind_and_rest(typed)
    places = {piece: key for key in (*_KINDS, "packed") for piece in sheet.lists.get(key, ())}
    if not (name and _fitting(list(places), name)):
        return None
    piece = _named(list(places), name, "")
    sheet.lists[places[piece]].remove(piece)
    return piece if places[piece] == "packed" else _marked(piece, places[piece])


def _stow(sheet: Sheet, piece: str, kind: str) -> None:
    sheet.lists.setdefault("packed", []).append(_marked(piece, kind))


def _marked(piece: str, kind: str) -> str:
    """A packed piece is marked with its kind, so that it can be taken up again by name alone."""
    return piece if kind in ("", _kind_of(piece)) else f"{piece} ({kind})"


def _kind_and_rest(typed: str) -> tuple[str, str]:
    words = " ".join(typed.split())
    said = _KIND_FIRST.match(words)
    return (_kind_of(said[1]), words[said.end() :].strip()) if said else ("", words)


def _kind_of(piece: str) -> str:
    """The kind that a piece's own words give, or nothing if they give neither or both."""
    kinds = [kind for kind, words in _KINDS.items() if words.search(fold(piece))]
    return kinds[0] if len(kinds) == 1 else ""


def _fitting(pieces: list[str], typed: str) -> list[str]:
    """Those of exactly that name, or else those that have a word beginning so."""
    wanted = fold(typed)
    exact = [piece for piece in pieces if wanted and wanted in (fold(piece), name_of(piece))]
    return list(dict.fromkeys(exact or (piece for piece in pieces if f" {wanted}" in f" {fold(piece)}")))


def _named(pieces: list[str], typed: str, lacking: str) -> str:
    found = _fitting(pieces, typed)
    if len(found) > 1:
        raise Refusal(f"That could be {shortened(listed(found, 'or'), 300)}. Say which.")
    if not found:
        raise Refusal(f"{lacking} called “{shortened(typed)}”. There is {shortened(listed(pieces), 300)}.")
    return found[0]
