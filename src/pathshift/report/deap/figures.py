"""DEAP's ranking, and the evidence behind one pathway's score."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.transforms import offset_copy

from pathshift.base.arrays import Floats
from pathshift.report import FDR, style
from pathshift.report.graph import draw_places
from pathshift.report.text import probability, shorten

_RANKED, _STEPS = 20, 30


@style.styled
def ranking_figure(pathways: pd.DataFrame) -> Figure:
    """Show the top of `deap.tsv`, beside the p-values of all of it."""
    top = pathways.head(_RANKED)
    height = max(1.1 + 0.17 * len(top), 2.4)
    figure, (ranked, spread) = style.panels(2, height=height, width_ratios=[1.5, 1])
    rows, strength, measure = np.arange(len(top)), top["rank_score"], "Rank score"
    if strength.isna().any():
        strength, measure = -np.log10(top["p_value"]), "\N{MINUS SIGN}log10 p"
    colours = np.where(top["q_value"] <= FDR, style.ACCENT, style.FAINT)
    _draw_bars(ranked, strength, colours, [f"q = {probability(q)}" for q in top["q_value"]])
    ranked.set_yticks(rows, [shorten(name, 40) for name in top["name"]])
    ranked.set(title="Pathways by rank", xlabel=measure)
    ranked.set_xlim(min(strength.min(), 0), max(strength.max(), 2) * 1.5)

    bins = 20 if len(pathways) > 100 else 10
    spread.stairs(*np.histogram(pathways["p_value"], bins, (0, 1)), fill=True, color=style.FAINT)
    flat = spread.axhline(len(pathways) / bins, color=style.INK, lw=0.8, ls="--")
    spread.set(title="All p-values", xlabel="p", ylabel="Pathways", xlim=(0, 1))
    spread.locator_params(axis="y", integer=True, nbins=5)
    keys = [Patch(color=style.ACCENT), flat]
    style.legend(figure, keys, [f"q ≤ {FDR}", "expected if nothing changed"])
    return figure


@style.styled
def evidence_figure(path: pd.DataFrame, null: Floats, score: float, p_value: float) -> Figure:
    """Show what a score rests on.

    Args:
        path: The best path's nodes, with `place`, `label`, `contribution` and `stability`.
        null: The pathway's scores under rotation.
        score: Its observed score.
        p_value: The rotation test's.
    """
    total = path["contribution"].sum()
    shown = path.loc[path["contribution"].abs().nlargest(_STEPS).index].sort_values("place")
    shares = shown["contribution"] / (total or np.inf)
    height = max(0.8 + 0.17 * len(shown), 1.9)
    figure, (share, stays, chance) = style.panels(3, height=height, width_ratios=[1, 1, 1.25])
    _draw_shares(share, shares, style.ACCENT, "Share of the score")
    _draw_shares(stays, shown["stability"], style.FAINT, "Stays on the path")
    share.set_yticks(range(len(shown)), shown["label"])
    share.tick_params(axis="y", pad=17)
    beside = offset_copy(share.get_yaxis_transform(), figure, -8.5, units="points")
    draw_places(share, np.c_[np.zeros(len(shown)), : len(shown)], shown["place"], transform=beside)
    cut = f"The {len(shown)} largest of {len(path)} nodes"
    share.set_xlabel(cut if len(shown) < len(path) else "Adds up to 100%")
    stays.set(xlabel="Share of bootstraps", xlim=(0, 1.35))

    counts, edges = np.histogram(null, 30)
    chance.stairs(counts, edges, fill=True, color=style.FAINT)
    chance.vlines(score, 0, counts.max() * 1.05, color=style.ACCENT, lw=1.6)
    is_right = score > (max(edges[-1], score) + min(edges[0], score)) / 2
    note = f"observed {score:.3g}\np = {probability(p_value)}"
    side = "right" if is_right else "left"
    chance.text(score, counts.max() * 1.08, note, ha=side, va="bottom", size=7, color=style.ACCENT)
    chance.set(title="Against chance", xlabel="Scores of rotated data", yticks=[])
    chance.set_ylim(0, counts.max() * (1.1 + 0.6 / height))
    chance.locator_params(axis="x", nbins=5)
    chance.spines["left"].set_visible(False)
    return figure


def _draw_shares(axes: Axes, shares: "pd.Series[float]", colour: str, title: str) -> None:
    """Draw bars of percentages, which need no axis."""
    _draw_bars(axes, shares, colour, [f"{share:z.0%}" for share in shares])
    axes.axvline(0, color=style.MUTED, lw=0.6)
    axes.set(title=title, xticks=[], yticks=[])
    axes.set_xlim(min(shares.min(), 0), max(shares.max(), 0.1) * 1.35)
    axes.spines[:].set_visible(False)


def _draw_bars(axes: Axes, lengths: "pd.Series[float]", colours: Any, notes: list[str]) -> None:
    """Draw bars from the top down, each with a note on its right."""
    axes.barh(range(len(lengths)), lengths, 0.62, color=colours)
    beyond = offset_copy(axes.transData, axes.get_figure(root=True), 3, units="points")
    for row, (length, note) in enumerate(zip(lengths, notes, strict=True)):
        axes.text(max(length, 0), row, note, va="center", size=7, transform=beyond, in_layout=False)
    axes.set_ylim(max(len(lengths), 4) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
