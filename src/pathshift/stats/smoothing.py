"""A robust local-linear smoother, for trends over thousands of genes."""

from collections.abc import Callable

import numpy as np

from pathshift.base.arrays import Floats

_BINS, _ANCHORS, _FITS = 400, 60, 4


def lowess(x: Floats, y: Floats, span: float = 0.5) -> Callable[[Floats], Floats]:
    """Return Cleveland's curve, which is level beyond the data. Close points are pooled."""
    bins = np.rint((x - x.min()) / (np.ptp(x) or 1) * _BINS).astype(np.intp)
    centres, sizes = np.linspace(x.min(), x.max(), _BINS + 1), np.bincount(bins, None, _BINS + 1)
    anchors = np.linspace(x.min(), x.max(), _ANCHORS)
    offsets = centres - anchors[:, None]
    nearest = np.argsort(np.abs(offsets), axis=1)
    last = (sizes[nearest].cumsum(axis=1) < span * len(x)).sum(axis=1)
    rows = np.arange(_ANCHORS)
    reach = np.abs(offsets[rows, nearest[rows, last], None]) + (np.ptp(x) or 1) / _BINS
    kernel = np.maximum(1 - np.abs(offsets / reach) ** 3, 0) ** 3

    trust = np.ones(len(x))
    for _ in range(_FITS):
        weight, total = (np.bincount(bins, sums, _BINS + 1) for sums in (trust, trust * y))
        s0, s1, s2 = ((kernel * offsets**power) @ weight for power in range(3))
        t0, t1 = ((kernel * offsets**power) @ total for power in range(2))
        s2 += 1e-6 * s0 * reach[:, 0] ** 2  # Points of one x give a level line.
        curve = (s2 * t0 - s1 * t1) / (s0 * s2 - s1**2)
        errors = np.abs(y - np.interp(x, anchors, curve))
        trust = np.maximum(1 - (errors / (6 * np.median(errors) + 1e-12)) ** 2, 1e-4) ** 2
    curve = curve.clip(y.min(), y.max())
    return lambda at: np.interp(at, anchors, curve)
