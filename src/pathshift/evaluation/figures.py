"""The figures of the `validate` target."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pathshift.evaluation.calibration import POOLED
from pathshift.evaluation.simulation import ALPHA
from pathshift.report import style


@style.styled
def relevance_figure(ranks: pd.DataFrame) -> Figure:
    """Show each study's target rank by method, from `ranks.tsv`."""
    figure, (axes,) = style.panels(height=4.2)
    by_method = ranks.groupby("method", sort=False)["percent"]
    names = [str(name) for name, _ in by_method]
    _strips(axes, names, [own for _, own in by_method])
    rows = np.arange(len(names))
    axes.plot(by_method.median(), rows, "|", color=style.ACCENT, ms=13, mew=2.2)
    axes.plot(by_method.mean(), rows, "D", color=style.CASE, ms=4.5, mew=0)
    axes.set(title="Where each study's known pathway ranks", xlim=(-1, 101))
    axes.set_xlabel("Rank, as % of the pathways (lower is better; 50 is chance)")
    style.legend(figure, axes.lines[-3:], ["a study", "median", "mean"])
    return figure


@style.styled
def calibration_figure(rates: pd.DataFrame) -> Figure:
    """Show each study's error rates beside the nominal one, from `calibration.tsv`."""
    figure, (axes,) = style.panels(height=1.2 + 0.24 * (rates["study"] == POOLED).sum())
    pooled = rates[rates["study"] == POOLED]
    studies = rates[rates["study"] != POOLED].groupby(["method", "column"], sort=False)["rate"]
    names = pooled["method"] + np.where(pooled["column"] == "p_value", ": ", ": any ")
    _strips(axes, (names + pooled["column"]).tolist(), [100 * own for _, own in studies])
    dots, rows = axes.lines[-1:], np.arange(len(pooled))
    margin = 200 * pooled["standard_error"].fillna(0)
    axes.hlines(rows, 100 * pooled["rate"] - margin, 100 * pooled["rate"] + margin, style.ACCENT)
    mean = axes.plot(100 * pooled["rate"], rows, "D", color=style.ACCENT, ms=4.5, mew=0)
    nominal = axes.axvline(100 * ALPHA, color=style.MUTED, lw=0.6, ls="--")
    axes.set(title="False positives with shuffled labels")
    axes.set_xlabel("% at or below 0.05: of tests for p_value, of shuffles otherwise")
    labels = ["nominal", "mean ± 2 standard errors", "a study"]
    marks = [nominal, *mean, *dots]
    style.legend(figure, marks, labels[: len(marks)])
    return figure


def _strips(axes: Axes, names: list[str], values: list[pd.Series[float]]) -> None:
    """Draw a row of dots for each name, each study at its own height."""
    for row, own in enumerate(values):
        heights = row + np.linspace(-0.22, 0.22, len(own) + 2)[1:-1]
        axes.plot(own, heights, "o", color=style.MUTED, ms=3, mew=0, alpha=0.6)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
