"""From simulated studies to the tables behind the DEAP paper's figures."""

import numpy as np
import pandas as pd

from pathshift.evaluation.simulation import ALPHA
from pathshift.evaluation.simulation.trials import CURVES, NULL, Point

METHODS = {
    "deap": "DEAP",
    "gsea": "GSEA",
    "spia": "SPIA",
    "by_length": "Divided by path length",
    "unsigned": "All signs +1",
    "whole_pathway": "Whole pathway",
    "gene_set": "Gene-set sum",
}
POOLED = "All pathways"

_LEVELS = np.arange(1, 11) / 100


def power(trials: pd.DataFrame) -> pd.DataFrame:
    """Return how often each method has p <= 0.05, along each curve."""
    curves = [
        _rejections(_at(trials, point), ALPHA, "power").assign(curve=name, **point._asdict())
        for name, points in CURVES.items()
        for point in points
    ]
    return _in_front(pd.concat(curves), ["curve", *Point._fields])


def type_one_error(trials: pd.DataFrame) -> pd.DataFrame:
    """Return how often each method rejects at each nominal level when nothing changes."""
    null = _at(trials, NULL)
    levels = [_rejections(null, level, "rate").assign(nominal=level) for level in _LEVELS]
    return _in_front(pd.concat(levels), ["nominal"])


def recovery(trials: pd.DataFrame) -> pd.DataFrame:
    """Return how often DEAP's path is made of exactly the genes that change."""
    effects = [
        _with_pooled(_at(trials, point))
        .groupby("pathway", sort=False)["recovered"]
        .mean()
        .reset_index()
        .assign(effect=point.effect)
        for point in CURVES["effect"]
    ]
    return _in_front(pd.concat(effects), ["effect"])


def _at(trials: pd.DataFrame, point: Point) -> pd.DataFrame:
    return trials[(trials[list(Point._fields)] == list(point)).all(axis=1)]


def _with_pooled(trials: pd.DataFrame) -> pd.DataFrame:
    """Count several pathways together as one more."""
    several = trials["pathway"].nunique() > 1
    return pd.concat([trials.assign(pathway=POOLED), trials]) if several else trials


def _rejections(trials: pd.DataFrame, level: float, name: str) -> pd.DataFrame:
    p = _with_pooled(trials).melt("pathway", list(METHODS), "method", "p")
    rejected = (p["p"] <= level).groupby([p["pathway"], p["method"]], sort=False)
    table = {
        name: rejected.mean(),
        "standard_error": rejected.sem(),
        "simulations": rejected.size(),
    }
    return pd.DataFrame(table).reset_index()


def _in_front(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    return table[[*columns, *table.columns.drop(columns)]].reset_index(drop=True)
