"""Quantile and median normalisation of log2 values, which may have gaps."""

import numpy as np
from scipy import special

from pathshift.base.arrays import Floats

_FEWEST_STABLE, _STEPS = 50, 3

MIN_SHARED_FEATURES = 100


def normalise_quantiles(values: Floats, order_by: Floats) -> Floats:
    """Give every sample the samples' mean distribution, as limma's `normalizeQuantiles` does.

    Args:
        values: Features by samples.
        order_by: What ranks the features within a sample: the values themselves, or what they
            were before a floor tied the lowest. Ties share the quantile of their mean rank.
    """
    grid = np.linspace(0, 1, len(values))
    target = np.zeros(len(values))
    for sample in values.T:
        ordered = np.sort(sample[~np.isnan(sample)])
        target += np.interp(grid, np.linspace(0, 1, len(ordered)), ordered) / values.shape[1]
    normalised = np.full_like(values, np.nan)
    for column, sample in enumerate(order_by.T):
        seen = ~np.isnan(sample)
        _, tie, sizes = np.unique(sample[seen], return_inverse=True, return_counts=True)
        ranks = np.cumsum(sizes) - (sizes + 1) / 2
        normalised[seen, column] = np.interp(ranks / max(len(tie) - 1, 1), grid, target)[tie]
    return normalised


def median_offsets(values: Floats) -> Floats:
    """Return how far each sample's median lies from the mean of the medians.

    Only features that every sample has are used, if there are enough: a sample that lacks its
    faintest proteins would otherwise seem the brighter for it.
    """
    complete = ~np.isnan(values).any(axis=1)
    rows = complete if complete.sum() >= MIN_SHARED_FEATURES else slice(None)
    medians = np.array([np.nanmedian(sample[rows]) for sample in values.T])
    return np.asarray(medians - medians.mean())


def stable_offsets(logged: Floats) -> Floats:
    """Return how far each sample lies above the others in the half of the rows that vary least.

    A panel's other half may all have changed one way. The offsets are 0 if noise explains them.
    """
    rows = logged[~np.isnan(logged).any(axis=1)]
    rows = rows[np.ptp(rows, axis=1) > 0]
    rows, offsets = rows - rows.mean(axis=1, keepdims=True), np.zeros(logged.shape[1])
    if len(rows) < _FEWEST_STABLE:
        return offsets
    offsets = np.median(rows, axis=0)
    for _ in range(_STEPS):
        spreads = (rows - offsets).var(axis=1)
        offsets = rows[spreads <= np.median(spreads)].mean(axis=0)
    # Choosing the rows that fit makes the offsets noisier than a plain mean's.
    noise = 2 * np.median(spreads) / (len(rows) / 2)
    is_clear = np.square(offsets).sum() > noise * special.chdtri(len(offsets) - 1, 0.001)
    return np.asarray(offsets * is_clear)
