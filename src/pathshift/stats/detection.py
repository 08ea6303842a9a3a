"""What a missing value says, judged from how the chance of detection rises with the level.

Each sample has a logistic curve of its own. Where that is steep, a gap is a value under the
detection limit; where it is flat, gaps are accidents, and say nothing.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from pathshift.base.arrays import Flags, Floats

_FLAT_SLOPE = 0.3
_SHRINKAGE = 0.05
_BIAS_RIDGE = 5
_STEPS = 12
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
    levels = expected - expected.mean()
    intercept, slope = np.array(list(map(_curve, levels.T, ~is_gap.T))).T
    odds = intercept + slope * levels
    own = odds + _detectability(odds, ~is_gap)
    seen, slope = expit(own), np.maximum(slope, 0)
    span = (np.logaddexp(0, np.maximum(odds, own)) + 4 * seen + 1e-9) / (slope**2 + _FLAT_SLOPE**2)
    return Shortfall(slope * span, seen / span * variances[:, None], seen)


def selection_bias(t: Floats, imbalance: Floats) -> Floats:
    """Return the part of each t that goes with its row being likelier to be seen in one group.

    Under a sharp limit, `shortfall` leaves some of the bias. This is Heckman's (1979) second step.
    """
    slope = imbalance @ t.clip(-3, 3) / (imbalance @ imbalance + _BIAS_RIDGE)
    return np.asarray(slope * imbalance)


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
