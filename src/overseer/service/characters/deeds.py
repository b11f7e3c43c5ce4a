"""Working out what a deed does to each character. Nothing here is stored."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from overseer.engine import BetweenFights
from overseer.engine.game import AnyGame
from overseer.referee.play.career import Estate
from overseer.referee.reading.change_requests import changes_in, things_in
from overseer.referee.record.changes import Deed, DeedKind, Mending
from overseer.refusal import Refusal
from overseer.service.characters.correcting import correct
from overseer.service.characters.goods import Goods, Lot, checked_amount, told
from overseer.service.characters.roster import Kept, Pending, Roster, player_name
from overseer.service.durations import hours_in
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import as_reason
from overseer.text.words import one_line

_FOR_SEVERAL = ("award", "pay", "heal", "damage", "rest", "loot", "drop", "use")


def worked_out(roster: Roster, deed: Deed) -> list[Pending]:
    whom = roster.several(deed.character) if deed.kind in _FOR_SEVERAL else [roster.open(deed.character)]
    if whom[1:] and deed.kind in ("heal", "rest"):
        whom = [each for each in whom if each.career.last.condition] or whom
    return [roster.check(pending) for kept in whom for pending in _Doing(roster, kept, deed).pending()]


def deeds_in(game: AnyGame, currencies: Sequence[str] = ()) -> list[DeedKind]:
    """Those that could come to something, with this game's rules and this money."""

    def has_rules_for(method: str) -> bool:
        return getattr(type(game.campaign), method) is not getattr(BetweenFights, method)

    has_money = bool(game.campaign.awards or currencies)
    applies = {
        **dict.fromkeys(("award", "pay", "sell"), has_money),
        **dict.fromkeys(("heal", "damage"), has_rules_for("heal")),
        **{kind: has_rules_for(kind) for kind in ("rest", "spend", "equip")},
        "buy": has_rules_for("buy") or bool(currencies),
    }
    return [kind for kind in get_args(DeedKind) if applies.get(kind, True)]


def mend(game: AnyGame, kind: Mending, amount: int, estate: Estate) -> str:
    """`amount` is in hours for a rest."""
    if kind == "damage":
        game.campaign._hurt(estate, amount)
        return f"Took {amount} damage: {game.campaign.state(estate)}."
    return game.campaign.heal(estate, amount) if kind == "heal" else game.campaign.rest(estate, amount)


class _Doing:
    """Each kind of deed is a method, and returns its changes."""

    def __init__(self, roster: Roster, kept: Kept, deed: Deed) -> None:
        self.roster, self.kept, self.deed, self.game = roster, kept, deed, kept.career.game
        self.goods = Goods(self.game, roster.currencies, roster.warnings)

    def pending(self) -> list[Pending]:
        do: Callable[[], list[Pending]] = getattr(self, self.deed.kind)
        return do()

    def award(self) -> list[Pending]:
        lots = [self.goods.money(self.deed.amount, self.deed.what)]
        return self._change(lambda estate: f"{self.kept.name} is awarded {told(self.goods.gain(estate, lots))}.")

    def pay(self) -> list[Pending]:
        return self._losing("Paid", [self.goods.money(self.deed.amount, self.deed.what, "paid")])

    def heal(self) -> list[Pending]:
        return self._mending("heal", checked_amount(self.deed.amount))

    def damage(self) -> list[Pending]:
        return self._mending("damage", checked_amount(self.deed.amount))

    def rest(self) -> list[Pending]:
        return self._mending("rest", hours_in(self.deed.what))

    def spend(self) -> list[Pending]:
        wanted = changes_in(self.deed.what)
        return self._by_the_game(lambda estate: self.game.campaign.spend(estate, wanted))

    def equip(self) -> list[Pending]:
        packed = things_in(self.deed.pack, optional=True)
        taken = things_in(self.deed.what, optional=bool(packed))
        return self._by_the_game(lambda estate: self.game.campaign.equip(estate, taken, packed))

    def buy(self) -> list[Pending]:
        if not self.deed.price:
            wanted = things_in(self.deed.what)
            return self._by_the_game(lambda estate: self.game.campaign.buy(estate, wanted))
        return self._buying(self.kept, self.goods.lots(self.deed.what), self.goods.price(self.deed.price))

    def loot(self) -> list[Pending]:
        lots = self.goods.lots(self.deed.what)
        return self._change(lambda estate: f"Found {told(self.goods.gain(estate, lots))}.", moves_things=_things(lots))

    def drop(self) -> list[Pending]:
        return self._losing("Dropped", self.goods.lots(self.deed.what))

    def use(self) -> list[Pending]:
        return self._losing("Used up", self.goods.lots(self.deed.what))

    def give(self) -> list[Pending]:
        lots, other = self.goods.lots(self.deed.what), self._other()
        handed = self.goods.lose(self.kept.career.estate(), lots)

        def receive(estate: Estate) -> str:
            return f"Was given {told(self.goods.gain(estate, handed))} by {self.kept.name}."

        given = self._losing("Gave", lots, f" to {other.name}")
        return _linked(*given, *self._change(receive, other, moves_things=_things(lots)))

    def sell(self) -> list[Pending]:
        lots, price = self.goods.lots(self.deed.what), self.goods.price(self.deed.price)
        buyer = self._other() if self.deed.to else None

        def make(estate: Estate) -> str:
            sold, paid = told(self.goods.lose(estate, lots)), told(self.goods.gain(estate, [price]))
            return f"Sold {sold}{f' to {buyer.name}' if buyer else ''} for {paid}."

        sale = self._change(make, moves_things=_things(lots))
        if not buyer:
            return sale
        handed = self.goods.lose(self.kept.career.estate(), lots)
        return _linked(*sale, *self._buying(buyer, handed, price, f" from {self.kept.name}"))

    def correct(self, *, whole: bool = True) -> list[Pending]:
        text, warnings = self.deed.what, self.roster.warnings
        return self._change(lambda estate: correct(estate, self.game, text, warnings, whole=whole))

    def amend(self) -> list[Pending]:
        return self.correct(whole=False)

    def assign(self) -> list[Pending]:
        stored = self.kept.stored
        rules = Rules.kept(stored.game, stored.source, stored.rulebook)
        player = one_line(self.deed.what) and player_name(self.deed.what, rules)

        def make(estate: Estate) -> str:
            if estate.sheet.texts.pop("player", "") == player:
                raise Refusal(f"{self.kept.name} is played by {player or 'nobody'} already.")
            estate.sheet.texts |= {"player": player} if player else {}
            return f"Is now played by {player or 'nobody'}."

        return self._change(make)

    def _mending(self, kind: Mending, amount: int) -> list[Pending]:
        return self._change(partial(mend, self.game, kind, amount), mends=(kind, amount))

    def _losing(self, did: str, lots: list[Lot], to: str = "") -> list[Pending]:
        def make(estate: Estate) -> str:
            return f"{did} {told(self.goods.lose(estate, lots))}{to}."

        return self._change(make, moves_things=_things(lots))

    def _buying(self, buyer: Kept, lots: list[Lot], price: Lot, seller: str = "") -> list[Pending]:
        def make(estate: Estate) -> str:
            self.goods.lose(estate, [price])
            return f"Bought {told(self.goods.gain(estate, lots))}{seller} for {price}."

        return self._change(make, buyer, moves_things=_things(lots))

    def _by_the_game(self, make: Callable[[Estate], str]) -> list[Pending]:
        """The game rewrites what it knows, so it would drop whatever the rules no longer have."""
        if self.roster.campaign and (refusal := self.kept.career.checked().refusal):
            raise Refusal(f"{refusal}\nCorrect it first.")
        return self._change(make)

    def _change(self, make: Callable[[Estate], str], whose: Kept | None = None, **marks: Any) -> list[Pending]:
        kept = whose or self.kept
        return [Pending(kept, kept.career.changed(make, self.roster.now, as_reason(self.deed.because), **marks))]

    def _other(self) -> Kept:
        if not one_line(self.deed.to):
            raise Refusal("Say who is to have it.")
        other = self.roster.open(self.deed.to)
        if other.uuid == self.kept.uuid or not other.stored.is_of(self.game):
            raise Refusal(f"Name someone other than {self.kept.name}, in the same game.")
        if other.stored.is_monster or self.kept.stored.is_monster:
            raise Refusal("A monster is a pattern for many, so nothing passes to one or from one. Use loot or drop.")
        return other


def _things(lots: list[Lot]) -> bool:
    return not all(lot.is_money for lot in lots)


def _linked(first: Pending, second: Pending) -> list[Pending]:
    return [
        Pending(own.whose, replace(own.change, partner=(other.whose.uuid, other.change.number)))
        for own, other in ((first, second), (second, first))
    ]
