"""Whether a set of genes changed more than random sets do.

For a set with weights w and gene statistics x, `standardised` is the correlation of w with x over
all n genes, times the root of n - 1. If the genes were shuffled, it would have mean 0 and SD 1.
With x = (3, 2, 0, 0, 0) and the set of the first two genes, it is 0.968 * 2 = 1.94.

A few genes often have a very large x, so the normal tail would flatter a small set. `enrichment`
takes the tail from the genes' own distribution, by a saddlepoint approximation.
"""

import numpy as np
from scipy import special
from scipy.sparse import coo_array, csr_array

from pathshift.base.arrays import Floats

_BINS = 256
_TILTS = np.sinh(np.linspace(-5, 5, 801))
_BISECTIONS = 22
_NEAR_CENTRE = 0.3


def standardised(weights: csr_array, x: Floats) -> Floats:
    """Return each set's weighted sum of `x` as a z-score; 0 if it cannot vary."""
    rest, squares = x - x.sum() / max(len(x), 1), (weights * weights).sum(axis=1)
    own = squares - np.square(weights.sum(axis=1)) / max(len(x), 1)
    spread = np.sqrt(np.where(own > 1e-9 * squares, own, 0) * (rest @ rest) / max(len(x) - 1, 1))
    return np.asarray(weights @ rest / np.where(spread > 1e-9, spread, np.inf))


def enrichment(weights: csr_array, x: Floats) -> Floats:
    """Return the normal z whose upper tail equals that of each set's sum among random sets."""
    z = standardised(weights, x)
    if not (weights.nnz and np.ptp(x)):
        return z
    cumulants = _cumulants((x - x.mean()) / x.std())
    rows, distinct, repeats = _distinct_weights(weights)

    def derivative(order: int, tilt: Floats) -> Floats:
        terms = np.interp(tilt[rows] * distinct, _TILTS, cumulants[order])
        return np.bincount(rows, repeats * distinct**order * terms, len(z)).astype(float)

    low, high = np.full(len(z), -5.0), np.full(len(z), 5.0)
    for _ in range(_BISECTIONS):
        is_below = derivative(1, np.sinh(middle := (low + high) / 2)) < z
        low, high = np.where(is_below, middle, low), np.where(is_below, high, middle)
    tilt = np.sinh((low + high) / 2)
    reached = derivative(1, tilt)
    root = np.sqrt(np.maximum(2 * (tilt * reached - derivative(0, tilt)), 1e-12))
    # Barndorff-Nielsen's correction, bounded where a sum is as large as it can be.
    ratio = np.maximum(np.abs(tilt) * np.sqrt(derivative(2, tilt)) / root, 0.5)
    return np.where(root > _NEAR_CENTRE, np.sign(z) * (root + np.log(ratio) / root), z)


def _cumulants(x: Floats) -> tuple[Floats, Floats, Floats]:
    """Tabulate the cumulant generating function of `x` and its two derivatives, at `_TILTS`."""
    genes, edges = np.histogram(x, _BINS)
    values = np.histogram(x, edges, weights=x)[0][genes > 0] / genes[genes > 0]
    logs = np.outer(_TILTS, values) + np.log(genes[genes > 0] / len(x))
    tilted = special.softmax(logs, axis=1)
    mean = tilted @ values
    return special.logsumexp(logs, axis=1), mean, np.maximum(tilted @ values**2 - mean**2, 0)


def _distinct_weights(weights: csr_array) -> tuple[np.ndarray, Floats, Floats]:
    """List each set's distinct weights, scaled to length 1, with how often each occurs."""
    values, which = np.unique(weights.data, return_inverse=True)
    counts = coo_array((np.ones(weights.nnz), (weights.tocoo().row, which))).tocsr().tocoo()
    lengths = np.sqrt((weights * weights).sum(axis=1)).clip(1e-300)
    return counts.row, values[counts.col] / lengths[counts.row], counts.data
