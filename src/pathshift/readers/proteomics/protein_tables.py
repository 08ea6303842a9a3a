"""What a table of proteins needs beyond any other: no decoys or contaminants, and its assay."""

from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import StudySettings
from pathshift.readers.proteomics.proteins import is_contaminant, is_decoy, is_protein_id
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.scale import LARGEST_LOG

TYPICAL_COUNT = 100
"""The median of spectral counts lies far below this, and that of intensities far above."""


def recognise_proteins(measured: Measurements, study: StudySettings) -> Measurements:
    """Treat a table as proteomics if its layout, its ids or the study's settings say that it is.

    Decoys and contaminants are dropped. Where nothing names the quantity, small whole numbers are
    spectral counts and large numbers are intensities; anything else is left for `scale` to settle.
    """
    settings = study.proteomics
    quantity = measured.quantity or settings.quantity
    ids = measured.values.index.tolist()
    if quantity == "auto" and not _names_proteins(ids, settings.decoy_prefix):
        return measured
    measured.proteins = True
    measured.values = drop_unwanted(
        measured.values, settings.decoy_prefix, measured.source, measured.qc
    )
    numbers = measured.values.to_numpy()
    numbers = numbers[np.nan_to_num(numbers) != 0]
    if numbers.size and np.mean(numbers < 0) > 0.1:  # Log ratios have no detection limit.
        return measured
    if quantity == "auto":
        if study.scale == "log2" or not numbers.size or numbers.min() < 0:
            return measured
        large, whole = np.median(numbers) > TYPICAL_COUNT, (numbers % 1 == 0).all()
        is_counted = study.scale == "counts" or study.normalize == "total"
        if not large and (is_counted or (whole and study.scale == "auto")):
            quantity = "counts"
        elif not large or study.scale == "counts":
            return measured
    return as_proteomics(measured, counts=quantity == "counts")


def drop_unwanted(
    values: pd.DataFrame, decoy_prefix: str, source: str | Path, qc: Ledger
) -> pd.DataFrame:
    """Drop the groups that a decoy leads, and those that hold a contaminant."""
    ids = values.index.tolist()
    decoy = np.array([is_decoy(group.partition(";")[0], decoy_prefix) for group in ids], bool)
    contaminant = np.array([any(map(is_contaminant, group.split(";"))) for group in ids], bool)
    qc.record("features", "dropped", decoy.sum(), "decoy")
    qc.record("features", "dropped", (contaminant & ~decoy).sum(), "contaminant")
    if (decoy | contaminant).all():
        cause = f"holds nothing but decoys and contaminants, such as {examples(ids, 3)}"
        remedy = "Check proteomics.decoy_prefix; to measure a contaminant, remove its id's prefix"
        raise InputError(source, cause, remedy)
    return values.iloc[np.flatnonzero(~(decoy | contaminant))]


def as_proteomics(measurements: Measurements, counts: bool) -> Measurements:
    """Declare the assay. Among counts a blank is zero; among intensities a zero is missing."""
    values, qc = measurements.values, measurements.qc
    if counts:
        qc.record("values", "filled", values.isna().to_numpy().sum(), "a blank count is zero")
        measurements.values = values.fillna(0)
        measurements.scale, measurements.assay = "counts", "spectral_counts"
    else:
        qc.record("values", "changed", (values == 0).to_numpy().sum(), "zero intensity is missing")
        measurements.values = values.where(values != 0)
        measurements.scale = "linear" if (values > LARGEST_LOG).any(axis=None) else None
        measurements.assay = "protein_intensities"
    return measurements


def _names_proteins(ids: list[str], decoy_prefix: str) -> bool:
    """Tell whether most ids are protein accessions; some gene symbols look like one."""
    some = ids[:: len(ids) // 1000 + 1]
    targets = [text for text in some if not (is_decoy(text, decoy_prefix) or is_contaminant(text))]
    return 2 * sum(map(is_protein_id, targets)) > len(targets)
