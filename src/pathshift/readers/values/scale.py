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
SMALL_COUNT = 100
"""Of a study's read counts, over 1% lie below this. Of its raw intensities, fewer do."""
PANEL = 800
"""A table of no more features may be a targeted assay's."""
SAMPLE_SIZE = 1_000_000
_USUAL_CT = 21
_LIKE_LOGS = "its values span the narrow range of logarithms"


def settle_scale(
    values: Floats, measured: Measurements, study: StudySettings, qc: Ledger, *, ratios: bool
) -> Scale:
    """Return the scale in the config, else in the files, else that which the values show."""
    if study.scale == "ct":
        if np.nanmax(np.abs(values)) > LARGEST_LOG:
            fault = f"is declared ct, but reaches {np.nanmax(np.abs(values)):g}"
            raise InputError(measured.source, fault, "Write NA for a well that never rose")
        return "log2"
    if study.scale != "auto":
        if cause := _impossibility(values, study.scale):
            raise InputError(
                measured.source,
                f"is declared {study.scale}, but {cause}",
                "Correct the study's scale, or set it to auto",
            )
        if study.scale != "log2" and looks_logged(values) and not _noise_grows(values):
            qc.record("scale", "warning", 1, f"declared {study.scale}, but {_LIKE_LOGS}")
        return study.scale
    if measured.scale:
        cause = _impossibility(values, measured.scale)
        if measured.scale == "linear" and looks_logged(values):  # GEO's submitters err here.
            cause = _LIKE_LOGS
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
    return bool(some.min() < 0 or (upper > 4 and is_narrow and not _centre_on_one(some)))


def has_detection_limit(values: Floats) -> bool:
    """Whether linear values hold zeros or blanks, and then next to nothing until far above them."""
    some = values[:: 1 + values.size // SAMPLE_SIZE]
    positive = some[some > 0]
    if positive.size in (0, some.size) or (some < 0).any():
        return False
    low, median = np.quantile(positive, [0.01, 0.5])
    are_no_counts = median > 1e5 or ((some == 0).any() and _whole_share(positive) < 0.25)
    return bool(low > SMALL_COUNT and are_no_counts)


def _infer(values: Floats, measured: Measurements, study: StudySettings) -> Scale:
    some = _observed(values)
    lowest, highest = np.nanmin(values), np.nanmax(values)

    def doubt(cause: str, remedy: str) -> InputError:
        return InputError(
            measured.source, f"ranges from {lowest:g} to {highest:g}, {cause}", remedy
        )

    if lowest >= 0 and not (measured.probes or looks_logged(values) or has_detection_limit(values)):
        # Estimated counts are fractional where reads are shared, and whole elsewhere.
        whole = _whole_share(some[some > 0])
        is_estimated = lowest == 0 and whole > 0.25 and highest > LARGEST_LOG
        if study.normalize == "tmm" or (whole == 1 and study.normalize == "total"):
            return "counts"
        if is_estimated or (whole == 1 and highest >= USUAL_LOG):
            if _lacks_small_counts(values):
                raise doubt(
                    "in whole numbers, but lacks the small ones that read counts have",
                    "Set scale: counts or scale: linear, or proteomics.quantity: intensity",
                )
            return "counts"
        if whole == 1 and some.size > FEW_VALUES:
            raise doubt("as low counts and rounded logarithms both do", "Set scale: counts or log2")
    if np.mean(np.abs(some) > LARGEST_LOG) > 0.001 or (lowest >= 0 and highest <= 1):
        return "linear"
    if max(highest, -lowest) > LARGEST_LOG:
        raise doubt(
            "but otherwise looks like log2 values", "Correct the strays, or set scale: linear"
        )
    if lowest < 0:
        return "log2"
    if _centre_on_one(some) and _rows_are_level(values):
        return "linear"
    usual = max(USUAL_LOG, 3 * float(np.median(some[some > 0])))
    has_long_tail = some.size > FEW_VALUES and highest > usual
    if _centre_on_one(some) or has_long_tail or _noise_grows(values):
        raise doubt("and could be linear values or logarithms", "Set scale: linear or scale: log2")
    is_plain = not (measured.proteins or measured.probes or measured.layout.startswith("AnnData"))
    if is_plain and len(values) <= PANEL and np.median(some) > _USUAL_CT and some.size > FEW_VALUES:
        raise doubt(
            "as qPCR's cycle thresholds do, which fall as a gene rises", "Set scale: ct or log2"
        )
    return "log2"


def _impossibility(values: Floats, scale: Scale) -> str | None:
    """Say why values cannot be on a scale. A background may take some linear ones below zero."""
    lowest, highest = np.nanmin(values), np.nanmax(values)
    is_impossible = {
        "log2": max(highest, -lowest) > 2 * LARGEST_LOG,
        "counts": lowest < 0,
        "linear": highest <= LARGEST_LOG and np.mean(_observed(values) < 0) > 0.25,
    }
    return f"its values range from {lowest:g} to {highest:g}" if is_impossible[scale] else None


def _lacks_small_counts(values: Floats) -> bool:
    """Whether whole numbers have no small ones, though they are huge or often missing."""
    some = values[:: 1 + values.size // SAMPLE_SIZE]
    low, median = np.quantile(some[some > 0], [0.01, 0.5])
    return bool(low > SMALL_COUNT and (median > 1e4 or np.mean(some > 0) < 0.9))


def _centre_on_one(values: Floats) -> bool:
    """Whether values are positive with a median near 1, as plain ratios and log2(x + 1) can be."""
    return bool(values.size > FEW_VALUES and values.min() > 0 and 2 / 3 < np.median(values) < 1.5)


def _rows_are_level(values: Floats) -> bool:
    """Whether genes differ no more than samples do, as ratios to a reference or a median do."""
    means, spreads = _row_moments(values)
    return bool(means.size and np.ptp(np.quantile(means, [0.25, 0.75])) < 2 * np.median(spreads))


def _noise_grows(values: Floats) -> bool:
    """Whether a gene's spread is in proportion to its level, as it is before a logarithm.

    It also grows among an array's faintest log2 values, so beyond a panel the levels must span a
    factor of 4. Their upper half must not deny it.
    """
    means, spreads = map(np.log, _row_moments(values))
    if len(means) < 8:
        return False
    is_narrow = np.ptp(np.quantile(means, [0.05, 0.95])) < np.log(4)
    if is_narrow and (len(values) > PANEL or not np.ptp(means)):
        return False
    upper = means >= np.median(means)
    slope, error = _slope(means, spreads)
    upper_slope, upper_error = _slope(means[upper], spreads[upper])
    return (
        max(0.6, (4 if is_narrow else 2.5) * error) < slope < 1.3 + 2 * error
        and upper_slope + 2 * upper_error > 0.5
    )


def _row_moments(values: Floats) -> tuple[Floats, Floats]:
    """Return the mean and SD of the positive values, in the rows where these vary."""
    some = np.ma.masked_less_equal(np.nan_to_num(values[:: 1 + values.size // SAMPLE_SIZE]), 0)
    means, spreads = some.mean(axis=1).filled(0), some.std(axis=1).filled(0)
    varies = spreads > 1e-9 * means
    return means[varies], spreads[varies]


def _slope(x: Floats, y: Floats) -> tuple[float, float]:
    """Return the least-squares slope and its standard error."""
    x, y = x - x.mean(), y - y.mean()
    spread = max(float(x @ x), 1e-12)
    slope = x @ y / spread
    return float(slope), float(np.sqrt(np.sum((y - slope * x) ** 2) / (len(x) - 2) / spread))


def _observed(values: Floats) -> Floats:
    """Return the values that are not missing, from evenly spaced rows of a large table."""
    some = values[:: 1 + values.size // SAMPLE_SIZE]
    return some[~np.isnan(some)]


def _whole_share(values: Floats) -> float:
    return float(np.mean(values == np.round(values))) if values.size else 1
