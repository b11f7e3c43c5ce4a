"""Knowing Overseer's own words when they come back on a page."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from overseer.markup import Document, Format, write
from overseer.referee.reading.pages.found import RULE, gist, own_part
from overseer.referee.record.entries import Row, Setup
from overseer.referee.record.log import Remark
from overseer.referee.show import replies
from overseer.referee.show.view import View

_PART = re.compile(r"part\d+of\d+")
# What a forum puts above a block of code, and the remarks below, which are in no entry.
_UNLOGGED = re.compile(rf"{_PART.pattern}|code(?:select(?:all)?)?|notplayedfrom.+|editedtoolateby.+")
# Explanations are worded anew from one release to the next, so a reply is known by its other lines.
_EXPLAINS = re.compile(r"\s*[•◦]|(?:Key|Rules|Rulings):")
_SHEET = re.compile(r"(?:round\d+|finalscore)\n(?:code.*\n)?fighterside")


class NotPlayed(Remark):
    wording = "Not played, from {author}: {reason}"
    author: str
    reason: str


class EditedLate(Remark):
    wording = "Edited too late, by {author}: a post that was already played. It stands as it was."
    author: str


class Parted(NamedTuple):
    """A post without any reply that is in it.

    rest: its other lines.
    beside: those of them that no rule sets apart from a reply.
    size: how many lines the replies have.
    answers: the latest entry that they answer, if that can be told.
    """

    rest: str
    beside: frozenset[str] = frozenset()
    size: int = 0
    answers: int | None = None


class OwnReplies:
    def __init__(self, name: str, setup: Setup, rows: Sequence[Row]) -> None:
        views = [View(setup.game_at(row.entry), row.state) for row in rows]
        pairs = list(zip(views, rows, strict=True))
        wholes = [_lines(replies.reply(name, setup, view, row.entry)) for view, row in pairs]
        sheets = [_gists(_lines(replies.score_sheet(name, setup, view, row.entry))) for view, row in pairs]
        self.whole = [_gists(line for line in lines if not _EXPLAINS.match(line)) for lines in wholes]
        self.name = gist(name)
        self.opening = self.whole[0] - sheets[0]
        self.lines = set[str]().union(*map(_gists, wholes), *sheets)
        self.options = _gists(option for row in rows for asked in row.entry.board.waiting for option in asked.options)

    def parted(self, body: str) -> Parted:
        """MyBB joins an author's posts with a rule, so each side of one is judged by itself."""
        rest: list[str] = []
        beside: set[str] = set()
        ours: list[str] = []
        for section in body.split(RULE):
            lines = [line for line in own_part(section).split("\n") if gist(line)]
            if self._has_reply(list(map(gist, lines))):
                others = [line for line in lines if not (self._is_ours(gist(line)) or self._offers(line))]
                ours += filter(self._is_ours, map(gist, lines))
                beside.update(others)
                rest += others
            else:
                rest.append(section.strip())
        return (
            Parted("\n".join(rest).strip(), frozenset(beside), len(ours), self._answered(ours))
            if ours
            else Parted(body)
        )

    def of_another_fight(self, bodies: Sequence[str]) -> bool:
        """Whether these posts have score sheets, and nothing of this fight's."""
        lines = [line for body in bodies for line in map(gist, own_part(body).split("\n")) if line]
        headings = [line for at, line in enumerate(lines) if _SHEET.search("\n".join(lines[at : at + 3]))]
        answered = any(self.parted(body).answers is not None for body in bodies)
        return bool(headings) and not answered and not any(line.startswith(self.name) for line in headings)

    def _is_ours(self, line: str) -> bool:
        return line in self.lines or bool(_UNLOGGED.fullmatch(line))

    def _offers(self, line: str) -> bool:
        """Whether it lists one of the fight's options, whatever it says of it."""
        return line.lstrip().startswith("•") and gist(line.partition("—")[0]) in self.options

    def _has_reply(self, lines: list[str]) -> bool:
        """A player may well repeat a line of a reply, but not its score sheet, or three of its lines."""
        known = sum(line in self.lines for line in lines)
        in_parts = known and any(map(_PART.fullmatch, lines))
        return known >= 3 or bool(in_parts or _SHEET.search("\n".join(line[-200:] for line in lines)))

    def _answered(self, lines: list[str]) -> int | None:
        """A score sheet by itself answers nothing: the thread's first post may have the latest."""
        sheet, said = _SHEET.search("\n".join(lines)), set(lines)
        if self.opening <= said:
            return 0
        if sheet and "\n" not in sheet.string[: sheet.start()]:
            return None
        # A forum may have put a smiley into a line or two.
        shares = [(len(said & whole) / len(whole), number) for number, whole in enumerate(self.whole) if number]
        share, number = max(shares, default=(0, None))
        return number if share > 0.5 else None


def _lines(document: Document) -> list[str]:
    return "\n".join(write(document, Format.TEXT)).split("\n")


def _gists(lines: Iterable[str]) -> set[str]:
    return set(map(gist, lines)) - {""}
