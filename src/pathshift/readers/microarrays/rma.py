"""The three steps of RMA (Irizarry et al. 2003), with the defaults of Bioconductor's affy."""

import numpy as np
from scipy.special import log_ndtr

from pathshift.base.arrays import Floats, Ints

DENSITY_POINTS = 16_384
MAX_SWEEPS = 10
TOLERANCE = 0.01
BLOCK_VALUES = 2**20
"""How many values are polished at once, which bounds the working memory."""


def subtract_background(intensities: Floats) -> Floats:
    """Return one array's expected signal, under normal noise plus an exponential signal."""
    mean = _mode(intensities[intensities < _mode(intensities)])
    centred = intensities - mean
    noise = centred[centred < 0]
    sigma = np.sqrt(2 * np.sum(noise**2) / (len(noise) - 1))
    rate = 1 / _mode(centred[centred > 0])
    z = centred / sigma - rate * sigma
    signal: Floats = sigma * (z + np.exp(-(z**2) / 2 - log_ndtr(z)) / np.sqrt(2 * np.pi))
    return signal


def _mode(values: Floats) -> float:
    """Return the peak of an Epanechnikov density estimate with Silverman's bandwidth."""
    if len(values) < 2 or (low := values.min()) == (high := values.max()):
        raise ValueError("the intensities hardly vary")
    deviation = values.std(ddof=1)
    spread = np.subtract(*np.percentile(values, [75, 25])) / 1.34
    bandwidth = 0.9 * min(deviation, spread or deviation) * len(values) ** -0.2

    grid, step = np.linspace(
        low - 7 * bandwidth, high + 7 * bandwidth, DENSITY_POINTS, retstep=True
    )
    share, left = np.modf((values - grid[0]) / step)
    bins = left.astype(int)
    mass = np.bincount(bins, 1 - share, DENSITY_POINTS + 1)
    mass += np.bincount(bins + 1, share, DENSITY_POINTS + 1)

    half_width = np.sqrt(5) * bandwidth / step
    offsets = np.arange(-int(half_width), int(half_width) + 1)
    density = np.convolve(mass[:DENSITY_POINTS], 1 - (offsets / half_width) ** 2, mode="same")
    points = np.linspace(low - 3 * bandwidth, high + 3 * bandwidth, DENSITY_POINTS)
    return float(points[np.interp(points, grid, density).argmax()])


def equalise_quantiles(arrays: Floats) -> None:
    """Give every row the mean distribution, in place. Tied values take their mean rank."""
    target = np.zeros(arrays.shape[1])
    for array in arrays:
        target += np.sort(array)
    target /= len(arrays)
    for array in arrays:
        _, level, ties = np.unique(array, return_inverse=True, return_counts=True)
        ranks = np.cumsum(ties) - (ties + 1) / 2
        array[:] = np.interp(ranks, np.arange(len(target)), target)[level]


def summarise_probe_sets(arrays: Floats, sizes: Ints) -> Floats:
    """Return the log2 expression of each probe set (rows) on each array (columns).

    Args:
        arrays: Arrays by probes, on the linear scale, with the probes of a set side by side.
        sizes: The number of probes in each set.
    """
    starts = np.cumsum(sizes) - sizes
    expression = np.empty((len(sizes), len(arrays)))
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        blocks = -(-len(alike) * size * len(arrays) // BLOCK_VALUES)
        for block in np.array_split(alike, blocks):
            tables = arrays.T[starts[block, None] + np.arange(size)]
            expression[block] = median_polish(np.log2(tables, dtype=float))
    return expression


def median_polish(tables: Floats) -> Floats:
    """Return the overall plus column effects of each table in a stack, by Tukey's median polish."""
    count, rows, columns = tables.shape
    row_effects, column_effects = np.zeros((count, rows)), np.zeros((count, columns))
    active, residuals, previous = np.arange(count), tables.copy(), np.zeros(count)
    for _ in range(MAX_SWEEPS):
        for effects, axis in ((row_effects, 2), (column_effects, 1)):
            medians = _median(residuals, axis)
            effects[active] += medians
            residuals -= np.expand_dims(medians, axis)
        total = np.abs(residuals).sum(axis=(1, 2))
        moving = (total > 0) & (np.abs(total - previous) >= TOLERANCE * total)
        active, residuals, previous = active[moving], residuals[moving], total[moving]
    return column_effects + _median(row_effects, 1)[:, None]


def _median(values: Floats, axis: int) -> Floats:
    """Take medians by sorting, which on short axes is several times as fast as `np.median`."""
    ordered, length = np.sort(values, axis), values.shape[axis]
    twice: Floats = ordered.take((length - 1) // 2, axis) + ordered.take(length // 2, axis)
    return twice / 2
