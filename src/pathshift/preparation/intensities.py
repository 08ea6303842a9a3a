"""Quantile and median normalisation of log2 values, which may have gaps."""

import numpy as np

from pathshift.base.arrays import Floats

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
