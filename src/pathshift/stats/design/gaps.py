"""Filling gaps with what a contrast's null hypothesis expects."""

import numpy as np
import pandas as pd

from pathshift.stats.design.algebra import estimator, residual_basis
from pathshift.stats.design.model import Design

_STEPS = 200


def refill(values: pd.DataFrame, gaps: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Replace filled values by the fit, to the observed ones, of the model without its contrast.

    A study's own filler is a mean over all its samples. Beside another cell line, group or batch,
    that can lie far from the samples of one contrast, and pass for an effect.

    Args:
        values: Genes or features by the design's samples, complete.
        gaps: Which of those values were filled, for the rows that have any.
        design: The contrast's model.
    """
    if gaps.empty:
        return values
    weights = estimator(design.matrix, design.contrast)
    tested = np.column_stack([weights / np.linalg.norm(weights), residual_basis(design.matrix)])
    null = residual_basis(tested)
    rows, is_gap = values.loc[gaps.index].to_numpy(copy=True), gaps.to_numpy()
    for _ in range(_STEPS):  # Fitting and filling in turn converge on least squares.
        change = (rows @ null @ null.T - rows) * is_gap
        rows += change
        if np.abs(change).max() < 1e-12:
            break
    refilled = values.copy()
    refilled.loc[gaps.index] = rows
    return refilled
