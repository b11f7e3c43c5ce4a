"""What a picture shows, as plain data."""

from collections.abc import Sequence

from msgspec import Struct

_WORTH_A_REMARK = 0.1


class Bars(Struct, frozen=True, tag=True):
    """Shares from -1 to 1, with their margins. One that is surely below 0 is drawn as a warning."""

    title: str
    axis: str
    labels: Sequence[str]
    values: Sequence[float]
    margins: Sequence[float]


class Squares(Struct, frozen=True, tag=True):
    """A table of chances of winning and, if it is of duels, the chance in each that nobody does."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float]]
    no_winner: Sequence[Sequence[float]] = ()

    def square(self, row: int, column: int) -> "Square":
        return Square(self.values[row][column], self.no_winner[row][column] if self.no_winner else 0)


class Square(Struct, frozen=True):
    wins: float
    no_winner: float

    @property
    def lead(self) -> float:
        """What it is coloured by. A fight that nobody wins counts half, since it is no loss."""
        return self.wins + self.no_winner / 2

    @property
    def remark(self) -> str:
        return f"{self.no_winner:.0%} no winner" if self.no_winner >= _WORTH_A_REMARK else ""


Chart = Bars | Squares
