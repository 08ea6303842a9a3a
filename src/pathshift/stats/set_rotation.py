"""The rotation test of a weighted sum of genes, which needs no random rotations.

Each gene is divided by a scale that treats all axes of the rotation space alike. A set's sum is
then linear in the data, and the share of all rotations that beat it is a t-test's p-value. This is
limma's `fry`, the limit of `roast`.
"""

from functools import cache

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.stats.combining import one_sided
from pathshift.stats.moderation import fit_prior

_QUANTILES = (np.arange(2000) + 0.5) / 2000


def rotation_p(weights: csr_array, coordinates: Floats) -> Floats:
    """Return each set's two-sided p-value, from genes by the axes of the rotation space."""
    squares, axes = np.square(coordinates), coordinates.shape[1]
    prior = fit_prior(squares[:, 1:].mean(axis=1), axes - 1)
    # The largest square is left out, so that a gene that changed is not scaled down for it.
    variances = (squares.sum(axis=1) - squares.max(axis=1)) / (axes - _usual_largest(axes))
    sums = weights @ (coordinates / np.sqrt(prior.moderate(variances, axes - 1))[:, None])
    return 2 * one_sided(np.abs(sums))[1]


@cache
def _usual_largest(axes: int) -> float:
    """Return the mean of the largest of so many squared standard normals."""
    return float(special.chdtri(1, 1 - _QUANTILES ** (1 / axes)).mean())
