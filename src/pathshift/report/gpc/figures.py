"""The kinds of figure in the GPC paper, from the tables of any GPC result."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pathshift.base.arrays import Floats
from pathshift.report import style
from pathshift.report.text import shorten

_SPAN = 0.75


@style.styled
def filters_figure(pathways: pd.DataFrame) -> Figure:
    """Show how many pathways each filter kept, and why, from `gpc_pathways.tsv`."""
    figure, (funnel, plane, factor) = style.panels(3, height=2.7, width_ratios=[0.8, 1.1, 1])
    summarised = pathways.dropna(subset="variance_explained")
    coherent = summarised[summarised["variance_explained"] > summarised["min_variance"]]
    tested = summarised[summarised["tested"]]
    counts = [len(table) for table in (pathways, summarised, coherent, tested)]
    steps = ["In the\ncollection", "Measured", "Enough\nvariance", "Tested"]
    bars = funnel.barh(steps, counts, 0.62, color=[*[style.FAINT] * 3, style.ACCENT])
    funnel.bar_label(bars, [f"{count:,}" for count in counts], padding=3)
    funnel.set(title="Pathways kept", xticks=[], xlim=(0, counts[0] * 1.3), ylim=(3.6, -0.6))
    funnel.spines["bottom"].set_visible(False)

    dots, bins = [], np.linspace(0, 1, 21).tolist()
    for table, colour in (summarised, style.FAINT), (tested, style.ACCENT):
        at = table["variance_explained"], table["alignment"]
        dots += plane.plot(*at, "o", ms=3, mew=0, color=colour)
        factor.stairs(
            *np.histogram(table["global_correlation"].clip(0, 1), bins), fill=True, color=colour
        )
    plane.set(title="How well one summary fits", xlabel="Variance explained", ylabel="Alignment")
    plane.set(xlim=(0, 1.03), ylim=(-0.03, 1.03))
    factor.set(title="One factor behind all?", xlabel="|r| with the study's PC1", ylabel="Pathways")
    factor.locator_params(axis="y", integer=True, nbins=5)
    style.legend(figure, dots, ["excluded", "tested"])
    return figure


@style.styled
def scores_figure(null: pd.DataFrame) -> Figure:
    """Compare observed with permuted scores (the paper's Figure 2), from `gpc_null.parquet`."""
    figure, (body, tail) = style.panels(2, height=2.7)
    observed, permuted = null["observed"].to_numpy(), null["permuted"].to_numpy()
    expected = permuted * (observed.sum() / permuted.sum())
    top = min(null["high"][observed > 0].max() * 1.1, 2)
    step = max(int((null["low"] < top).sum()) // (80 if observed.sum() > 5000 else 30), 1)
    starts = np.arange(0, len(null), step)
    edges = np.append(null["low"].to_numpy()[starts], 2)
    marks = []
    for counts, colour, fill in (expected, style.FAINT, True), (observed, style.ACCENT, False):
        look: style.Look = {"color": colour, "fill": fill, "lw": 0 if fill else 1.3}
        binned = np.add.reduceat(counts, starts)
        marks.append(body.stairs(binned, edges, **look))
        tail.stairs(binned[::-1].cumsum()[::-1], edges, **look)
    style.log_axis(tail, "y")
    body.set(title="All pairs", xlabel="GPC score", ylabel="Pairs", xlim=(0, top))
    body.yaxis.set_major_formatter("{x:,g}")
    tail.set(title="The upper tail", xlabel="GPC score", ylabel="Pairs at or above the score")
    tail.set(xlim=(0, top), ylim=(0.05, observed.sum() * 2))
    style.legend(figure, marks, ["labels permuted (mean)", "observed"])
    return figure


@style.styled
def coherence_figure(pathways: pd.DataFrame, control: str, case: str) -> Figure:
    """Show coherence against other genes and against size (Figure 3), from `gpc_pathways.tsv`."""
    figure, (quantiles, sizes) = style.panels(2, height=3)
    marks = []
    for group, (colour, marker) in zip(("control", "case"), style.LOOKS, strict=False):
        table = pathways.dropna(subset=[f"coherence_{group}", f"outside_{group}"])
        inside, outside = table[f"coherence_{group}"], table[f"outside_{group}"]
        look: style.Look = {"c": colour, "ms": 3.6, "mew": 0, "alpha": 0.75}
        marks += quantiles.plot(np.sort(outside), np.sort(inside), marker, **look)
        sizes.plot(table["n_genes"], inside, marker, **look)
    quantiles.axline((0, 0), slope=1, color=style.MUTED, lw=0.6, ls="--")
    quantiles.set(title="Members against other genes", xlim=(0, 1), ylim=(0, 1.02))
    quantiles.set(
        xlabel=f"Mean |{style.RHO}| of other genes (quantiles)", ylabel="Coherence (quantiles)"
    )
    style.log_axis(sizes, "x")
    sizes.set(title="Coherence and size", xlabel="Measured genes", ylabel="Coherence")
    sizes.set(xlim=(1, max(pathways["n_genes"].max() * 1.5, 11)), ylim=(0, 1.02))
    style.legend(figure, marks, [control, case])
    return figure


@style.styled
def variances_figure(variances: pd.DataFrame) -> Figure:
    """Show how scores vary by gene and by pathway (Figure 5), from `gpc_variances.parquet`."""
    figure, both = style.panels(2, height=2.4, sharex=True)
    bins = np.linspace(0, max(variances["variance"].max(), 1e-6), 41)
    kinds = ("feature", "gene", "pathways"), ("pathway", "pathway", "genes")
    for axes, (kind, noun, others) in zip(both, kinds, strict=True):
        found = variances["variance"][variances["kind"] == kind]
        axes.set(title=f"Within each {noun}", ylabel=f"{noun.capitalize()}s")
        axes.set_xlabel(f"Variance of its scores over {others}")
        axes.locator_params(nbins=5)
        axes.locator_params(axis="y", integer=True)
        if found.empty:
            note = f"Needs two or more {others}"
            axes.text(0.5, 0.5, note, transform=axes.transAxes, ha="center", color=style.MUTED)
            axes.set_yticks([])
        else:
            axes.stairs(*np.histogram(found, bins), fill=True, color=style.ACCENT)
    return figure


@style.styled
def pair_figure(
    groups: Mapping[str, tuple[Floats, Floats]], x_label: str, y_label: str, title: str = ""
) -> Figure:
    """Plot a gene against a pathway's summary (Figures 4 and 7). See `draw_pair`."""
    figure, (axes,) = style.panels(width=4.8, height=4)
    draw_pair(axes, groups)
    axes.set(title=shorten(title, 52), xlabel=shorten(x_label, 66), ylabel=shorten(y_label, 48))
    style.legend(figure, axes.lines[:: len(axes.lines) // len(groups)], list(groups))
    return figure


@style.styled
def draw_pair(axes: Axes, groups: Mapping[str, tuple[Floats, Floats]]) -> None:
    """Draw each group's x and y, controls first, with loess and least-squares fits and rugs."""
    for row, (name, (x, y)) in enumerate(groups.items()):
        colour, marker = style.LOOKS[row]
        size = 4.5 if len(x) < 100 else 2.5
        axes.plot(x, y, marker, color=colour, ms=size, mew=0, alpha=0.7, label=name)
        grid = np.linspace(x.min(), x.max(), 40)
        axes.plot(grid, loess(x, y, grid), color=colour)
        ends = grid[[0, -1]]
        axes.plot(ends, _line(x, y, np.ones(len(x)), ends), color=colour, lw=0.9, ls=(0, (4, 3)))
        rug: style.Look = {"color": colour, "ms": 5, "mew": 0.6}
        offset = np.full(len(x), 0.014 + 0.024 * row)
        axes.plot(x, offset, "|", transform=axes.get_xaxis_transform(), **rug)
        axes.plot(offset * 0.8, y, "_", transform=axes.get_yaxis_transform(), **rug)
    axes.margins(0.1)
    axes.locator_params(nbins=6)


def loess(x: Floats, y: Floats, at: Floats) -> Floats:
    """Fit a line around each point of `at`, with tricube weights on the nearest 75% of the data."""
    apart = np.abs(at[:, None] - x)
    reach = np.sort(apart, axis=1)[:, [max(int(_SPAN * len(x)), min(len(x), 6)) - 1]]
    weights = (1 - np.minimum(apart / np.maximum(reach, 1e-12), 1) ** 3) ** 3 + 1e-12
    return np.array([_line(x, y, w, point) for w, point in zip(weights, at, strict=True)])


def _line(x: Floats, y: Floats, weights: Floats, at: Floats) -> Floats:
    """Evaluate the weighted least-squares line."""
    mean_x, mean_y = np.average([x, y], axis=1, weights=weights)
    spread = weights @ (x - mean_x) ** 2
    slope = weights @ ((x - mean_x) * (y - mean_y)) / spread if spread else 0
    return np.asarray(mean_y + slope * (at - mean_x))
