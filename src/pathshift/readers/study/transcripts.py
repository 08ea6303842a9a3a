"""Summing the rows that measure parts of one gene."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pathshift.base.qc import Ledger
from pathshift.model.raw_study import Scale


def sum_transcripts(
    values: pd.DataFrame, scale: Scale, genes_of: Mapping[str, tuple[str, ...]], qc: Ledger
) -> pd.DataFrame:
    """Sum the rows of one gene. Logarithms are undone first, with any pseudocount in them."""
    if scale != "log2":
        return _sum_rows(values, genes_of, qc)
    matrix = values.to_numpy()
    lowest = np.nanmin(matrix)
    is_floor = lowest == 0 or np.count_nonzero(matrix == lowest) > max(2, matrix.size / 100)
    pseudocount = 2**lowest if is_floor else 0
    sums = _sum_rows(2**values - pseudocount, genes_of, qc)
    return values if len(sums) == len(values) else (sums + pseudocount).apply(np.log2)


def _sum_rows(
    counts: pd.DataFrame, genes_of: Mapping[str, tuple[str, ...]], qc: Ledger
) -> pd.DataFrame:
    """Sum the rows of one gene, such as its isoforms, under the id of the most abundant."""
    ids = counts.index.tolist()
    gene = {feature: genes_of.get(feature, (feature,))[0] for feature in ids}
    largest_last = sorted(zip(counts.sum(axis=1).tolist(), ids, strict=True))
    leader = {gene[feature]: feature for _, feature in largest_last}
    qc.record("features", "merged", len(ids) - len(leader), "summed with others of their gene")
    if len(leader) == len(ids):
        return counts
    return counts.groupby(pd.Index([leader[gene[feature]] for feature in ids])).sum(min_count=1)
