"""Autocomplete. Users can send what was never offered, so the service checks everything again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress

from discord.app_commands import Choice

from overseer.bot.answers import as_member, on_server
from overseer.bot.client import Interaction
from overseer.bot.controls import MAX_CHOICES
from overseer.engine.registry import game_ids
from overseer.markup.writer import length
from overseer.referee.play.sides import open_sides
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.service.discord.members import Member
from overseer.shelf import game_named, starters
from overseer.text.phrasing import shortened
from overseer.text.words import fold

MAX_CHOICE = 100
_MOST_OF_NAMES = 45  # Discord may count a character as two.
_IMPROVISING = ("give {} Poisoned for 3 rounds", "damage {} 1d4 each round for 3 rounds")
# Suggestions cannot be deferred, and Discord waits 3 seconds for them.
SECONDS_TO_SUGGEST = 2


async def games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _fitting(dict.fromkeys([*game_ids(), *starters()]), typed)


async def rulings(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """What has been typed up to the last comma, and then each ruling of the chosen game."""
    before, comma, last = typed.rpartition(",")
    return await _in_time(asyncio.to_thread(_rulings, interaction.namespace.game or "", before + comma), last)


async def sides(interaction: Interaction, typed: str | int) -> list[Choice[int]]:
    """Each side that can be joined, with who is on it."""
    offered = await _suggest(interaction, str(typed), _sides)
    return [Choice(name=each.name, value=int(each.name.partition(":")[0])) for each in offered]


async def characters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, Member.characters)


async def cast(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """What has been typed up to the last comma, and then each name in the server's campaign that the user may give."""
    before, comma, last = typed.rpartition(",")
    offered = on_server(interaction, lambda user: [f"{before}{comma} {name}".strip() for name in user.member.names()])
    return await _in_time(offered, last)


async def fighters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, lambda member: member.speakers)


async def options(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, _options)


async def orders_ahead(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, _orders_ahead)


async def edits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, _edits)


def _rulings(game: str, before: str) -> list[str]:
    return [f"{before} {each.key}={value}".strip() for each in game_named(game).rulings for value in each.readings]


def _sides(member: Member) -> Iterator[str]:
    scores = member.channel.last.entry.board.scores
    for side in open_sides(member.channel.game, scores):
        names = ", ".join(score.name for score in scores if score.side == side)
        yield f"{side}: {shortened(names, _MOST_OF_NAMES) or 'nobody yet'}"


def _options(member: Member) -> list[str]:
    question = member.question()
    return [option.phrase for option in question.options] if question else []


def _orders_ahead(member: Member) -> list[str]:
    verbs = [verb for verb in member.channel.game.verb.values() if not (verb.aside or verb.thing)]
    phrases = [str(verb("" if verb.target is None else "weakest")) for verb in verbs]
    return [*(f"{opening} {phrase}" for opening in ("always", "next") for phrase in phrases), "clear orders"]


def _edits(member: Member) -> list[str]:
    if member.viewer != GM:
        return []
    state, board = member.channel.last.state, member.channel.last.entry.board
    scores = board.scores
    destinations = open_sides(member.channel.game, scores)
    return [
        *(answer for each in board.waiting if each.fighter == GM and each.purpose for answer in each.options),
        *("continue", "end draw", *(f"end side {side}" for side in sorted({score.side for score in scores}))),
        *(f"reveal {name}" for name in state.hidden),
        *(edit.format(name) for edit in ("damage {} 1", "heal {} 1", "skip {}", "remove {}") for name in state.seats),
        *("damage all 1", "heal all 1"),
        *(edit.format(name) for edit in _IMPROVISING for name in state.seats),
        *(f"move {each.name} to side {side}" for each in scores for side in destinations if side != each.side),
    ]


async def _suggest(interaction: Interaction, typed: str, offer: Callable[[Member], Iterable[str]]) -> list[Choice[str]]:
    return await _in_time(as_member(interaction, offer), typed)


async def _in_time(offered: Awaitable[Iterable[str]], typed: str) -> list[Choice[str]]:
    with suppress(Refusal, TimeoutError):
        return _fitting(await asyncio.wait_for(offered, SECONDS_TO_SUGGEST), typed)
    return []


def _fitting(offered: Iterable[str], typed: str) -> list[Choice[str]]:
    words = fold(typed).split()
    fitting = [each for each in offered if length(each) <= MAX_CHOICE and all(word in fold(each) for word in words)]
    return [Choice(name=each, value=each) for each in fitting[:MAX_CHOICES]]
