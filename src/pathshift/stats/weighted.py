"""Least squares for many genes at once, each with its own weights."""

from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.stats.design.algebra import independent_columns
from pathshift.stats.design.model import Design

NO_WEIGHT = 1e-8
"""The weight of a gap. Unlike 0, it leaves every term estimable."""

_CELLS_AT_ONCE = 1_000_000


class WeightedFit(NamedTuple):
    """One fit for each gene.

    Attributes:
        fitted: Genes by samples.
        df: The values that have weight, less the terms that they can estimate.
        effect: The contrast's estimate, if it was fitted.
        variance: Its variance, for a residual variance of 1.
    """

    fitted: Floats
    df: Floats
    effect: Floats
    variance: Floats


def fit_weighted(
    values: Floats, weights: Floats, design: Design, null: bool = False
) -> WeightedFit:
    """Fit a design, or its `null` model, to genes by samples.

    Blocks are taken out as weighted means, so that many pairs cost little.
    """
    members = np.zeros((len(design.samples), 0))
    if design.blocks is not None and design.is_relative:
        members = np.eye(design.blocks.max() + 1)[design.blocks]
        members = members if np.allclose(design.estimator @ members, 0) else members[:, :0]
    matrix = np.hstack([members, design.null])
    matrix = matrix[:, independent_columns(matrix)[members.shape[1] :]]
    matrix = matrix if null else np.column_stack([matrix, design.tested])
    step = 1 + _CELLS_AT_ONCE // (len(matrix) * (matrix.shape[1] + 1))
    parts = (
        _fit(values[start : start + step], weights[start : start + step], matrix, members)
        for start in range(0, len(values), step)
    )
    return WeightedFit(*map(np.concatenate, zip(*parts, strict=True)))


def _fit(values: Floats, weights: Floats, matrix: Floats, members: Floats) -> WeightedFit:
    terms = np.empty((len(values), matrix.shape[1] + 1, len(matrix)))
    terms[:, :-1], terms[:, -1] = matrix.T, values
    if members.size:
        sums = np.tensordot(terms * weights[:, None], members, 1)
        terms -= (sums / (weights @ members)[:, None])[..., members.argmax(axis=1)]
    columns, weighted = terms[:, :-1], terms[:, :-1] * weights[:, None]
    inverse = np.linalg.inv(weighted @ columns.transpose(0, 2, 1))
    hats = inverse @ weighted
    coefficients = np.einsum("gts,gs->gt", hats, terms[:, -1])
    residuals = terms[:, -1] - np.einsum("gt,gts->gs", coefficients, columns)
    is_seen = weights > NO_WEIGHT
    rank = np.einsum("gts,gts,gs->g", hats, columns, is_seen) + (is_seen @ members > 0).sum(axis=1)
    last = coefficients[:, -1:].sum(axis=1), inverse[:, -1:, -1:].sum(axis=(1, 2))
    return WeightedFit(values - residuals, is_seen.sum(axis=1) - np.rint(rank), *last)
