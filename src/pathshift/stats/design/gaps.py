"""Filling gaps with what a contrast's null hypothesis expects."""

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.stats.design.algebra import estimator, residual_basis
from pathshift.stats.design.model import Design

_STEPS = 200


def fill(values: Floats, design: Design) -> Floats:
    """Fill each gap with the fit, to the observed values, of the model without its contrast."""
    is_gap = np.isnan(values)
    if not is_gap.any():
        return values
    weights = estimator(design.matrix, design.contrast)
    tested = np.column_stack([weights / np.linalg.norm(weights), residual_basis(design.matrix)])
    null = residual_basis(tested)
    some = is_gap.any(axis=1)
    rows, is_gap = values[some], is_gap[some]
    np.copyto(rows, np.nanmean(rows, axis=1, keepdims=True), where=is_gap)
    for _ in range(_STEPS):  # Fitting and filling in turn converge on least squares.
        change = (rows @ null @ null.T - rows) * is_gap
        rows += change
        if np.abs(change).max() < 1e-12:
            break
    filled = values.copy()
    filled[some] = rows
    return filled
