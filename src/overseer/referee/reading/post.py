"""Telling a post's orders from its story, and whose they are."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from overseer.engine import Fighter, Status
from overseer.engine.game import AnyGame
from overseer.engine.words import fold, listed, one_slip, shortened, unmarked
from overseer.referee import remarks
from overseer.referee.board import GM
from overseer.referee.log import Remark, mentioning
from overseer.referee.reading.cursor import Cursor, Names, NotUnderstood
from overseer.referee.reading.edits import EditGrammar
from overseer.referee.reading.items import Item, Reported, Speech
from overseer.referee.reading.phrases import Grammar
from overseer.referee.reading.rollers import with_plain_rolls
from overseer.refusal import Refusal

MAX_LENGTH = 60_000
MAX_LINE_OF_ORDERS = 2_000
MAX_ORDERS = 1_000

_QUOTE_TAG = re.compile(r"(\[/?quote(?:[= ][^\]\n]{0,200})?\])", re.IGNORECASE)
_MARKDOWN_QUOTE = re.compile(r"^ {0,3}>>> (?s:.*)|^ {0,3}>.*$", re.MULTILINE)
_SPEECH = re.compile(
    r"[\"“„«][^\"“”»]*[\"“”»]?|(?<!\w)['‘](?=\w).{0,500}?['’](?!\w)|\(\(.{0,500}?\)\)|\((?i:ooc)\b[^)]*\)?"
)
_PREFIX = re.compile(r"([^:]{1,70}?) ?:(?!//) ?(.*)")
_ROLLER_CHATTER = re.compile(r"total: ?-?\d+$|the member .* has done the following action", re.IGNORECASE)


@dataclass
class Post:
    speeches: list[Speech] = field(default_factory=list)
    story: list[Remark] = field(default_factory=list)

    @property
    def digest(self) -> str:
        orders = [(each.speaker, [(type(item).__name__, item) for item in each.items]) for each in self.speeches]
        return hashlib.sha256(msgspec.json.encode(orders)).hexdigest()


class PostReader:
    """Reads posts for one fight. Words, names and speakers are all checked here, before anything is played."""

    def __init__(self, game: AnyGame, fighters: Sequence[Fighter]) -> None:
        self.fighters = {fighter.name: fighter for fighter in fighters}
        self.names = Names(self.fighters, [f.name for f in fighters if f.status is Status.REMOVED])
        self.grammar = Grammar(game, self.names)
        self.edits = EditGrammar(game, self.names, {fighter.side for fighter in fighters})

    def speaker(self, typed: str) -> str | None:
        """The fighter that a line's prefix names, or GM."""
        folded = fold(typed)
        if folded in ("gm", "game master"):
            return GM
        bare = re.sub(r" ?\(.*\)$", "", folded)
        return self.names.starting(folded) or (self.names.starting(bare) if bare else None)

    def known_speaker(self, typed: str) -> str:
        if not typed.strip() or (speaker := self.speaker(typed)) is None:
            raise Refusal(f"“{shortened(typed)}” is not in this fight. Name {listed([*self.names.names, GM], 'or')}.")
        return speaker

    def read(self, text: str, posted_as: str = "") -> Post:
        if len(text) > MAX_LENGTH:
            raise Refusal(f"That post has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. Split it.")
        lines = [line for line in unmarked(_without_quoted_posts(text)) if line and not _ROLLER_CHATTER.match(line)]
        post = Post()
        if posted_as and (items := self._bare_orders(lines, posted_as)):
            post.speeches.append(Speech(posted_as, items))
        else:
            for line in lines:
                self._read_line(post, line, posted_as)
        if sum(len(speech.items) for speech in post.speeches) > MAX_ORDERS:
            raise Refusal(f"That post is past the limit of {MAX_ORDERS:,} orders. Split it.")
        return post

    def _bare_orders(self, lines: list[str], speaker: str) -> list[Item]:
        """A post that is nothing but orders needs no prefix. Story that opens with a verb is still story."""
        plain = [_without_speech(with_plain_rolls(line)) for line in lines if len(line) <= MAX_LINE_OF_ORDERS]
        opens = self.edits.is_order if speaker == GM else self.grammar.opens_with_verb
        if len(plain) < len(lines) or any(":" in line or not opens(line) for line in plain):
            return []
        try:
            return [item for line in plain for item in self._items(speaker, line)]
        except NotUnderstood:
            if all(len(re.split(r"[,;]", line)[0].split()) <= 4 and len(line.split()) <= 8 for line in plain):
                raise
            return []

    def _read_line(self, post: Post, line: str, posted_as: str) -> None:
        match = _PREFIX.fullmatch(line)
        prefix, rest = match.groups() if match else ("", line)
        if len(line) <= MAX_LINE_OF_ORDERS and not self._is_speaker(prefix) and (rolls := self._pasted_rolls(line)):
            self._add(post, posted_as or (post.speeches[-1].speaker if post.speeches else ""), rolls)
        elif not prefix or (len(prefix.split()) > 4 and fold(prefix) not in self.names.spellings):
            near_miss = self._lacks_only_a_colon(line)
            post.story.append(
                remarks.Unprefixed(mentioning(line, self.fighters, "a line")) if near_miss else remarks.Story(line)
            )
        elif speaker := self._speaker_of_orders(prefix, rest, posted_as):
            if posted_as and speaker != posted_as:
                raise Refusal(f"This post is made as {posted_as}, so it cannot give orders for {speaker}.")
            self._add(post, speaker, self._items(speaker, _without_speech(with_plain_rolls(rest))))
        else:
            post.story.append(remarks.TakenAsStory(mentioning(line, self.fighters, f"{prefix}: …")))

    def _lacks_only_a_colon(self, line: str) -> bool:
        """Whether a line such as "Ilse - dodge" would be an order, if it had a name and a colon before it."""
        cursor = Cursor(line[:200], self.grammar.reserved)
        speaker = cursor.take("gm") or cursor.look_up(self.names.spellings)
        with suppress(Refusal):
            return bool(self.edits.read(cursor.rest) if speaker == "gm" else self.grammar.read(cursor.rest, None))
        return False

    def _is_speaker(self, prefix: str) -> bool:
        folded = fold(prefix)
        names = (*self.names.spellings, "gm", "action")
        return bool(folded) and any(name.startswith(folded) or one_slip(folded, name) for name in names)

    def _pasted_rolls(self, line: str) -> list[Item]:
        plain = with_plain_rolls(line)
        if plain == line:
            return []
        rolls = ", ".join(clause for clause in plain.split(", ") if clause.startswith("rolled "))
        return self.grammar.read(rolls, None)

    def _speaker_of_orders(self, prefix: str, rest: str, posted_as: str) -> str | None:
        """Who gives this line's orders, or None if it has none."""
        if len(rest) > MAX_LINE_OF_ORDERS:
            if self._is_speaker(prefix) and self.grammar.has_verb(_without_speech(rest)):
                raise Refusal(
                    f"{prefix}'s line is past the limit of {MAX_LINE_OF_ORDERS:,} characters. Move the story."
                )
            return None
        words = _without_speech(with_plain_rolls(rest))
        clauses = re.split(r"[,;.!]| then | and ", words)
        for_fighter = self.grammar.has_verb(words) or any(map(self.grammar.slip, clauses))
        for_gm = self.edits.is_order(words)
        if not (for_fighter or for_gm):
            return None
        action = fold(prefix) in ("action", "actions")
        speaker = posted_as if action else self.speaker(prefix)
        if action and not speaker:
            raise Refusal("“Action:” does not say whose order it is. Start the line with the fighter's name.")
        if speaker is None:
            if near := GM if for_gm and one_slip(fold(prefix), "gm") else self.names.slip(fold(prefix)):
                raise Refusal(f"“{prefix}” is not in this fight. Did you mean {near}?")
            return None
        if speaker == GM:
            # "GM: attack Ilse" is a mistake to point out; "GM: the guards attack at dawn" is story.
            return GM if for_gm or self.grammar.has_verb(" ".join(words.split()[:1])) else None
        return speaker if for_fighter else None

    def _items(self, speaker: str, words: str) -> list[Item]:
        return self.edits.read(words) if speaker == GM else self.grammar.read(words, self.fighters[speaker])

    def _add(self, post: Post, speaker: str, items: list[Item]) -> None:
        if speaker == GM and isinstance(items[0], Reported):
            speaker = ""
        if not post.speeches or post.speeches[-1].speaker != speaker or not speaker:
            post.speeches.append(Speech(speaker))
        post.speeches[-1].items += items


def _without_speech(text: str) -> str:
    return _SPEECH.sub(" ", text)


def _without_quoted_posts(text: str) -> str:
    kept, depth = [], 0
    for at, piece in enumerate(_QUOTE_TAG.split(text)):
        if at % 2:
            depth += -1 if piece[1] == "/" else 1
        elif not depth:
            kept.append(piece)
        if depth < 0:
            break
    if depth:
        raise Refusal("The post's [quote] and [/quote] tags do not pair up, so it is not clear what is quoted.")
    return _MARKDOWN_QUOTE.sub("", "\n".join(kept))
