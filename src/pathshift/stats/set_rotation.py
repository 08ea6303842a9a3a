"""The rotation test of a weighted sum of genes, which needs no random rotations.

Each gene is divided by a scale that no rotation changes. A set's sum is then linear in the data,
and the share of all rotations that beat it is a t-test's p-value. This is limma's `fry`, the limit
of `roast`. Where the groups' variances differ, the t-test is Welch's.
"""

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.stats.moderation import fit_prior
from pathshift.stats.rotation_space import mean_square


def rotation_p(weights: csr_array, coordinates: Floats, groups: tuple[int, ...]) -> Floats:
    """Return each set's two-sided p-value, from genes by the axes of the rotation space."""
    variances, df = mean_square(coordinates[:, 1:], groups)[0], min(groups)
    total = (np.square(coordinates[:, 0]) + df * variances) / (df + 1)
    scale = np.sqrt(fit_prior(variances, df).moderate(total, df + 1))
    return 2 * one_sided(np.abs((weights / scale).tocsr() @ coordinates), groups)[1]


def one_sided(sums: Floats, groups: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Return the t and the p-value of a rise, for fixed sums of genes in the rotation space."""
    variances, df = mean_square(sums[:, 1:], groups)
    t = sums[:, 0] / np.sqrt(variances).clip(1e-100)
    return t, special.stdtr(df, -t)
