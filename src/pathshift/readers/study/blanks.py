"""Values that were not measured."""

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.model.raw_study import Assay, Scale
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.scale import FEW_VALUES, has_detection_limit

NEAR_ZERO = 3
"""Where a log2 value of 0 is a measurement, many others lie within this of it."""
LOG_INTENSITY = 10
"""The median of a mass spectrometer's log2 intensities is above this."""


def refuse_empty(values: pd.DataFrame, source: str) -> None:
    """Refuse a table or a sample without a single value."""
    if values.empty:
        raise InputError(source, "holds no values", "Give a table of features by samples")
    if len(empty := values.columns[values.isna().all()]):
        raise InputError(source, f"has no values for {examples(empty)}", "List it under exclude")


def mark_undetected(
    values: pd.DataFrame, scale: Scale, measured: Measurements, qc: Ledger
) -> tuple[pd.DataFrame, Assay]:
    """Make missing the zeros that stand for "not detected", and return the assay that they show.

    Such zeros lie far below all other values. Outside arrays, only protein intensities have them.
    """
    matrix = values.to_numpy()
    zeros = matrix == 0
    if scale == "counts" or measured.assay != "expression":
        return values, measured.assay
    if scale == "linear":
        are_gaps = are_intensities = not measured.probes and has_detection_limit(matrix)
    elif not (zeros.any() or measured.proteins):
        are_gaps = are_intensities = False
    else:
        others = matrix[np.abs(matrix) > 0]
        is_high = others.size > 0 and np.median(others) > LOG_INTENSITY
        stand_apart = zeros.sum() > 10 * np.count_nonzero(others < NEAR_ZERO)
        are_gaps = stand_apart and (is_high or (zeros.mean() > 0.01 and zeros.size > FEW_VALUES))
        are_intensities = is_high and not measured.probes and (are_gaps or measured.proteins)
    if are_gaps or are_intensities:
        qc.record("values", "changed", zeros.sum(), "zeros far below all other values: missing")
        values = values.mask(zeros)
    return values, "protein_intensities" if are_intensities else "expression"
