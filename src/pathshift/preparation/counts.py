"""Counts of reads or spectra: the first filter, TMM and library-size scaling."""

import math

import numpy as np

from pathshift.base.arrays import Flags, Floats
from pathshift.model.libraries import MIN_MEAN_SPECTRA, MIN_READS, MIN_TOTAL_READS, Libraries

PRIOR_READS = 2
PRIOR_SPECTRA = 0.5

_FEWEST_SAMPLES = 3


def could_be_tested(counts: Floats, *, are_spectra: bool) -> Flags:
    """Flag the features that some contrast, among any of the samples, could keep."""
    totals, sizes = np.nansum(counts, axis=1), np.nansum(counts, axis=0)
    if are_spectra:
        return np.asarray(totals >= MIN_MEAN_SPECTRA * min(len(sizes), _FEWEST_SAMPLES))
    is_expressed = counts >= MIN_READS * sizes / sizes.max()
    return np.asarray(
        (is_expressed.sum(axis=1) >= min(len(sizes), 2)) & (totals >= MIN_TOTAL_READS)
    )


def by_tmm(counts: Floats, totals: Floats, *, are_spectra: bool) -> Libraries:
    """Scale to counts per million, with a prior count in proportion to library size, as edgeR does.

    The factors come from the complete rows, of those the well expressed if there are any.
    """
    counts = counts[~np.isnan(counts).any(axis=1)]
    needed = max(min(3, math.ceil(len(totals) / 2)), len(totals) // 10)
    is_expressed = (counts >= MIN_READS * totals / np.median(totals)).sum(axis=1) >= needed
    if not are_spectra and counts[is_expressed].any(axis=0).all():
        counts = counts[is_expressed]
    sizes = counts.sum(axis=0) * tmm_factors(counts)
    prior = PRIOR_READS * sizes / sizes.mean()
    gain = 1e6 / (sizes + 2 * prior)
    return Libraries(totals, sizes, gain, prior * gain, are_spectra)


def by_total(totals: Floats, *, are_spectra: bool) -> Libraries:
    """Scale to the mean total. The prior comes last, so all zeros stay equal."""
    offset = np.full(len(totals), PRIOR_SPECTRA)
    return Libraries(totals, totals, totals.mean() / totals, offset, are_spectra)


def tmm_factors(counts: Floats) -> Floats:
    """Return the trimmed-mean-of-M-values factors (Robinson and Oshlack 2010), with product 1.

    The reference is the sample whose upper quartile is nearest the mean, as in edgeR.
    """
    counts = np.asfortranarray(counts)
    seen = (counts > 0).any(axis=1)
    quartiles = np.array([np.quantile(sample[seen], 0.75) / sample.sum() for sample in counts.T])
    if np.median(quartiles) > 0:
        reference = counts[:, np.argmin(np.abs(quartiles - quartiles.mean()))]
    else:
        reference = counts[:, np.argmax(np.sqrt(counts).sum(axis=0))]
    log_factors = np.array([_trimmed_mean_ratio(sample, reference) for sample in counts.T])
    return np.asarray(np.exp2(log_factors - log_factors.mean()))


def _trimmed_mean_ratio(sample: Floats, reference: Floats) -> float:
    """Average the log ratios by precision, trimming 30% by ratio and 5% by abundance each way."""
    size, reference_size = sample.sum(), reference.sum()
    both = (sample > 0) & (reference > 0)
    if not both.any():
        return 0
    share, reference_share = sample[both] / size, reference[both] / reference_size
    ratios = np.log2(share / reference_share)
    kept = _middle(ratios, 0.3) & _middle(np.log2(share) + np.log2(reference_share), 0.05)
    if not kept.any() or np.abs(ratios).max() < 1e-6:
        return 0
    variances = (1 / share - 1) / size + (1 / reference_share - 1) / reference_size
    return float(np.average(ratios[kept], weights=1 / variances[kept]))


def _middle(values: Floats, trim: float) -> Flags:
    """Flag the values whose rank is not within `trim` of either end. Ties share their mean rank."""
    ordered, cut = np.sort(values), math.floor(len(values) * trim)
    low, high = ordered[cut], ordered[-cut - 1]
    kept = (values > low) & (values < high)
    for edge in (low, high):
        rank = (ordered.searchsorted(edge, "left") + 1 + ordered.searchsorted(edge, "right")) / 2
        if cut + 1 <= rank <= len(values) - cut:
            kept |= values == edge
    return np.asarray(kept)
