"""Charts as PNG. Each has a figure of its own and pyplot is not used, so any thread may draw."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from overseer.lab.charts import Bars, Chart, Squares
from overseer.text.phrasing import shortened

BLUE, RED = "#3b75af", "#c8443c"


def png(charts: Sequence[Chart]) -> bytes:
    """One above another."""
    heights = [1.6 + 0.38 * len(chart.labels if isinstance(chart, Bars) else chart.rows) for chart in charts]
    columns = max(6 if isinstance(chart, Bars) else len(chart.columns) for chart in charts)
    figure = Figure(figsize=(max(7, 2.5 + 0.8 * columns), sum(heights)), layout="constrained")
    parts = figure.subfigures(len(charts), squeeze=False, height_ratios=heights)[:, 0]
    for part, chart in zip(parts, charts, strict=True):
        part.suptitle(chart.title, parse_math=False, wrap=True)
        if isinstance(chart, Bars):
            _bars(part.subplots(), chart)
        else:
            _squares(part.subplots(), chart)
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def _bars(axes: Axes, chart: Bars) -> None:
    places = range(len(chart.labels))
    colours = [RED if value < -margin else BLUE for value, margin in zip(chart.values, chart.margins, strict=True)]
    bars = axes.barh(places, chart.values, xerr=chart.margins if any(chart.margins) else None, color=colours)
    axes.bar_label(bars, [f"{value:.1%}" for value in chart.values], padding=4)
    axes.set_yticks(places, [shortened(label, 70) for label in chart.labels], parse_math=False)
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.margins(x=0.2)
    if not any(chart.values):
        axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(chart.axis, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)


def _squares(axes: Axes, chart: Squares) -> None:
    axes.imshow(chart.values, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.set_yticks(range(len(chart.rows)), [shortened(row, 24) for row in chart.rows], parse_math=False)
    axes.set_xticks(
        range(len(chart.columns)),
        [shortened(each, 15).replace(" ", "\n", 1) for each in chart.columns],
        parse_math=False,
    )
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    for down, row in enumerate(chart.values):
        for across, value in enumerate(row):
            colour = "white" if abs(value - 0.5) > 0.3 else "black"
            axes.text(across, down, f"{value:.0%}", ha="center", va="center", color=colour)
