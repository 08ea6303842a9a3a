"""Two classical tests, in a fraction of the time that `scipy.stats` takes to load and run them."""

import numpy as np
from scipy import special

from pathshift.base.arrays import Flags, Floats


def welch_p(rows: Floats, is_case: Flags) -> Floats:
    """Return each row's two-sided p-value in Welch's t-test; NaN if neither group varies."""
    case, control = rows[:, is_case], rows[:, ~is_case]
    a, b = (group.var(axis=1, ddof=1) / group.shape[1] for group in (case, control))
    with np.errstate(divide="ignore", invalid="ignore"):
        t = (case.mean(axis=1) - control.mean(axis=1)) / np.sqrt(a + b)
        freedom = (a + b) ** 2 / (a**2 / (case.shape[1] - 1) + b**2 / (control.shape[1] - 1))
    return np.asarray(2 * special.stdtr(freedom, -np.abs(t)))


def rank_sum_p(higher: Floats, lower: Floats) -> float:
    """Return Wilcoxon's one-sided rank-sum p-value, corrected for ties and for continuity."""
    m, n = len(higher), len(lower)
    levels, ties = np.unique(np.concatenate([higher, lower]).round(12), return_counts=True)
    if not (m and n and len(levels) > 1):
        return np.nan
    ranks = (ties.cumsum() - (ties - 1) / 2)[np.searchsorted(levels, higher.round(12))]
    variance = m * n / 12 * (m + n + 1 - (ties**3.0 - ties).sum() / ((m + n) * (m + n - 1)))
    return float(special.ndtr((m * (m + n + 1) / 2 + 0.5 - ranks.sum()) / np.sqrt(variance)))
