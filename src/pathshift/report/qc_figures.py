"""A study's quality: its distributions, its samples by PCA, and what became of its ids."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from pathshift.base.arrays import Floats
from pathshift.report import style
from pathshift.report.text import shorten
from pathshift.stats.design.labels import fold

_NAMED_SAMPLES, _MOST_SAMPLES = 40, 400
_ISOLATION = 4


@style.styled
def distributions_figure(distributions: pd.DataFrame) -> Figure:
    """Show each sample's depth, and its quantiles before and after, from `distributions.tsv`."""
    samples = distributions["sample"].nunique()
    is_named = samples <= _NAMED_SAMPLES
    figure, (sizes, *both) = style.panels(rows=3, height=5.6 if is_named else 5)
    for axes, stage, colour in zip(
        both, ("before", "after"), (style.MUTED, style.ACCENT), strict=True
    ):
        table = distributions[distributions["stage"] == stage].reset_index()
        # Of very many samples, an even choice by median keeps the two extremes.
        ranks = np.linspace(0, len(table) - 1, min(len(table), _MOST_SAMPLES)).round().astype(int)
        table = table.sort_values("median", kind="stable").iloc[ranks].sort_index()
        at, width = table.index.to_numpy() + 1, min(300 / len(table), 12)
        for low, high, thickness in ("q05", "q95", min(width / 2, 0.7)), ("q25", "q75", width):
            x, y = np.repeat(at, 3), table[[low, high]].assign(gap=np.nan).to_numpy().ravel()
            axes.plot(x, y, color=colour, lw=thickness, solid_capstyle="butt")
        axes.plot(at, table["median"], "_", color="white", ms=width, mew=1.2)
        axes.set(title=f"{stage.capitalize()} normalisation", ylabel="log2 value", xticks=[])
        axes.set_xlim(0.3, at.max() + 0.7)
    is_counted = table["total"].notna().all()
    sizes.vlines(at, 0, table["total" if is_counted else "detected"], style.CONTROL, lw=width)
    sizes.set(title="Library size" if is_counted else "Features with a value", xticks=[])
    sizes.set(xlim=both[0].get_xlim(), ylim=(0, None))
    sizes.yaxis.set_major_formatter(EngFormatter())
    if is_named:
        names = [_keep_ends(name) for name in table["sample"]]
        both[1].set_xticks(at, names, rotation=90, size=6.5)
    else:
        both[1].set_xlabel(f"{samples:,} samples, in the order of distributions.tsv")
    return figure


@style.styled
def samples_figure(expression: pd.DataFrame, groups: Sequence[str], control: str = "") -> Figure:
    """Show the samples on the first two principal components of genes by samples."""
    figure, (plane, scree) = style.panels(2, height=3.4, width_ratios=[2, 1])
    scores, shares = principal_components(expression.to_numpy(float))
    labels, marks = np.array(groups), []
    names = sorted(dict.fromkeys(groups), key=lambda name: fold(name) != fold(control))
    for name, (colour, marker) in zip(names, style.LOOKS, strict=False):
        size = 5 if len(groups) < 200 else 2.5
        marks += plane.plot(
            *scores[labels == name].T, marker, color=colour, ms=size, mew=0, alpha=0.8
        )
    plane.margins(0.08)
    _name_outliers(plane, scores, list(expression.columns))
    plane.set(title="Samples", xlabel=f"PC1 ({shares[0]:.0%})", ylabel=f"PC2 ({shares[1]:.0%})")
    plane.locator_params(nbins=6)
    scree.bar(np.arange(len(shares)) + 1, shares, 0.7, color=style.FAINT)
    scree.set(title="Variance explained", xlabel="Component", xticks=np.arange(len(shares)) + 1)
    scree.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    if len(names) > 1:
        style.legend(figure, marks, [name or "(blank)" for name in names])
    return figure


@style.styled
def identifiers_figure(qc: pd.DataFrame) -> Figure:
    """Show how many features were read, mapped, merged and lost, from a study's `qc.tsv`."""
    rows = qc[qc["item"].isin(["features", "genes"])]
    figure, (axes,) = style.panels(height=0.5 + 0.24 * len(rows))
    labels = [
        f"{item} {action}" if action == "read" else f"{item} {action}: {detail.split(':')[0]}"
        for item, action, detail in rows[["item", "action", "detail"]].to_numpy()
    ]
    colours = {"kept": style.CONTROL, "dropped": style.CASE, "warning": style.CASE}
    fills = [colours.get(action, style.FAINT) for action in rows["action"]]
    bars = axes.barh(range(len(rows)), rows["count"], 0.62, color=fills)
    axes.bar_label(bars, [f"{count:,}" for count in rows["count"]], padding=3)
    axes.set_yticks(range(len(rows)), [shorten(label, 70) for label in labels])
    axes.set(title="Ids mapped and lost", xticks=[], xlim=(0, rows["count"].max() * 1.2))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    return figure


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """Return the samples' first two scores, and the first eight components' shares of variance."""
    centred = values - values.mean(axis=1, keepdims=True)
    squares, axes = np.linalg.eigh(centred.T @ centred)
    squares = np.append(np.maximum(squares[::-1], 0), [0] * (len(squares) < 2))
    axes = np.pad(axes[:, :-3:-1], ((0, 0), (0, int(len(axes) < 2))))
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    return axes * signs * np.sqrt(squares[:2]), squares[:8] / (squares.sum() or 1)


def _name_outliers(axes: Axes, scores: Floats, samples: list[str]) -> None:
    """Name the samples that are far from all others, and so have room for a name."""
    apart = np.linalg.norm(scores[:, None] - scores, axis=2) + np.diag([np.inf] * len(scores))
    nearest = apart.min(axis=1)
    bar = max(_ISOLATION * np.median(nearest), np.ptp(scores, axis=0).max() / 6)
    for sample in np.flatnonzero(nearest > bar):
        side = 1 if scores[sample, 0] < np.mean(axes.get_xlim()) else -1
        look: style.Look = {"ha": "left" if side > 0 else "right", "va": "center", "size": 7}
        name = _keep_ends(samples[sample])
        axes.annotate(name, scores[sample], (5 * side, 0), textcoords="offset points", **look)


def _keep_ends(name: str) -> str:
    """Shorten a sample's name in the middle, since names often differ only at the end."""
    return shorten(name if len(name) <= 18 else f"{name[:7]}…{name[-10:]}", 18)
