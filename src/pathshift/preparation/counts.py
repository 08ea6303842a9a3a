"""Counts of reads or spectra: the low-count filters, TMM and library-size scaling."""

import math

import numpy as np

from pathshift.base.arrays import Flags, Floats

MIN_READS = 10
MIN_MEAN_SPECTRA = 2
PRIOR_READS = 2
PRIOR_SPECTRA = 0.5


def samples_needed(n_samples: int) -> int:
    """Return in how many samples a gene must be expressed: a small group's worth."""
    return max(min(3, math.ceil(n_samples / 2)), n_samples // 10)


def has_enough_reads(counts: Floats) -> Flags:
    """Flag the genes with `MIN_READS` in enough samples, at the median library size."""
    sizes = np.nansum(counts, axis=0)
    expressed = counts >= MIN_READS * sizes / np.median(sizes)
    return np.asarray(expressed.sum(axis=1) >= samples_needed(len(sizes)))


def has_enough_spectra(counts: Floats) -> Flags:
    """Flag the proteins that average `MIN_MEAN_SPECTRA` a sample."""
    return np.asarray(counts.mean(axis=1) >= MIN_MEAN_SPECTRA)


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


def log_cpm(counts: Floats, sizes: Floats) -> Floats:
    """Return log2 counts per million, with a prior count in proportion to library size."""
    prior = PRIOR_READS * sizes / sizes.mean()
    cpm: Floats = (counts + prior) * (1e6 / (sizes + 2 * prior))
    return np.log2(cpm, out=cpm)


def log_share(counts: Floats, totals: Floats) -> Floats:
    """Return log2 counts at the mean total. The prior comes last, so all zeros stay equal."""
    return np.asarray(np.log2(counts * (totals.mean() / totals) + PRIOR_SPECTRA))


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
