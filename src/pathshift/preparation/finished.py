"""From a finished table's features to its genes."""

from pathshift.base.errors import InputError
from pathshift.model.changes import FinishedTable
from pathshift.model.raw_study import RawTable
from pathshift.preparation import collapse


def prepare_table(raw: RawTable) -> FinishedTable:
    """Average the rows of each gene."""
    qc = raw.qc
    features = collapse.average_repeats(raw.values.assign(row=range(len(raw.values))), qc)
    genes = collapse.average_features(features, raw.genes_of, qc, first_leads=False)
    if genes.empty:
        raise InputError(raw.source, "has no tested feature with a gene", "Check its annotation")
    qc.record("genes", "kept", len(genes), "ranked by the table's statistic, without p-values")
    reading = f"{raw.layout}; {len(genes):,} genes kept; no samples, so no p-values"
    ids = genes.index.tolist()
    return FinishedTable(raw.source, genes, ids, raw.symbols, raw.organism, reading, qc)
