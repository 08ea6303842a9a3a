"""A study as its files give it, before any normalisation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from pathshift.base.qc import Ledger

Scale = Literal["log2", "linear", "counts"]
Assay = Literal["expression", "spectral_counts", "protein_intensities"]


@dataclass
class RawStudy:
    """The chosen samples' values, with their genes named and their scale known.

    Attributes:
        source: The file or accession to name in errors.
        layout: What kind of file it is, in words, such as "featureCounts table".
        id_column: The column that names the features; "" where the format leaves no choice.
        values: Features by samples, NaN where missing. Parts of one gene are summed already.
        specimens: For each column of `values`, the row of `samples` that it measures.
        samples: The sample sheet, with one row for all technical replicates of a specimen.
        genes_of: The genes of each feature that has any.
        symbols: Each gene's symbol.
        scale: The scale of `values`.
        assay: What was measured.
        are_ratios: Whether a contrast compares the values with zero.
        organism: The scientific name, if known.
        normalised: The normalisation that the reader has applied already, such as "rma".
        unnormalised: A sample of log2 values from before that, for the QC figure.
        qc: What was read, dropped and merged.
    """

    source: str
    layout: str
    id_column: str
    values: pd.DataFrame
    specimens: list[str]
    samples: pd.DataFrame
    genes_of: Mapping[str, tuple[str, ...]]
    symbols: Mapping[str, str]
    scale: Scale
    assay: Assay
    are_ratios: bool
    organism: str | None
    normalised: str | None
    unnormalised: pd.DataFrame | None
    qc: Ledger


@dataclass
class RawTable:
    """A finished test of each feature, with their genes named.

    Attributes:
        source: The file to name in errors.
        layout: Which of its columns were read as what, in words.
        values: Each feature's `effect`, `t`, `mean` and mean `count`. Feature ids may repeat.
        has_scale: Whether `t` is known to be a t or a z.
        genes_of: The genes of each feature that has any.
        symbols: Each gene's symbol.
        organism: The scientific name, if known.
        qc: What was read and dropped.
    """

    source: str
    layout: str
    values: pd.DataFrame
    has_scale: bool
    genes_of: Mapping[str, tuple[str, ...]]
    symbols: Mapping[str, str]
    organism: str | None
    qc: Ledger
