"""From values on any scale to comparable log2 values. No step looks at the groups."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.model.libraries import Libraries
from pathshift.model.raw_study import RawStudy, Scale
from pathshift.preparation import counts
from pathshift.preparation.intensities import median_offsets, normalise_quantiles, stable_offsets

MIN_FEATURES = 1000
"""In a smaller table, `auto` cannot assume that most features are unchanged."""
MIN_PANEL = 100
"""From this many on, it can find the features that are."""


class Normalised(NamedTuple):
    """Log2 values before and after normalisation, the method's name, and any libraries."""

    before: pd.DataFrame
    after: pd.DataFrame
    method: str
    libraries: Libraries | None


def normalise(values: pd.DataFrame, measured: RawStudy, method: str) -> Normalised:
    """Filter low counts, take logarithms, and make the samples comparable."""
    scale, qc, ratios = measured.scale, measured.qc, measured.are_ratios
    _refuse_impossible(method, scale, measured)
    if scale != "log2":
        _refuse_empty_samples(values, measured.source)
    totals = values.sum().to_numpy()
    if scale == "counts":
        values = _drop_low_counts(values, measured, qc)
    raw = values.to_numpy()
    floor = 0.5 if scale == "counts" else choose_floor(raw)
    before = raw if scale == "log2" else np.log2(np.maximum(raw, floor))
    method = measured.normalised or method
    if method == "auto":
        method = _choose_method(before, scale, measured, ratios=ratios)

    libraries, are_spectra = None, measured.assay != "expression"
    if method == "tmm":
        if np.isnan(raw).any(axis=1).all():
            raise InputError(measured.source, "has a blank in every row", "Write 0 for no reads")
        libraries = counts.by_tmm(raw, totals, are_spectra=are_spectra)
    elif method == "total" and scale == "counts":
        libraries = counts.by_total(totals, are_spectra=are_spectra)
    if libraries:
        after = libraries.values(raw)
    elif method == "total":
        after = np.log2(np.maximum(raw * (totals.mean() / totals), floor))
    elif method == "quantile":
        after = normalise_quantiles(before, order_by=raw)
    elif method == "median":
        after = before - median_offsets(before)
    elif method == "stable":
        after = before - stable_offsets(before)
    else:
        after = before
    if scale == "linear" or (scale == "counts" and method not in {"tmm", "total"}):
        qc.record("values", "changed", (raw < floor).sum(), f"raised to {floor:g} before log2")
    qc.record("samples", "changed", values.shape[1], f"scale: {scale}; normalisation: {method}")
    frames = (pd.DataFrame(m, values.index, values.columns, copy=False) for m in (before, after))
    return Normalised(next(frames), next(frames), method, libraries)


def choose_floor(values: Floats) -> float:
    """Return the value that linear data is raised to before its logarithm, or 0 if all is positive.

    The floor is 1, unless the unit is so large that most positive values lie under it.
    """
    if np.nanmin(values) > 0:
        return 0
    some = values[:: 1 + values.size // 1_000_000]
    positive = some[some > 0]
    return float(positive.min()) if positive.size and np.quantile(positive, 0.75) <= 1 else 1


def _choose_method(logged: Floats, scale: Scale, measured: RawStudy, *, ratios: bool) -> str:
    if scale == "counts":
        return "tmm" if measured.assay == "expression" else "total"
    if ratios:
        return "none"
    if measured.assay != "expression" and scale == "linear":
        return "median"
    if len(logged) >= MIN_FEATURES:
        return "quantile" if scale == "linear" else "median"
    return "stable" if len(logged) >= MIN_PANEL and stable_offsets(logged).any() else "none"


def _drop_low_counts(values: pd.DataFrame, measured: RawStudy, qc: Ledger) -> pd.DataFrame:
    are_spectra = measured.assay != "expression"
    if are_spectra:
        qc.record("values", "filled", values.isna().sum().sum(), "blank counts, taken as 0")
        values = values.fillna(0)
    kept = counts.could_be_tested(values.to_numpy(), are_spectra=are_spectra)
    if not kept.any():
        cause = "has no feature with enough counts to test"
        raise InputError(measured.source, cause, "Set scale if these are not counts")
    qc.record("features", "dropped", (~kept).sum(), "low counts: too few for any contrast")
    values = values[kept]
    _refuse_empty_samples(values, measured.source)
    return values


def _refuse_empty_samples(values: pd.DataFrame, source: str) -> None:
    if len(empty := values.columns[~(values > 0).any()]):
        raise InputError(source, f"has no signal in {examples(empty)}", "List it under exclude")


def _refuse_impossible(method: str, scale: Scale, measured: RawStudy) -> None:
    if measured.normalised and method not in {"auto", measured.normalised}:
        cause = "does not apply to CEL files, which take rma or gcrma"
    elif method in {"rma", "gcrma"} and not measured.normalised:
        cause = "needs CEL files"
    elif (method == "tmm" and scale != "counts") or (method == "total" and scale == "log2"):
        cause = f"needs counts, but the values are {scale}"
    else:
        return
    raise InputError(measured.source, f"normalize: {method} {cause}", "Set normalize: auto")
