"""What a missing value says, judged from how the chance of detection rises with the level.

Each sample has a logistic curve of its own. Where that is steep, a gap is a value under the
detection limit; where it is flat, gaps are accidents, and say nothing.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc, expit, log_expit, softmax

from pathshift.base.arrays import Flags, Floats, Ints

_FLAT_SLOPE = 0.3
_SHRINKAGE = 0.05
_BIAS_RIDGE = 5
_STEPS = 12
_OFFSETS, _EM_STEPS = np.arange(-16.0, 7), 100
_RIDGE = np.diag([1e-3, 10.0])


class Shortfall(NamedTuple):
    """For each value: its shortfall and its weight if it is missing, and its chance to be seen."""

    distance: Floats
    weight: Floats
    chance: Floats


def shortfall(expected: Floats, is_gap: Flags, variances: Floats) -> Shortfall:
    """Say what a gap means, for each of the levels that the null hypothesis expects.

    The distance reaches well under the sample's limit, and is nil where a gap is no surprise, given
    how often the protein was seen.
    Distance times weight is the score of a gap in the likelihood, which offsets the upward bias
    of the values that were seen. Those have weight 1, and the `variances` of their rows.
    """
    odds, slope = _odds(expected, is_gap)
    own = odds + _detectability(odds, ~is_gap)
    seen, slope = expit(own), np.maximum(slope, 0)
    span = (np.logaddexp(0, np.maximum(odds, own)) + 4 * seen + 1e-9) / (slope**2 + _FLAT_SLOPE**2)
    return Shortfall(slope * span, seen / span * variances[:, None], seen)


def absence(expected: Floats, is_gap: Flags, is_case: Flags) -> tuple[Ints, Floats]:
    """Find the rows that one group lacks altogether, and the chance of that at their levels.

    It is the chance that either group has none of a row's values while the other has as many as
    here. Some proteins are harder to detect than their level says, as the other rows show.
    """
    sides = is_case, ~is_case
    is_absent = is_gap[:, is_case].all(axis=1) | is_gap[:, ~is_case].all(axis=1)
    rows = np.flatnonzero(is_absent)
    if not rows.size:
        return rows, np.empty(0)
    odds = _odds(expected, is_gap)[0]
    shares = _offset_shares(odds[~is_absent], is_gap[~is_absent])
    p, least = np.zeros(len(rows)), (~is_gap[rows]).sum(axis=1)
    for offset, share in zip(_OFFSETS, shares, strict=True):
        seen = expit(odds[rows] + offset)
        for none, some in (sides, sides[::-1]):
            size = some.sum()
            enough = bdtrc(least.clip(max=size) - 1, size, seen[:, some].mean(axis=1))
            p += share * (1 - seen[:, none]).prod(axis=1) * enough
    return rows, p.clip(1e-300, 1)


def selection_bias(t: Floats, imbalance: Floats) -> Floats:
    """Return the part of each t that goes with its row being likelier to be seen in one group.

    Under a sharp limit, `shortfall` leaves some of the bias. This is Heckman's (1979) second step.
    """
    slope = imbalance @ t.clip(-3, 3) / (imbalance @ imbalance + _BIAS_RIDGE)
    return np.asarray(slope * imbalance)


def _odds(expected: Floats, is_gap: Flags) -> tuple[Floats, Floats]:
    """Return each value's log odds of detection, and the slope of each sample's curve."""
    levels = expected - expected.mean()
    intercept, slope = np.array(list(map(_curve, levels.T, ~is_gap.T, strict=True))).T
    return intercept + slope * levels, slope


def _offset_shares(odds: Floats, is_gap: Flags) -> Floats:
    """Estimate how many rows add each of `_OFFSETS` to their odds, by expectation-maximisation."""
    signs = np.where(is_gap, -1, 1)
    fits = np.column_stack([log_expit(signs * (odds + own)).sum(axis=1) for own in _OFFSETS])
    fits, shares = softmax(fits, axis=1), np.full(len(_OFFSETS), 1 / len(_OFFSETS))
    for _ in range(_EM_STEPS):
        counts = shares * ((1 / (fits @ shares)) @ fits) + 1 / len(_OFFSETS)
        shares = counts / counts.sum()
    return shares


def _detectability(odds: Floats, is_seen: Flags) -> Floats:
    """Return what each row adds to its log odds of detection, to be seen as often as it was."""
    offset = np.zeros((len(odds), 1))
    for _ in range(_STEPS):
        seen = expit(odds + offset)
        surplus = (is_seen - seen).sum(axis=1, keepdims=True) - _SHRINKAGE * offset
        information = (seen * (1 - seen)).sum(axis=1, keepdims=True) + _SHRINKAGE
        offset += np.clip(surplus / information, -1, 1)
    return offset


def _curve(levels: Floats, is_seen: Flags) -> Floats:
    """Fit a logistic regression by Newton's steps. With few gaps, the slope stays near 0."""
    terms, coefficients = np.column_stack([np.ones(len(levels)), levels]), np.zeros(2)
    for _ in range(_STEPS):
        seen = expit(terms @ coefficients)
        information = terms.T * (seen * (1 - seen)) @ terms + _RIDGE
        coefficients += np.linalg.solve(
            information, (is_seen - seen) @ terms - _RIDGE @ coefficients
        )
    return coefficients
