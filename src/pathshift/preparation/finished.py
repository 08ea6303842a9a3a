"""From a finished table's features to its genes."""

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.model.changes import FinishedTable
from pathshift.model.libraries import DEEP, MIN_READS
from pathshift.model.raw_study import RawTable
from pathshift.preparation import collapse

_WHOLE_GENOME = 10_000
"""A table of this many genes lacks only those that were filtered out."""


def prepare_table(raw: RawTable) -> FinishedTable:
    """Average the rows of each gene."""
    qc = raw.qc
    features = collapse.average_repeats(raw.values.assign(row=range(len(raw.values))), qc)
    genes = collapse.average_features(features, raw.genes_of, qc, first_leads=False)
    if genes.empty:
        raise InputError(raw.source, "has no tested feature with a gene", "Check its annotation")
    qc.record("genes", "kept", len(genes), "ranked by the table's statistic")
    reading = f"{raw.layout}{'' if raw.has_scale else ', not a t or z'}; {len(genes):,} genes kept"
    expressed = _expressed(genes.pop("count"))
    about = genes.index.tolist(), raw.symbols, raw.organism
    return FinishedTable(raw.source, genes, *about, reading, qc, raw.has_scale, expressed)


def _expressed(counts: pd.Series[float]) -> frozenset[str] | None:
    """Return the genes that are expressed, from their mean counts, which may be unknown."""
    if len(counts) < _WHOLE_GENOME or 0 < counts.sum() < DEEP:
        return None
    return frozenset(counts.index[~(counts < MIN_READS)].tolist())
