"""The ways into proteomics data: a program's table, a plain table, or a sheet of runs."""

from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.config import ProteomicsSettings, StudySettings
from pathshift.readers.proteomics.layouts import RUN_LAYOUTS, STUDY_LAYOUTS, find_layout
from pathshift.readers.proteomics.protein_tables import (
    as_proteomics,
    drop_unwanted,
    read_study_table,
)
from pathshift.readers.proteomics.proteins import is_contaminant, is_decoy, is_protein_id
from pathshift.readers.proteomics.runs import read_runs
from pathshift.readers.values.measurements import Measurements

__all__ = [
    "is_protein_run",
    "is_protein_table",
    "read_protein_table",
    "read_runs",
    "recognise_proteins",
]

TYPICAL_COUNT = 100
"""The median of spectral counts lies far below this, and that of intensities far above."""


def is_protein_run(path: Path) -> bool:
    """Tell whether a file is one run's protein table, from Scavager or FragPipe."""
    return find_layout(path, RUN_LAYOUTS) is not None


def is_protein_table(path: Path) -> bool:
    """Tell whether a file is a study's protein table, from MaxQuant, FragPipe, DIA-NN or PAW."""
    return find_layout(path, STUDY_LAYOUTS) is not None


def read_protein_table(
    path: Path, settings: ProteomicsSettings, samples: pd.DataFrame | None
) -> Measurements:
    """Read such a table, without its decoys and contaminants."""
    layout = find_layout(path, STUDY_LAYOUTS)
    if layout is None:
        remedy = "Give the table as MaxQuant, FragPipe, DIA-NN or PAW wrote it"
        raise InputError(path, "is not a protein table", remedy)
    wanted = [] if samples is None else samples["sample"].tolist()
    return read_study_table(path, layout, settings, wanted)


def recognise_proteins(measurements: Measurements, study: StudySettings) -> Measurements:
    """Treat a plain table as proteomics if its ids or the study's settings say that it is.

    Decoys and contaminants are dropped. Unless the settings say otherwise, small whole numbers are
    spectral counts and large numbers are intensities; anything else is left for `scale` to settle.
    """
    settings, values = study.proteomics, measurements.values
    quantity = settings.quantity
    if quantity == "auto" and not _names_proteins(values.index.tolist(), settings.decoy_prefix):
        return measurements
    values = drop_unwanted(values, settings.decoy_prefix, measurements.source, measurements.qc)
    measurements.values = values
    if quantity == "auto":
        numbers = values.to_numpy()
        numbers = numbers[np.nan_to_num(numbers) != 0]
        if study.scale == "log2" or not numbers.size or numbers.min() < 0:
            return measurements
        large, whole = np.median(numbers) > TYPICAL_COUNT, (numbers % 1 == 0).all()
        if not large and (whole or study.scale == "counts" or study.normalize == "total"):
            quantity = "counts"
        elif not large or study.scale == "counts":
            return measurements
    return as_proteomics(measurements, counts=quantity == "counts")


def _names_proteins(ids: list[str], decoy_prefix: str) -> bool:
    """Tell whether most ids are protein accessions; some gene symbols look like one."""
    some = ids[:: len(ids) // 1000 + 1]
    targets = [text for text in some if not (is_decoy(text, decoy_prefix) or is_contaminant(text))]
    return 2 * sum(map(is_protein_id, targets)) > len(targets)
