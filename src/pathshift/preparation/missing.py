"""The one rule for missing values. It never looks at the groups."""

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger


def complete(values: pd.DataFrame, source: str, qc: Ledger, *, ratios: bool) -> pd.DataFrame:
    """Drop features that more than half of the samples lack, and fill the other gaps.

    A gap gets the feature's mean over all samples, or 0 for log ratios. Each contrast refines that
    for its own samples, in `pathshift.stats.design.gaps`.
    """
    gaps = values.isna().to_numpy()
    if not gaps.any():
        return values
    kept = gaps.mean(axis=1) <= 0.5
    if not kept.any():
        raise InputError(
            source, "has no feature that half of the samples have", "Exclude the emptiest samples"
        )
    qc.record("features", "dropped", (~kept).sum(), "missing in more than half of the samples")
    filler = "0" if ratios else "the feature's mean over all samples"
    qc.record("values", "filled", gaps[kept].sum(), f"missing, and given {filler}")
    matrix = values.to_numpy()[kept]
    np.copyto(matrix, 0 if ratios else np.nanmean(matrix, axis=1, keepdims=True), where=gaps[kept])
    return pd.DataFrame(matrix, values.index[kept], values.columns, copy=False)
