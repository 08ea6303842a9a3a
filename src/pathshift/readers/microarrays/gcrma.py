"""gcRMA's background correction (Wu et al. 2004), with affinities fitted to each array.

This is the full model in its fast form. It replaces the first step of RMA.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import median_filter

from pathshift.base.arrays import Floats

PROBE_LENGTH = 25
KNOTS = np.linspace(1, PROBE_LENGTH, 6)
FLOOR = 6.0
"""k, the least signal that a probe is given."""
CORRELATION = 0.7
"""Rho, between the log non-specific binding of a perfect match and of its mismatch."""
STRETCH = 1.15
MEDIAN_WINDOW = 21
AFFINITY_BINS = 25
POINTS_PER_BIN = 200
LOESS_SPAN = 0.2
LOESS_FITS = 4
LOESS_KNOTS = 50


class Binding(NamedTuple):
    """What one array shows about binding: the affinity model, and sums for a pooled slope."""

    coefficients: Floats
    moments: Floats


class AffinityModel:
    """A probe's affinity as the sum of a smooth effect of position for each of its bases."""

    def __init__(self, sequences: Sequence[str]) -> None:
        bases = np.array(sequences, dtype=f"S{PROBE_LENGTH}").view("S1").reshape(-1, PROBE_LENGTH)
        self.perfect = _spline_terms(bases)
        middle = PROBE_LENGTH // 2
        flipped = bases[:, middle].tobytes().translate(bytes.maketrans(b"ACGT", b"TGCA"))
        bases[:, middle] = np.frombuffer(flipped, dtype="S1")
        self.mismatch = _spline_terms(bases)
        self._solver = np.linalg.pinv(np.cov(self.mismatch, rowvar=False, bias=True))

    def subtract_background(self, perfect: Floats, mismatch: Floats) -> tuple[Floats, Binding]:
        """Remove optical noise and non-specific binding from one array's probe pairs."""
        if np.ptp(mismatch) == 0:
            raise ValueError("the mismatches do not vary")
        optical = min(perfect.min(), mismatch.min()) - 1
        perfect, mismatch = perfect - optical, mismatch - optical
        log_mismatch = np.log2(mismatch)
        covariances = (log_mismatch - log_mismatch.mean()) @ self.mismatch / len(mismatch)
        coefficients = self._solver @ covariances
        affinity = self.perfect @ coefficients
        signal = _specific_signal(perfect, mismatch, affinity, self.mismatch @ coefficients)
        log_perfect = np.log2(perfect)
        terms = (affinity, log_perfect, affinity * log_perfect, affinity**2)
        return signal, Binding(coefficients, np.array([term.mean() for term in terms]))

    def adjust_specific_binding(self, signals: Floats, bindings: Sequence[Binding]) -> None:
        """Remove the effect of affinity from each row of signals, and stretch it, in place."""
        x, y, xy, xx = np.mean([binding.moments for binding in bindings], axis=0)
        slope = (xy - x * y) / (xx - x * x)
        for signal, binding in zip(signals, bindings, strict=True):
            affinity = self.perfect @ binding.coefficients
            logs = np.log(FLOOR + (signal - FLOOR) * 2 ** (-slope * (affinity - affinity.mean())))
            signal[:] = np.exp(logs.mean() + STRETCH * (logs - logs.mean()))


def _spline_terms(bases: np.ndarray) -> Floats:
    """Sum a natural spline basis, zero at the first position, over the places of A, C and G."""
    splines = CubicSpline(KNOTS, np.eye(len(KNOTS))[:, 1:], bc_type="natural")
    basis = splines(np.arange(1, PROBE_LENGTH + 1))
    return np.hstack([(bases == base) @ basis for base in (b"A", b"C", b"G")])


def _specific_signal(
    perfect: Floats, mismatch: Floats, perfect_affinity: Floats, mismatch_affinity: Floats
) -> Floats:
    """Subtract the expected non-specific binding, and shrink uncertain results to the floor."""
    curve = _binding_curve(mismatch_affinity, mismatch)
    residuals = np.log(mismatch) - np.interp(mismatch_affinity, *curve)
    variance = (1.4826 * np.median(residuals[residuals < 0])) ** 2
    shared = CORRELATION**2 * variance
    typical = np.interp(perfect_affinity, *curve)
    background = np.exp(typical + CORRELATION * residuals + (variance - shared) / 2)
    uncertainty = np.exp(2 * typical + variance) * (np.exp(variance) - np.exp(shared))
    excess = np.maximum(perfect - background, 0) + FLOOR
    log_excess = np.log(excess / FLOOR)
    expected = log_excess + FLOOR / excess
    weight = log_excess * expected / (expected**2 + uncertainty / excess**2)
    signal: Floats = FLOOR * np.exp(weight * log_excess)
    return signal


def _binding_curve(affinity: Floats, mismatch: Floats) -> tuple[Floats, Floats]:
    """Fit log intensity to affinity, on running medians that cover the affinities evenly."""
    order = np.argsort(affinity, kind="stable")
    x, y = affinity[order], np.log(median_filter(mismatch[order], size=MEDIAN_WINDOW))
    lowest, highest = np.quantile(x, [0.001, 0.999]).tolist()
    bins = pairwise(np.searchsorted(x, np.linspace(lowest, highest, AFFINITY_BINS + 1)))
    chosen = np.concatenate(
        [np.linspace(a, b - 1, min(b - a, POINTS_PER_BIN), dtype=int) for a, b in bins]
    )
    return _loess(x[chosen], y[chosen])


def _loess(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return the knots and values of a robust local-linear fit to points that are sorted by x."""
    knots = np.linspace(x[0], x[-1], LOESS_KNOTS)
    offsets = x - knots[:, None]
    reach = np.quantile(np.abs(offsets), LOESS_SPAN, axis=1, keepdims=True)
    nearness = np.clip(1 - np.abs(offsets / reach) ** 3, 0, None) ** 3
    trust = np.ones(len(x))
    for _ in range(LOESS_FITS):
        weights = nearness * trust
        s0, s1, s2 = ((weights * offsets**power).sum(axis=1) for power in range(3))
        fitted = (s2 * (weights @ y) - s1 * ((weights * offsets) @ y)) / (s0 * s2 - s1**2)
        errors = y - np.interp(x, knots, fitted)
        trust = np.clip(1 - (errors / (6 * np.median(np.abs(errors)))) ** 2, 0, None) ** 2
    return knots, fitted
