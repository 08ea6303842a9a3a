"""What the permuted scores of all pairs together say of a score."""

import numpy as np

from pathshift.base.arrays import Floats, Ints
from pathshift.base.significance import FDR
from pathshift.stats.resampling import p_values


def q_values(observed: Ints, permuted: Ints) -> Floats:
    """Return each bin's Benjamini-Hochberg q-value, from the histograms of the scores."""
    reached = observed[::-1].cumsum()[::-1]
    return np.minimum.accumulate(_p_values(permuted) * observed.sum() / np.maximum(reached, 1))


def detectable(permuted: Ints, pairs: int) -> float:
    """Return the score at which one pair among so many is significant; NaN if none would be."""
    enough = np.flatnonzero(_p_values(permuted) * pairs <= FDR)
    return float(2 * enough[0] / len(permuted)) if len(enough) else np.nan


def _p_values(permuted: Ints) -> Floats:
    return p_values(permuted[::-1].cumsum()[::-1], int(permuted.sum()))
