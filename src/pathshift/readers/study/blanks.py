"""Values that were not measured."""

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger

FAR_FROM_ZERO = 10
"""Among log2 values that are nearly all above this, a zero cannot be a measurement."""


def refuse_empty(values: pd.DataFrame, source: str) -> None:
    """Refuse a table or a sample without a single value."""
    if values.empty:
        raise InputError(source, "holds no values", "Give a table of features by samples")
    if len(empty := values.columns[values.isna().all()]):
        raise InputError(source, f"has no values for {examples(empty)}", "List it under exclude")


def without_zeros(logged: pd.DataFrame, qc: Ledger) -> pd.DataFrame:
    """Take the zeros out of log2 intensities in which they stand for "not detected"."""
    matrix = logged.to_numpy()
    zeros, n_high = matrix == 0, np.count_nonzero(matrix > FAR_FROM_ZERO)
    if not zeros.any() or n_high <= 0.99 * np.count_nonzero(np.abs(matrix) > 0):
        return logged
    qc.record("values", "changed", zeros.sum(), "zeros far below all other log2 values: missing")
    return logged.mask(zeros)
