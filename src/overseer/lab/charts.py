"""What a picture shows, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple


class Bars(NamedTuple):
    """Shares from -1 to 1, with their margins. One that is surely below 0 is drawn as a warning."""

    title: str
    axis: str
    labels: Sequence[str]
    values: Sequence[float]
    margins: Sequence[float]


class Squares(NamedTuple):
    """A table of chances."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float]]


Chart = Bars | Squares
