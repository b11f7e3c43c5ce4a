"""What players ask of the game master. Each request is tried as it is made, so that it can be approved at a glance."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from overseer.engine import Sheet, Takes
from overseer.engine.sheet import read_sheet
from overseer.engine.sheet.form import ABOUT_THE_FIGHTER
from overseer.markup import GAP, Block, Paragraph, Span
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.record.campaigns import Request
from overseer.referee.record.changes import Deed
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import Campaign, paged
from overseer.service.characters.deeds import worked_out
from overseer.service.characters.presenting import Presenter
from overseer.service.characters.roster import Kept, Roster
from overseer.service.refusals import Forbidden, Gone, Repeated, Stale
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.store.campaigns import StoredCampaign
from overseer.text.phrasing import as_reason, listed, shortened
from overseer.text.words import fold, one_line

MAX_WAITING = 20
MAY_BE_ASKED = ("spend", "buy", "equip", "give", "sell", "drop", "use", "pay", "correct")


@dataclass(frozen=True)
class Asking:
    """One player's side."""

    campaign: Campaign
    player: str

    def send_sheet(self, text: str) -> Result:
        """A new character. The sheet must be legal."""
        with self.campaign.opened(writing=True) as (campaign, roster):
            _check_is_a_players(read_sheet(roster.rules.game.form, text))
            checked = roster.admitted(roster.rules, SheetText(text, player=self.player))
            sheet, awards = checked.sheet, roster.rules.game.campaign.awards
            claims = [f"{sheet.numbers[key]:,} {unit}" for unit, key in awards.items() if sheet.numbers.get(key)]
            warnings = [
                *([f"The sheet starts with {listed(claims)} already awarded."] if claims else []),
                *_overstated(roster.rules, checked),
                *sheet.warnings,
            ]
            asked = {"character": sheet.name, "asks": f"to add {sheet.name}", "outcome": f"{sheet.name} is added."}
            return self._filed(campaign, roster, **asked, warnings=warnings, sheet=sheet.printed())

    def ask(self, deed: Deed) -> Result:
        """A change to one of the player's own characters. One that the rules would refuse is refused now."""
        if deed.kind not in MAY_BE_ASKED:
            raise Forbidden(f"A player can ask to {listed(MAY_BE_ASKED, 'or')}. The rest is for the game master.")
        with self.campaign.opened(writing=True) as (campaign, roster):
            kept = public_character(roster, deed.character)
            _check_plays(kept, self.player)
            deed = replace(deed, character=kept.name, to=deed.to and public_character(roster, deed.to).name)
            if deed.kind == "correct":
                _check_is_a_players(read_sheet(kept.career.game.form, deed.what, kept.name), self.player, kept)
            outcome = worked_out(roster, deed)[0].change.told
            asked = {"character": kept.name, "asks": _asks(deed), "outcome": outcome, "warnings": roster.warnings}
            return self._filed(campaign, roster, **asked, deed=deed, whose=kept.uuid)

    def withdraw(self, number: int) -> Result:
        with self.campaign.opened(writing=True) as (campaign, _):
            if number not in (each.number for each in campaign.requests.waiting(player=self.player)):
                raise Gone(f"You have no request {number} that is waiting.")
            return _answered(campaign, replace(_waiting(campaign, number), state="withdrawn"))

    def _filed(self, campaign: StoredCampaign, roster: Roster, **fields: Any) -> Result:
        request = Request(number=campaign.requests.next_number(), at=roster.now, player=self.player, **fields)
        waiting = campaign.requests.waiting(player=self.player)
        if same := [each for each in waiting if (each.deed, each.sheet) == (request.deed, request.sheet)]:
            raise Repeated(f"That is waiting for the game master already, as request {same[0].number}.")
        if len(waiting) >= MAX_WAITING:
            raise Refusal(f"That is past the limit of {MAX_WAITING} requests waiting at once. Withdraw one.")
        campaign.requests.keep(request)
        return Result(blocks_of(request), row_of(request))


@dataclass(frozen=True)
class Requests:
    """The game master's side. `viewer` is as for `Characters`."""

    campaign: Campaign
    viewer: str | None

    def waiting(self, page: int = 1) -> Result:
        """Oldest first, each with any sheet in full."""
        with self.campaign.opened() as (campaign, _):
            requests, more = paged(lambda skip, most: campaign.requests.waiting(skip + most)[skip:], page)
        document = [block for each in requests for block in (GAP, *blocks_of(each, with_sheet=True))][1:]
        rest: list[Block] = [GAP, Paragraph.of("More are waiting after these.")] if more else []
        data = {"requests": list(map(row_of, requests)), "more": more}
        return Result([*document, *rest] or [Paragraph.of("No request is waiting.")], data)

    def approve(self, number: int) -> Result:
        """It is worked out afresh. If the rules now refuse it, it goes on waiting."""
        with self.campaign.opened(writing=True) as (campaign, roster):
            request = _waiting(campaign, number)
            if request.deed:
                changed = _carried_out(roster, request, request.deed)
            else:
                changed = [roster.add(roster.rules, roster.admitted(roster.rules, SheetText(request.sheet)))]
            request = replace(request, state="approved", outcome=changed[0].career.last.told)
            campaign.requests.keep(request)
            done = Presenter(roster, self.viewer).changed(changed, **row_of(request))
        approved = Paragraph.of(f"Request {number}, from {request.player}, is approved.")
        return Result([approved, *done.document], done.data | {"warnings": done.warnings}, warnings=done.warnings)

    def decline(self, number: int, because: str = "") -> Result:
        with self.campaign.opened(writing=True) as (campaign, _):
            return _answered(campaign, replace(_waiting(campaign, number), state="declined", answer=as_reason(because)))


def public_character(roster: Roster, name: str) -> Kept:
    """To a player, a monster or a hidden character is as one who is not there."""
    stored = roster.table.named(one_line(name))
    kept = roster.kept(stored) if stored and not stored.is_monster else None
    if kept is None or kept.career.checked().hidden:
        raise Gone(f"There is no character called “{shortened(name)}” that you can see.")
    return kept


def row_of(request: Request) -> dict[str, Any]:
    fields = ("number", "at", "player", "character", "asks", "outcome", "warnings", "state", "answer")
    deed = request.deed
    sheet = deed.what if deed and deed.kind == "correct" else request.sheet
    return {name: getattr(request, name) for name in fields} | {"sheet": sheet, "because": deed.because if deed else ""}


def blocks_of(request: Request, *, with_sheet: bool = False) -> list[Block]:
    label = Span(f"Request {request.number}, {request.state}:", "strong")
    because = f", because {as_reason(request.deed.because)}" if request.deed and as_reason(request.deed.because) else ""
    asks = Paragraph.of(label, f" {request.player} asks {request.asks}{because}.")
    if request.state != "waiting":
        said = request.outcome if request.state == "approved" else request.answer and f"The reason: {request.answer}."
        return [asks, Paragraph.of(said)] if said else [asks]
    lines = request.sheet.splitlines() if with_sheet else []
    if request.deed:
        lines.append(f"If it is approved: {request.outcome}")
    return [asks, *map(Paragraph.of, lines), *(Paragraph.of(Span(each, "quiet")) for each in request.warnings)]


def _overstated(rules: Rules, checked: Checked) -> Iterator[str]:
    """Some games let a sheet state its own hit points."""
    sheet = checked.sheet
    for label in (each for each in sheet.form.labels if each.pool and each.takes is not Takes.STAT):
        if stated := sheet.numbers.get(label.key):
            bare = copy(sheet)
            bare.numbers, bare.condition = {key: it for key, it in sheet.numbers.items() if key != label.key}, {}
            usual = rules.check(SheetText(bare.printed())).character.values.get(label.key)
            if isinstance(usual, int) and stated > usual:
                yield f"The sheet says {label.title} {stated:,}, where the rules would give {usual:,}."


def _check_plays(kept: Kept, player: str) -> None:
    if fold(kept.career.checked().sheet.texts.get("player", "")) != fold(player):
        raise Forbidden(f"{kept.name} is not played by {player}.")


def _check_is_a_players(sheet: Sheet, player: str = "", kept: Kept | None = None) -> None:
    """A correction may repeat what the game master has put on the sheet."""
    old = kept.career.checked().sheet if kept else Sheet(sheet.form)
    for label in ABOUT_THE_FIGHTER:
        if sheet._written(label) not in ([], old._written(label) or ["no"]):
            raise Forbidden(f"Only the game master can give a sheet the line “{label.title}”. Leave it out.")
    if kept and fold(sheet.texts.get("player", player)) != fold(player):
        raise Forbidden("Only the game master can give a character to another player.")


def _asks(deed: Deed) -> str:
    if deed.kind == "correct":
        return f"to correct {deed.character}'s sheet"
    what = f"{deed.amount:,} {deed.what}" if deed.kind == "pay" else deed.what
    parts = {
        "spend on" if deed.kind == "spend" else deed.kind: what,
        "pack": deed.pack,
        "to": deed.to,
        "for": deed.price,
    }
    wanted = one_line(" ".join(f"{word} {part}" for word, part in parts.items() if part))
    return f"for {deed.character} to {shortened(wanted, 300)}"


def _carried_out(roster: Roster, request: Request, deed: Deed) -> list[Kept]:
    kept = roster.with_uuid(request.whose)
    if kept is None:
        raise Gone(f"{request.character} has been deleted, so that request can only be declined.")
    _check_plays(kept, request.player)
    if kept.career.checked().hidden:
        raise Refusal(
            f"{kept.name} has since been hidden, so the answer would show too much. Make the change yourself."
        )
    pending = worked_out(roster, replace(deed, character=kept.name))
    if deed.kind == "correct" and pending[0].change.told != request.outcome:
        raise Stale(
            f"{kept.name} has changed since that sheet was sent, and it would undo the change. Ask for a new one."
        )
    return list(map(roster.keep, pending))


def _waiting(campaign: StoredCampaign, number: int) -> Request:
    request = campaign.requests.numbered(number)
    if request is None:
        raise Gone(f"There is no request {number} in {campaign.name}.")
    if request.state != "waiting":
        raise Repeated(f"Request {number} has been {request.state} already.")
    return request


def _answered(campaign: StoredCampaign, request: Request) -> Result:
    campaign.requests.keep(request)
    return Result(blocks_of(request), row_of(request))
