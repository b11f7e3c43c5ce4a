"""Dice notation: sums such as `2d12 + agility`, `4d6kh3` and `2*mental_power + d%`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from overseer.refusal import Refusal

MAX_DICE = 100
MAX_SIDES = 1_000
MAX_TERMS = 50
MAX_NUMBER = 1_000_000
MAX_LENGTH = 500

_SIGNS = str.maketrans("−–—‐‑×", "-----*", "\ufeff\u200b") | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)(?:(k[hl]?)([0-9]*))?")
_NAME = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")
_UNSUPPORTED = {
    r"[()]": "A roll cannot have brackets. Multiply each term by itself: 2*1d6 + 4, not 2*(1d6 + 2).",
    r"[\w ] ?[/÷] ?\d": "A roll cannot divide. Roll the sum, and divide its total.",
    r"[\d ]x ?\d|\dx\b": "A roll multiplies with *, as in 2*1d6.",
    r"d\d+ ?(?:!|[<>]|ro?\d)": "Dice cannot explode, be rerolled or count successes. Roll the plain dice.",
    r"d\d+(?:d[hl\d]| ?(?:adv|dis))": "Say which dice to keep: 4d6kh3 drops the lowest, and 2d20kh1 takes the better.",
}


@dataclass(frozen=True)
class Dice:
    """Like dice thrown together. `keep` counts only the highest few or, if negative, the lowest."""

    count: int
    sides: int
    keep: int = 0

    def __post_init__(self) -> None:
        if not (0 < self.count <= MAX_DICE and 0 < self.sides <= MAX_SIDES and abs(self.keep) <= self.count):
            raise ValueError(
                f"the limit is 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides, keeping no more than that"
            )

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}"

    @property
    def lowest(self) -> int:
        return abs(self.keep) or self.count

    @property
    def highest(self) -> int:
        return self.lowest * self.sides

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: self.lowest])

    def showing(self, faces: Sequence[int]) -> str:
        # Round brackets would end in "8)", which forums turn into a smiley; square ones are BBCode.
        return f"{self} {{{', '.join(map(str, faces))}}}" if faces[1:] else str(self)


@dataclass(frozen=True)
class Formula:
    """A sum of terms. Each is a whole number of times some dice, a stat's name, or 1."""

    terms: tuple[tuple[int, Dice | str | None], ...]

    @staticmethod
    @lru_cache(maxsize=1024)
    def read(text: str) -> "Formula":
        written = unicodedata.normalize("NFC", text[:MAX_LENGTH]).translate(_SIGNS).casefold().strip()
        written = re.sub(r"\+ ?-", "-", written)
        if written.count("+") + written.count("-") >= MAX_TERMS or len(text) > MAX_LENGTH:
            raise Refusal(f"That roll is too long. The limit is {MAX_TERMS} terms and {MAX_LENGTH} characters.")
        for pattern, reason in _UNSUPPORTED.items():
            if re.search(pattern, written):
                raise Refusal(reason)
        pieces = re.split(r"([+-])", written if written.startswith(("+", "-")) else f"+{written}")
        signed = zip(pieces[1::2], pieces[2::2], strict=True)
        formula = Formula(tuple(_term(sign, " ".join(term.split())) for sign, term in signed))
        if sum(dice.count for dice in formula.dice) > MAX_DICE:
            raise Refusal(f"That roll has too many dice. The limit is {MAX_DICE}.")
        return formula

    @property
    def dice(self) -> list[Dice]:
        return [part for _, part in self.terms if isinstance(part, Dice)]

    @property
    def stats(self) -> list[str]:
        return [part for _, part in self.terms if isinstance(part, str)]

    def modifier(self, stats: Mapping[str, int]) -> int:
        """The value of everything but the dice."""
        return sum(times * (stats[part] if part else 1) for times, part in self.terms if not isinstance(part, Dice))


def _term(sign: str, text: str) -> tuple[int, Dice | str | None]:
    times = -1 if sign == "-" else 1
    parts: list[Dice | str] = []
    for factor in (factor.strip() for factor in text.split("*")):
        if factor.isdecimal():
            times *= int(factor)
        elif match := _DICE.fullmatch(re.sub(r" ?d ?", "d", factor)):
            parts.append(_dice(match))
        elif _NAME.fullmatch(factor):
            parts.append(factor.replace(" ", "_"))
        else:
            fault = f"“{factor}” is not dice, a number or a stat" if factor else "The roll lacks a term"
            raise Refusal(f"{fault}. Write a sum such as 2d12 + 3, 4d6kh3 or d% - 10.")
    if abs(times) > MAX_NUMBER:
        raise Refusal(f"A number in that roll is past the limit of {MAX_NUMBER:,}.")
    if len(parts) > 1:
        raise Refusal(f"“{text}” cannot be worked out. Multiply only by a number, as in 2*strength.")
    return times, parts[0] if parts else None


def _dice(match: re.Match[str]) -> Dice:
    count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"{match[0]} cannot be rolled. The limit is 1 to {MAX_DICE} dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"{match[0]} cannot be rolled. The limit is 1 to {MAX_SIDES:,} sides.")
    if not match[3]:
        return Dice(count, sides)
    if match[3] == "k":
        raise Refusal("Sites disagree on what “k” keeps. Write kh for the highest dice or kl for the lowest.")
    keep = int(match[4] or 1)
    if not 1 <= keep <= count:
        raise Refusal(f"{match[0]} cannot keep {keep} of its dice. Keep from 1 to {count}.")
    return Dice(count, sides, keep if match[3] == "kh" else -keep)
