"""Money and things, as they come to a character and go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from overseer.engine.game import AnyGame
from overseer.referee.play.career import Estate
from overseer.referee.reading.change_requests import MAX_THINGS, counted_in, things_in, without_separators
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import MAX_NUMBER, fold, one_slip

MAX_PURSE = 10**12
MAX_BELONGINGS = 200
MAX_NAME = 60
_SHORTEST_WITH_A_SLIP = 5


class Lot(NamedTuple):
    """So many of a thing, or so much of a currency."""

    number: int
    name: str
    is_money: bool = False

    def __str__(self) -> str:
        if self.is_money:
            return f"{self.number:,} {self.name}"
        return f"{self.name} x{self.number}" if self.number > 1 else self.name


def told(lots: Iterable[Lot]) -> str:
    return listed(map(str, lots))


def checked_amount(amount: int) -> int:
    if not 0 < amount <= MAX_NUMBER:
        raise Refusal(f"The amount must be within the limit of 1 to {MAX_NUMBER:,}. To take a change back, undo it.")
    return amount


class Goods:
    """The game's own currencies are on the sheet, and a campaign's are in the purse. A thing that has no place on the
    sheet is among the belongings."""

    def __init__(self, game: AnyGame, currencies: Sequence[str], warnings: list[str]) -> None:
        self.game, self.warnings = game, warnings
        self.units = list(dict.fromkeys([*game.campaign.awards, *currencies]))

    def money(self, amount: int, typed: str, done: str = "awarded") -> Lot:
        if not self.units:
            raise Refusal("This game has nothing to award. A campaign can name currencies of its own.")
        exact = _called(typed, self.units)
        units = [exact] if exact else [unit for unit in self.units if fold(unit).startswith(fold(typed))]
        if len(units) != 1:
            raise Refusal(f"Say what is {done}: {listed(self.units, 'or')}.")
        return Lot(checked_amount(amount), units[0], is_money=True)

    def price(self, typed: str) -> Lot:
        amount, _, unit = without_separators(typed).partition(" ")
        if not (amount.isdecimal() and len(amount) < 10):
            example = f"30 {self.units[-1] if self.units else 'gold'}"
            raise Refusal(f"“{shortened(typed)}” is not a price. Write it as in “{example}”.")
        return self.money(int(amount), unit, "paid")

    def lots(self, text: str) -> list[Lot]:
        lots = list(map(self._lot, things_in(without_separators(text))))
        if sum(lot.number for lot in lots if not lot.is_money) > MAX_THINGS:
            currencies = f" The currencies here are {listed(self.units)}." if self.units else ""
            raise Refusal(f"That is past the limit of {MAX_THINGS} things at once.{currencies}")
        return lots

    def gain(self, estate: Estate, lots: Iterable[Lot]) -> list[Lot]:
        """The answer is the same lots, as the rules spell them."""
        gained: list[Lot] = []
        for lot in lots:
            if lot.is_money:
                self._receive(estate, lot)
                gained.append(lot)
            else:
                gained += _in_lots(self._gain_one(estate, lot) for _ in range(lot.number))
        return gained

    def lose(self, estate: Estate, lots: Iterable[Lot]) -> list[Lot]:
        lost: list[Lot] = []
        for lot in lots:
            if lot.is_money:
                self._pay(estate, lot)
                lost.append(lot)
            else:
                lost += _in_lots(self._lose_one(estate, lot, found) for found in range(lot.number))
        return lost

    def _lot(self, typed: str) -> Lot:
        number, name = counted_in(typed)
        if unit := _called(name, self.units):
            if name == typed:
                raise Refusal(f"Say how much, as in “30 {unit}”.")
            return Lot(checked_amount(number), unit, is_money=True)
        if not (number and any(map(str.isalpha, name)) and len(name) <= MAX_NAME):
            raise Refusal(f"“{shortened(typed)}” is not a thing. Write things as in “Rope, 2 Torch”.")
        return Lot(number, name)

    def _receive(self, estate: Estate, lot: Lot) -> None:
        key = self.game.campaign.awards.get(lot.name)
        numbers, key = (estate.sheet.numbers, key) if key else (estate.purse, lot.name)
        numbers[key] = numbers.get(key, 0) + lot.number
        if numbers[key] > MAX_PURSE:
            raise Refusal(f"That is past the limit of {MAX_PURSE:,} {lot.name}.")

    def _pay(self, estate: Estate, lot: Lot) -> None:
        if lot.name in self.game.campaign.awards:
            self.game.campaign._pay(estate, lot.name, lot.number)
        elif lot.number > (held := estate.purse.get(lot.name, 0)):
            raise Refusal(f"That takes {lot}, and {estate.sheet.name} has {held:,}.")
        else:
            estate.purse[lot.name] -= lot.number

    def _gain_one(self, estate: Estate, lot: Lot) -> str:
        for inventory in self.game._inventories:
            for typed in _spellings(lot):
                if name := inventory.gain(estate, typed):
                    return name
        known = [name for inventory in self.game._inventories for name in inventory.names(estate.rulebook)]
        if not (name := _called(lot.name, [*estate.belongings, *known])):
            name = self._unknown(estate, lot.name, known)
        estate.belongings[name] = estate.belongings.get(name, 0) + 1
        if len(estate.belongings) > MAX_BELONGINGS:
            raise Refusal(f"That is past the limit of {MAX_BELONGINGS} kinds of belongings.")
        return name

    def _unknown(self, estate: Estate, name: str, known: Sequence[str]) -> str:
        catalogued = (
            entry["name"] for entries in estate.rulebook.catalogue.sections.values() for entry in entries.values()
        )
        if entry := _called(name, [*catalogued, *(self.game._rules.book.entries if self.game._rules else ())]):
            raise Refusal(f"{entry} is in the rules, but is no thing to be handed over. To give it, correct the sheet.")
        slips = (each for each in (*known, *self.units) if one_slip(fold(name), fold(each)))
        if len(name) >= _SHORTEST_WITH_A_SLIP and (meant := next(slips, None)):
            raise Refusal(f"The rules have no “{name}”. Did you mean {meant}?")
        warning = (
            f"The rules know nothing of “{name}”, so it is kept among the belongings, and does nothing in a fight."
        )
        if warning not in self.warnings:
            self.warnings.append(warning)
        return name

    def _lose_one(self, estate: Estate, lot: Lot, found: int) -> str:
        """A spare goes before one that is in use."""
        if name := _called(lot.name, [each for each, count in estate.belongings.items() if count]):
            estate.belongings[name] -= 1
            return name
        for inventory in self.game._inventories:
            for typed in _spellings(lot):
                if name := inventory.lose(estate, typed):
                    return name
        raise Refusal(f"{estate.sheet.name} has {f'only {found}' if found else 'no'} “{lot.name}” to part with.")


def _spellings(lot: Lot) -> list[str]:
    return [lot.name, lot.name.removesuffix("s")] if lot.number > 1 else [lot.name]


def _called(typed: str, names: Sequence[str]) -> str | None:
    """In the singular or the plural."""
    exact = (name for name in names if fold(name) == fold(typed))
    near = (name for name in names if fold(name).removesuffix("s") == fold(typed).removesuffix("s"))
    return next(exact, None) or next(near, None)


def _in_lots(names: Iterable[str]) -> list[Lot]:
    return [Lot(count, name) for name, count in Counter(names).items()]
