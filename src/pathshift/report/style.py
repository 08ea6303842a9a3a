"""The style of the figures that Matplotlib draws: GPC's, the papers' and the validation's."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from pathshift.report import svg
from pathshift.report.svg import PALETTE, Drawing
from pathshift.report.text import shorten

INK, MUTED, FAINT, ACCENT, CASE = svg.INK, svg.MUTED, svg.FAINT, svg.ACCENT, svg.CASE
MARKERS = "o^sDvP"
LOOKS = [
    (colour, MARKERS[(number + turn) % len(MARKERS)])
    for turn, (number, colour) in product(range(2), enumerate(PALETTE))
]
"""A colour and a marker for each group, so that no two differ by colour alone."""
RHO = "\N{GREEK SMALL LETTER RHO}"
Look = dict[str, Any]
"""Keyword arguments that say how something is drawn."""
WIDTH = 7.2
"""Of a journal's page, in inches."""

RC: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],  # The widest is the one measured.
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,  # A name may hold a dollar sign.
    "text.usetex": False,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": mpl.cycler(color=PALETTE),  # type: ignore[attr-defined]
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 8.5,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    "legend.fontsize": 7.5,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # Text stays text, which can be searched and edited.
    "svg.hashsalt": "pathshift",
    **{f"{axis}tick.color": MUTED for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": 7.5 for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
}

_UNDATED = {".svg": {"Date": None, "Creator": None}, ".pdf": {"CreationDate": None}}
_GEOMETRY = re.compile(r'(<path d=|<use xlink:href="#\w+" x=)("[^"]*"(?: y="[^"]*")?)')


def styled[**P, R](draw: Callable[P, R]) -> Callable[P, R]:
    """Make a function draw in this style, and leave the caller's settings as they are."""
    return mpl.rc_context(RC)(draw)


def panels(
    columns: int = 1, *, rows: int = 1, width: float = WIDTH, height: float = 2.8, **grid: Any
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its axes, row by row. Call it from a `styled` function."""
    figure = Figure((width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **grid).flat)


def legend(figure: Figure, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """Put a key under the panels, where it can hide no data."""
    labels = [shorten(label, 44) for label in labels]
    fit = int(figure.get_figwidth() * 14 // (max(map(len, labels)) + 7))
    figure.legend(handles, labels, loc="outside lower center", ncols=max(fit, 1))


def log_axis(axes: Axes, which: Literal["x", "y"]) -> None:
    """Make an axis logarithmic, with plain numbers on it."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    axis.set_major_locator(LogLocator(numticks=6))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axis.set_minor_locator(NullLocator())


def save(figure: Figure | Drawing, path: Path) -> None:
    """Write a figure in the format of the path's suffix. The same figure gives the same bytes."""
    if isinstance(figure, Drawing):
        figure.save(path)
    elif path.suffix == ".svg":
        as_drawing(figure).save(path)
    else:
        path.write_bytes(_rendered(figure, path.suffix))


def as_drawing(figure: Figure) -> Drawing:
    """Return a figure that shows in any notebook, whichever backend Matplotlib has."""
    return Drawing(_compact(_rendered(figure, ".svg").decode()))


@styled
def _rendered(figure: Figure, suffix: str) -> bytes:
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The viewer's fonts will have it.
        figure.savefig(content, format=suffix[1:], metadata=_UNDATED.get(suffix))
    return content.getvalue()


def _compact(markup: str) -> str:
    """Drop the document type, which names a web address, and digits far below a pixel."""

    def rounded(found: re.Match[str]) -> str:
        return found[1] + re.sub(r"(\.\d\d)\d+", r"\1", " ".join(found[2].split()))

    markup = re.sub(r"<!DOCTYPE[^>]*>\n", "", markup)
    return re.sub(r"\n +", "\n", _GEOMETRY.sub(rounded, markup))
