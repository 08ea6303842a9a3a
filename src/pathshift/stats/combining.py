"""Joining the p-values of several tests."""

import numpy as np
from scipy import special

from pathshift.base.arrays import Floats


def simes(p: Floats) -> Floats:
    """Test that any row has an effect, for tests by hypotheses."""
    return np.asarray((np.sort(p, axis=0) * len(p) / np.arange(1, len(p) + 1)[:, None]).min(axis=0))


def partial_conjunction(p: Floats, least: int) -> Floats:
    """Test that at least `least` studies have an effect, for hypotheses by studies with gaps.

    It is Fisher's method on all but the `least - 1` smallest p-values (Benjamini and Heller 2008).
    With (1e-9, 0.5) and `least` 2 it gives 0.5: one study alone, however strong, is not enough.
    """
    rest = np.sort(p, axis=1)[:, least - 1 :].clip(np.finfo(float).tiny)
    studies = (~np.isnan(rest)).sum(axis=1)
    combined = special.chdtrc(2 * studies, -2 * np.nansum(np.log(rest), axis=1))
    return np.where(studies > 0, combined.clip(np.finfo(float).tiny), np.nan)
