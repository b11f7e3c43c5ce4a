"""Tidy lines: a speaker's name, a colon, and orders in the game's own words."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from overseer.engine import Fighter, Status
from overseer.engine.game import AnyGame
from overseer.engine.orders import Order
from overseer.referee.reading.cursor import Names
from overseer.referee.reading.edits import EditGrammar
from overseer.referee.reading.items import ClearOrders, Concede, Item
from overseer.referee.reading.lines import Line
from overseer.referee.reading.phrases import Grammar
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.unmarking import unadorned
from overseer.text.words import FOR_THE_GM, FOR_THE_POSTER, fold, one_slip

MAX_LINE_OF_ORDERS = 2_000

PREFIX = regex(r"([^:]{1,70}?) ?:(?!//|[)(]|-\)) ?(.*)")
_BECAUSE = regex(r"\bbecause\b", re.IGNORECASE)
_ROUND_AN_ASIDE = regex(r"(?i)^\W*(?:ooc\b\W*)?|[\])]+$")


class TidyReader:
    def __init__(
        self, game: AnyGame, fighters: Sequence[Fighter], hidden: Collection[str] = (), answers: Sequence[str] = ()
    ) -> None:
        self.fighters = {fighter.name: fighter for fighter in fighters}
        self.names = Names(self.fighters, [f.name for f in fighters if f.status is Status.REMOVED])
        self.grammar = Grammar(game, self.names, hidden)
        given = [each.name for fighter in fighters for each in fighter.lingering if each.name]
        self.edits = EditGrammar(game, self.names, answers, [*given, *(fighters[0]._statuses() if fighters else ())])

    def speaker(self, typed: str) -> str | None:
        """The fighter that a line's prefix names, or GM. A remark in brackets after the name is passed over."""
        folded = fold(typed)
        bare = re.sub(r" ?[(\[].*[)\]]$", "", folded)
        if folded not in self.names.spellings and bare in FOR_THE_GM:
            return GM
        return self.names.starting(folded) or (self.names.starting(bare) if bare else None)

    def known_speaker(self, typed: str) -> str:
        if not typed.strip() or (speaker := self.speaker(typed)) is None:
            raise Refusal(f"“{shortened(typed)}” is not in this fight. Name {listed([*self.names.names, GM], 'or')}.")
        return speaker

    def could_be_bare_orders(self, line: Line, speaker: str) -> bool:
        words = line.words
        if len(words) > MAX_LINE_OF_ORDERS or line.asides.marked:
            return False
        prefix, rest = self.parted(words)
        is_a_footer = rest[:1].isdecimal() and self.grammar.game.form.find(prefix)
        if is_a_footer or self.could_be_speaker(prefix):
            return False
        return self.edits.is_order(words) if speaker == GM else self.grammar.opens_with_verb(words)

    def orders_in(self, line: Line, posted_as: str) -> tuple[str, str]:
        """The speaker whom a line's prefix names, and what follows it if that has a word of an order."""
        prefix, rest = self.parted(line.words)
        if len(line.words) > MAX_LINE_OF_ORDERS:
            if self.could_be_speaker(prefix) and self.grammar.has_verb(rest):
                raise Refusal(
                    f"{prefix}'s line is past the limit of {MAX_LINE_OF_ORDERS:,} characters. Move the story."
                )
            return "", ""
        speaker = self._speaker_of_orders(prefix, rest, posted_as) if prefix else None
        if speaker and posted_as and speaker != posted_as:
            raise Refusal(f"This post is made as {posted_as}, so it cannot give orders for {speaker}.")
        if speaker:
            return speaker, rest
        named = posted_as if fold(prefix) in FOR_THE_POSTER else self.names.spellings.get(fold(prefix), "")
        return named if posted_as in ("", named) and named != GM else "", ""

    def items(self, speaker: str, words: str, line: Line | None = None) -> list[Item]:
        if speaker != GM:
            return self.grammar.read(words, self.fighters[speaker])
        orders, *reason = _BECAUSE.split(words, maxsplit=1)
        if line and reason:
            # A reason keeps its speech and asides, and its marks too unless some were opened before it.
            typed, plain = (_BECAUSE.split(each, maxsplit=1) for each in (line.typed, line.plain))
            words = f"{orders}because{(typed if typed[0] == plain[0] else plain)[-1]}"
        return self.edits.read(words)

    def ahead_in(self, line: Line, speaker: str) -> list[Item]:
        """A line with no prefix that is wholly tidy, and leaves orders ahead or concedes."""
        words = _ROUND_AN_ASIDE.sub("", line.words or line.plain).removeprefix(speaker)
        if (
            speaker == GM
            or line.aside
            or line.quoted
            or len(words) > MAX_LINE_OF_ORDERS
            or line.plain[:1] in "\"“'‘"
            or "?" in words
        ):
            return []
        with suppress(Refusal):
            items = self.grammar.read(words, self.fighters[speaker])
            if any(isinstance(item, Order | ClearOrders | Concede) for item in items):
                return items
        return []

    def parted(self, words: str) -> tuple[str, str]:
        """A line's prefix and the rest. Emoji around a name do not count, unless they are part of it."""
        match = PREFIX.fullmatch(words)
        if not match or (unadorned(match[1]) != match[1] and fold(match[1]) not in self.names.spellings):
            match = PREFIX.fullmatch(unadorned(words))
        return (match[1], match[2]) if match else ("", "")

    def could_be_speaker(self, prefix: str) -> bool:
        folded = re.sub(r"(?<=\w) ?[(\[].*", "", fold(prefix))
        names = (*self.names.spellings, *FOR_THE_GM, *FOR_THE_POSTER)
        return bool(folded) and any(name.startswith(folded) or one_slip(folded, name) for name in names)

    def _speaker_of_orders(self, prefix: str, words: str, posted_as: str) -> str | None:
        folded = fold(prefix)
        for_fighter = self.grammar.is_order(words)
        if for_fighter and folded in self.names.spellings and folded not in FOR_THE_POSTER:
            return self.speaker(prefix)
        for_gm = self.edits.is_order(words)
        if not (for_fighter or for_gm):
            return None
        if folded in FOR_THE_POSTER and not posted_as:
            raise Refusal("“Action:” does not say whose order it is. Start the line with the fighter's name.")
        speaker = posted_as if folded in FOR_THE_POSTER else self.speaker(prefix)
        if speaker is None:
            others = [other for other, possible in ((GM, for_gm), ("Action", posted_as)) if possible]
            if near := self.names.slip(folded) or next((each for each in others if one_slip(folded, fold(each))), None):
                raise Refusal(f"“{prefix}” is not in this fight. Did you mean {near}?")
            return None
        if speaker == GM:
            # "GM: attack Ilse" is a mistake to point out; "GM: the guards attack at dawn" is story.
            opening = " ".join(words.split()[:1])
            return GM if for_gm or (self.grammar.has_verb(opening) and not self.edits.has_verb(opening)) else None
        return speaker if for_fighter else None
