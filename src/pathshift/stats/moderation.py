"""The prior distribution of the genes' variances (Smyth 2004), as limma's eBayes fits it."""

from typing import NamedTuple

import numpy as np
from scipy import special

from pathshift.base.arrays import Floats
from pathshift.stats.smoothing import lowess

TREND_GENES = 200
TREND_RATIO = 2
"""A trend counts if the variance changes by this factor over the middle 90% of the levels."""
_TREND_Z = 5
_NEWTON_STEPS = 20


class Prior(NamedTuple):
    """The scaled inverse chi-square distribution of the genes' variances."""

    df: float
    variance: float

    def weight(self, df: float | Floats) -> Floats:
        """Return the share that a gene's own variance, on `df`, has in its moderated one."""
        return np.asarray(df / np.maximum(df + self.df, 1e-300))

    def moderate(self, variances: Floats, df: float | Floats) -> Floats:
        """Return the posterior variances."""
        own = self.weight(df)
        return np.maximum(own * variances + (1 - own) * self.variance, np.finfo(float).tiny)


def fit_prior(variances: Floats, df: float | Floats) -> Prior:
    """Match the mean and variance of the log variances, which have `df` degrees of freedom."""
    df = np.broadcast_to(df, variances.shape)
    variances, df = variances[df > 0], df[df > 0]
    if len(variances) < 2:
        return Prior(0, float(variances.sum()))
    logs = _unbiased_logs(variances, df)
    freedoms, genes = np.unique(df, return_counts=True)
    excess = logs.var(ddof=1) - np.average(special.polygamma(1, freedoms / 2), weights=genes)
    if excess <= 0:
        return Prior(np.inf, float(_floored(variances).mean()))
    half = 0.5 + 1 / excess
    for _ in range(_NEWTON_STEPS):  # Smyth's (2004) inversion of the trigamma function
        trigamma = special.polygamma(1, half)
        half += float(trigamma * (1 - trigamma / excess) / special.polygamma(2, half))
    return Prior(2 * half, float(np.exp(logs.mean() + special.digamma(half) - np.log(half))))


def variance_trend(variances: Floats, df: Floats, levels: Floats) -> Floats | None:
    """Return the relative variance that each gene's level predicts, if that clearly differs."""
    known = (df > 0) & (variances > 1e-20)
    # Levels that differ by little more than their noise lie far out because of their variance.
    if known.sum() < TREND_GENES or levels.var() < variances.mean():
        return None
    logs = _unbiased_logs(variances[known], df[known])
    trend = lowess(levels[known], logs)(levels)
    is_clear = trend[known].std() * np.sqrt(len(logs)) > _TREND_Z * logs.std()
    is_large = np.ptp(np.quantile(trend, [0.05, 0.95])) > np.log(TREND_RATIO)
    return np.exp(trend - trend.mean()) if is_clear and is_large else None


def _floored(variances: Floats) -> Floats:
    return np.maximum(variances, 1e-5 * (np.median(variances) or 1))


def _unbiased_logs(variances: Floats, df: Floats) -> Floats:
    return np.asarray(np.log(_floored(variances)) + np.log(df / 2) - special.digamma(df / 2))
