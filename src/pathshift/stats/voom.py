"""Counts as log2 values in which depth is no effect, with precision weights (Law et al. 2014)."""

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.stats.design.model import Design
from pathshift.stats.smoothing import lowess

MIN_GENES = 50
"""Fewer show no trend of the variance with the count."""

_PRIOR = 0.5
_INFORMATIVE_COUNT = 2
_COUNTS: Floats = np.append(np.arange(20.0), np.geomspace(20, 1e5, 60))
_UNEVEN_DEPTH = 2
_LEAST_SPREAD = 0.1
_LOG_TIMES, _STEP = np.linspace(-30, 5, 141, retstep=True)


def log_counts(counts: Floats, sizes: Floats, design: Design) -> Floats:
    """Return log2 counts per million, as they are expected at the shallowest group's depth.

    log(count + 0.5) overstates a rare gene, the more so the smaller the library. So each count of
    a deeper library becomes the mean of that logarithm over all ways to thin it. The mean of the
    result is then the same at any depth, and for a count of more than a few it is voom's value.
    """
    depth = min(_depths(sizes, design))
    values: Floats = np.log2((counts + _PRIOR) * (1e6 / sizes))
    for sample in np.flatnonzero(sizes > depth):
        values[:, sample] += np.interp(counts[:, sample], _COUNTS, _thinning(depth / sizes[sample]))
    return values


def recentre(values: Floats, sizes: Floats, design: Design) -> Floats:
    """Where groups differ in depth, take out the offset that this gives their TMM factors."""
    depths, means = _depths(sizes, design), values.mean(axis=1, keepdims=True)
    if not _is_uneven(depths) or np.isfinite(means).sum() < 4 * MIN_GENES:
        return values
    ratios = (values - means)[means[:, 0] >= np.nanmedian(means)]
    cut = int(0.3 * len(ratios))
    offsets = np.sort(ratios, axis=0)[cut : len(ratios) - cut].mean(axis=0)
    return np.asarray(values - (offsets - offsets.mean()))


def precisions(values: Floats, sizes: Floats, design: Design) -> Floats:
    """Return each value's weight, from the genes' trend of variance with count."""
    if len(values) < MIN_GENES:
        return np.ones_like(values)
    residuals = values @ design.residuals @ design.residuals.T
    freedom = np.square(design.residuals).sum(axis=1)
    millions, depths = np.log2(sizes / 1e6), _depths(sizes, design)
    fitted = values - residuals + millions
    # One trend over deep and shallow groups would flatter the shallow ones.
    is_deep = sizes > np.sqrt(min(depths) * max(depths))
    is_split = _is_uneven(depths) and min(freedom[is_deep].sum(), freedom[~is_deep].sum()) > 1.9
    weights = np.empty_like(values)
    for own in (is_deep, ~is_deep) if is_split else (slice(None),):
        spread = (np.square(residuals[:, own]).sum(axis=1) / freedom[own].sum()) ** 0.25
        trend = lowess(fitted[:, own].mean(axis=1), np.maximum(spread, _LEAST_SPREAD))
        weights[:, own] = trend(fitted[:, own]) ** -4
    # The trend ends where the genes do, and a failed library lies far beyond that.
    expected = np.exp2(values.mean(axis=1, keepdims=True) + millions)
    return np.asarray(
        weights * np.clip(expected / _INFORMATIVE_COUNT, np.minimum(sizes / min(depths), 1), 1)
    )


def _is_uneven(depths: list[float]) -> bool:
    return max(depths) >= _UNEVEN_DEPTH * min(depths)


def _depths(sizes: Floats, design: Design) -> list[float]:
    """Return each group's median size; without groups, the quartiles of the sizes."""
    groups = np.array(design.groups)
    if len(set(design.groups)) == 1:
        return list(np.quantile(sizes, [0.25, 0.75]))
    return [float(np.median(sizes[groups == group])) for group in set(design.groups)]


def _thinning(share: float) -> Floats:
    """Return E log2(X + 0.5) - log2(share (c + 0.5)), with X binomial on each c of `_COUNTS`.

    log x is the integral of exp(-t) - exp(-xt) over log t, and E exp(-Xt) has a closed form.
    """
    t, counts = np.exp(_LOG_TIMES), _COUNTS[:, None]
    thinned = np.exp(counts * np.log1p(share * np.expm1(-t)) - _PRIOR * t)
    logs = (np.exp(-t) - thinned).sum(axis=1) * _STEP
    return np.asarray((logs - np.log(share * (_COUNTS + _PRIOR))) / np.log(2))
