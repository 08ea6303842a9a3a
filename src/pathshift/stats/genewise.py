"""Each gene's effect and moderated t (Smyth 2004), as limma's lmFit and eBayes compute them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special

from pathshift.base.arrays import Floats
from pathshift.stats.design.algebra import estimator, residual_basis
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import benjamini_hochberg


class Prior(NamedTuple):
    """The scaled inverse chi-square distribution of the genes' variances."""

    df: float
    variance: float

    def weight(self, df: int) -> float:
        """Return the share that a gene's own variance, on `df`, has in its moderated one."""
        return df / (df + self.df)


def fit_prior(variances: Floats, df: int) -> Prior:
    """Match the mean and variance of the log variances, which have `df` degrees of freedom."""
    variances = np.maximum(variances, 1e-5 * (np.median(variances) or 1))
    logs = np.log(variances) + np.log(df / 2) - special.digamma(df / 2)
    if len(logs) < 2:
        return Prior(0, 0)
    excess = logs.var(ddof=1) - special.polygamma(1, df / 2)
    if excess <= 0:
        return Prior(np.inf, float(variances.mean()))
    half = _inverse_trigamma(excess)
    return Prior(2 * half, float(np.exp(logs.mean() + special.digamma(half) - np.log(half))))


def project(values: Floats, columns: Floats) -> Floats:
    """Return `values @ columns`, with exact zeros for a gene that is only rounding error."""
    projected = values @ columns
    size = np.abs(values).max(axis=1, keepdims=True) * np.abs(columns).sum(axis=0)
    return np.where(np.abs(projected) > 1e-13 * size, projected, 0)


def compare_rows(values: pd.DataFrame, design: Design, symbols: Mapping[str, str]) -> pd.DataFrame:
    """Test each row of `values`, and return the genes in order of significance."""
    weights, residuals = estimator(design.matrix, design.contrast), residual_basis(design.matrix)
    df = residuals.shape[1]
    effect = project(values.to_numpy(), weights[:, None])[:, 0]
    variance = np.square(project(values.to_numpy(), residuals)).mean(axis=1)
    prior = fit_prior(variance, df)
    own = prior.weight(df)
    moderated = np.maximum(own * variance + (1 - own) * prior.variance, np.finfo(float).tiny)
    t = effect / np.sqrt(moderated) / np.linalg.norm(weights)
    p = 2 * special.stdtr(min(df + prior.df, df * len(t)), -np.abs(t))
    table = pd.DataFrame(
        {
            "gene": values.index,
            "symbol": [symbols.get(gene, gene) for gene in values.index.tolist()],
            "effect": effect,
            "moderated_t": t,
            "p_value": p,
            "q_value": benjamini_hochberg(p),
            "mean": values.to_numpy().mean(axis=1),
        }
    )
    return table.sort_values(["p_value", "gene"], ignore_index=True)


def _inverse_trigamma(value: float) -> float:
    root = optimize.brentq(lambda log: np.log(special.zeta(2, np.exp(log)) / value), -20, 60)
    return float(np.exp(root))
