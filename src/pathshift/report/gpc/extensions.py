"""Figures of the GPC paper's two proposals: coordination of pathways, and disrupted samples."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from pathshift.base.arrays import Floats
from pathshift.report import FDR, style
from pathshift.report.text import probability, shorten

COUPLES, PAIRS = 8, 20
"""How many rows each figure has."""
_FAR = 6


@style.styled
def coordination_figure(table: pd.DataFrame, control: str, case: str) -> Figure:
    """Show the first rows of `gpc_coordination.tsv`, with specific changes before the others."""
    is_found = table["q_value"] <= FDR
    is_lead = is_found & table["specific"]
    shown = pd.concat([table[is_lead], table[~is_lead]]).head(COUPLES)
    figure, (axes,) = style.panels(height=1.1 + 0.36 * len(shown))
    marks: list[Line2D] = []
    for column, (colour, marker) in zip(("rho_control", "rho_case"), style.LOOKS, strict=False):
        marks += axes.plot(shown[column], range(len(shown)), marker, color=colour, ms=5.5, mew=0)
    labels = []
    for place, row in enumerate(shown.astype(object).fillna("").to_dict("records")):
        colour = style.INK if row["q_value"] <= FDR else style.FAINT
        arrow = {"arrowstyle": "->", "color": colour, "shrinkA": 3, "shrinkB": 3}
        axes.annotate("", (row["rho_case"], place), (row["rho_control"], place), arrowprops=arrow)
        star = " *" if row["specific"] and row["q_value"] <= FDR else ""
        axes.text(1.08, place, f"q = {probability(row['q_value'])}{star}", va="center")
        names = row["name"] or row["pathway"], row["other_name"] or row["other"]
        labels.append("\n".join(shorten(str(name), 48) for name in names))
    axes.axvline(0, color=style.FAINT, lw=0.6, zorder=0)
    axes.set_yticks(range(len(shown)), labels, fontsize=7)
    axes.set(xlim=(-1.05, 1.05), ylim=(len(shown) - 0.5, -0.6), xticks=np.linspace(-1, 1, 5))
    axes.set_xlabel(f"Correlation of the two summaries ({style.RHO})")
    axes.set_title(f"Coordination changes in {is_found.sum():,} of {len(table):,} couples")
    style.legend(figure, marks, [control, case])
    return figure


@style.styled
def disruption_figure(
    pairs: Sequence[str], groups: Mapping[str, tuple[Sequence[str], Floats]]
) -> Figure:
    """Show each group's samples, by name and as pairs by samples, from least to most disrupted."""
    sizes = [len(names) for names, _ in groups.values()]
    is_named = sum(sizes) <= 48
    height = 1.3 + 0.14 * len(pairs) + 0.5 * is_named
    widths = [max(size, sum(sizes) / 4) for size in sizes]
    figure, both = style.panels(2, height=height, width_ratios=widths, sharey=True)
    for axes, (group, (names, distances)) in zip(both, groups.items(), strict=True):
        order = np.argsort(distances.mean(axis=0), kind="stable")
        look: style.Look = {"cmap": "Purples", "vmin": 0, "vmax": _FAR, "interpolation": "none"}
        image = axes.imshow(distances[:, order], aspect="auto", **look)
        axes.set(title=shorten(group, 22), xticks=[], xlabel=f"{len(names):,} samples")
        axes.tick_params(length=0)
        if is_named:
            labels = [shorten(names[sample], 16) for sample in order]
            axes.set_xticks(range(len(order)), labels, rotation=90, fontsize=6.5)
    both[0].set_yticks(range(len(pairs)), [shorten(pair, 44) for pair in pairs], fontsize=6.5)
    figure.colorbar(image, ax=both, label="Distance", extend="max", aspect=4 + len(pairs))
    return figure
