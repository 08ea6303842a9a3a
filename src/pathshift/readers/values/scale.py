"""Telling counts, linear values and logarithms apart."""

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.config import StudySettings
from pathshift.model.raw_study import Scale
from pathshift.readers.values.measurements import Measurements

LARGEST_LOG = 50
"""No instrument reports 2 to this power."""
USUAL_LOG = 25
"""Most instruments stay under 2 to this power, and some count of reads always passes it."""
FEW_VALUES = 100
"""In a table no larger, the lack of negative values means nothing."""
SAMPLE_SIZE = 1_000_000


def settle_scale(
    values: Floats, measured: Measurements, study: StudySettings, qc: Ledger, *, ratios: bool
) -> Scale:
    """Return the scale in the config, else in the files, else that which the values show."""
    if study.scale != "auto":
        if cause := _contradiction(values, study.scale):
            raise InputError(
                measured.source,
                f"is declared {study.scale}, but {cause}",
                "Correct the study's scale, or set it to auto",
            )
        return study.scale
    if measured.scale:
        cause = _contradiction(values, measured.scale)
        if not cause or measured.assay != "expression":
            return measured.scale
        qc.record("scale", "warning", 1, f"the file says {measured.scale}, but {cause}")
    if ratios and np.nanmin(values) >= 0 and values.size > FEW_VALUES:
        raise InputError(
            measured.source,
            "should hold log ratios, but has no negative value",
            "Set scale: linear for plain ratios, or scale: log2 if these are log ratios",
        )
    if ratios and np.nanmax(np.abs(values)) <= LARGEST_LOG:
        return "log2"
    return _infer(values, measured, study)


def looks_logged(values: Floats) -> bool:
    """Whether values span the narrow range of log intensities, or straddle zero like log ratios."""
    some = _observed(values)
    if not some.size or some.max() > LARGEST_LOG or _whole_share(some) == 1:
        return False
    median, upper = np.quantile(some, [0.5, 0.9])
    is_narrow = some.max() < USUAL_LOG or some.max() < 2 * median
    return bool(some.min() < 0 or (upper > 4 and is_narrow and not _are_plain_ratios(some)))


def _infer(values: Floats, measured: Measurements, study: StudySettings) -> Scale:
    some = _observed(values)
    lowest, highest = np.nanmin(values), np.nanmax(values)
    if lowest >= 0 and not measured.probes and not looks_logged(values):
        # Estimated counts are fractional where reads are shared, and whole elsewhere.
        whole = _whole_share(some[some > 0])
        is_estimated = lowest == 0 and whole > 0.25 and highest > LARGEST_LOG
        is_counted = whole == 1 and (highest >= USUAL_LOG or study.normalize == "total")
        if is_counted or is_estimated or study.normalize == "tmm":
            return "counts"
    are_shares = lowest >= 0 and highest <= 1
    if np.mean(np.abs(some) > LARGEST_LOG) > 0.001 or are_shares or _are_plain_ratios(some):
        return "linear"
    if max(highest, -lowest) > LARGEST_LOG:
        raise InputError(
            measured.source,
            f"looks like log2 values, but ranges from {lowest:g} to {highest:g}",
            "Correct the stray values, or set scale: linear",
        )
    return "log2"


def _contradiction(values: Floats, scale: Scale) -> str | None:
    lowest, highest = np.nanmin(values), np.nanmax(values)
    span = f"its values range from {lowest:g} to {highest:g}"
    if scale == "log2":
        return span if max(highest, -lowest) > 2 * LARGEST_LOG else None
    if looks_logged(values):
        return f"{span}, as logarithms do"
    return span if scale == "counts" and lowest < 0 else None


def _are_plain_ratios(values: Floats) -> bool:
    """Whether values are positive and centred on 1, as ratios to a reference or a median are."""
    return bool(values.size > FEW_VALUES and values.min() > 0 and 2 / 3 < np.median(values) < 1.5)


def _observed(values: Floats) -> Floats:
    """Return the values that are not missing, from evenly spaced rows of a large table."""
    some = values[:: 1 + values.size // SAMPLE_SIZE]
    return some[~np.isnan(some)]


def _whole_share(values: Floats) -> float:
    return float(np.mean(values == np.round(values))) if values.size else 1
