"""Telling Entrez ids from the numbers of rows, spots and probes, which are often valid ids too."""

import re

import pandas as pd

from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.annotation import known_share
from pathshift.readers.values.columns import are_row_numbers, plain_name
from pathshift.readers.values.measurements import Measurements

MOST_ROWS = 100_000
"""A genome's Entrez ids lie on both sides of this. The numbers of its genes' rows stay below."""
PANEL = 200
"""Fewer genes than this may all have low ids."""
LONG_NUMBER = 1_000_000
"""Probe numbers above this are the Entrez id of no human or rodent gene."""


def are_entrez_ids(
    ids: pd.Series[str],
    measured: Measurements,
    gene_columns: list[pd.Series[str]],
    genes: GeneTable,
    *,
    declared: bool,
) -> bool:
    """Whether the config, the column's name, the genes beside them or the numbers show it."""
    name = plain_name(measured.id_column)
    if declared or re.search("entrez|locus ?link|ncbi", name):
        return True
    if gene_columns and not genes.is_empty:
        return _agree(gene_columns[0], genes)
    counts_rows = are_row_numbers(ids)
    numbers, known = ids.astype(float), known_share(ids, genes)
    # Ids thin out towards their largest, as numbers that count anything do not.
    spans_a_genome = numbers.quantile(0.1) < MOST_ROWS < numbers.max() > 5 * numbers.quantile(0.25)
    if re.fullmatch("genes?|gene ?id", name):
        if gene_columns:
            return bool(spans_a_genome or len(ids) < PANEL)
        return genes.is_empty or not counts_rows
    if counts_rows or (measured.probes and genes.is_empty):
        return False
    if measured.probes:
        return bool(spans_a_genome and known > 0.8)
    return bool((spans_a_genome and known > 0.5) or (not genes.is_empty and known >= 0.95))


def could_pass_for_entrez_ids(ids: pd.Series[str]) -> bool:
    """Whether numbers that are no Entrez ids would be taken for genes."""
    return bool((ids.astype(float) < LONG_NUMBER).mean() > 0.05)


def _agree(column: pd.Series[str], genes: GeneTable) -> bool:
    """Whether most numbers, read as Entrez ids, are the gene that stands beside them."""
    some = column.iloc[:: 1 + len(column) // 500]
    known = genes.translate(some.tolist())
    same = [number in known[cell] for number, cell in some.items() if cell in known]
    return 2 * sum(same) >= len(same)
