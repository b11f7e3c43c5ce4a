"""Charts as PNG."""

from collections.abc import Sequence
from io import BytesIO
from threading import Lock

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.ticker import PercentFormatter

from overseer.lab.charts import Bars, Chart, Squares
from overseer.text.phrasing import shortened

BLUE, RED = "#3b75af", "#c8443c"

_FOR_OTHER_SCRIPTS = {"Noto Sans CJK JP", "WenQuanYi Micro Hei", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS"}
"""Fonts of Linux, Windows and macOS that have the Chinese, Japanese and Korean which matplotlib's own lacks."""
_DRAWING = Lock()  # The choice of fonts is shared by every thread.


def png(charts: Sequence[Chart]) -> bytes:
    """One above another."""
    with _DRAWING, rc_context({"font.family": ["DejaVu Sans", *_FOR_OTHER_SCRIPTS & set(get_font_names())]}):
        return _drawn(charts)


def _drawn(charts: Sequence[Chart]) -> bytes:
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
    squares = [[chart.square(down, across) for across in range(len(row))] for down, row in enumerate(chart.values)]
    axes.imshow([[square.lead for square in row] for row in squares], cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.set_yticks(range(len(chart.rows)), [shortened(row, 24) for row in chart.rows], parse_math=False)
    axes.set_xticks(
        range(len(chart.columns)),
        [shortened(each, 15).replace(" ", "\n", 1) for each in chart.columns],
        parse_math=False,
    )
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    for down, row in enumerate(squares):
        for across, square in enumerate(row):
            style = {"ha": "center", "va": "center", "color": "white" if abs(square.lead - 0.5) > 0.3 else "black"}
            axes.text(across, down - (0.15 if square.remark else 0), f"{square.wins:.0%}", style)
            axes.text(across, down + 0.25, square.remark, style, size=6.5)
