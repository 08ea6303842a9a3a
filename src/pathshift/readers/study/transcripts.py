"""Summing the rows that measure parts of one gene."""

from collections.abc import Mapping

import pandas as pd

from pathshift.base.qc import Ledger


def sum_counts(
    counts: pd.DataFrame, genes_of: Mapping[str, tuple[str, ...]], qc: Ledger
) -> pd.DataFrame:
    """Sum the rows of one gene, such as its isoforms, under the id of the most abundant."""
    ids = counts.index.tolist()
    gene = {feature: genes_of.get(feature, (feature,))[0] for feature in ids}
    largest_last = sorted(zip(counts.sum(axis=1).tolist(), ids, strict=True))
    leader = {gene[feature]: feature for _, feature in largest_last}
    qc.record(
        "features", "merged", len(ids) - len(leader), "counts summed with others of their gene"
    )
    if len(leader) == len(ids):
        return counts
    return counts.groupby(pd.Index([leader[gene[feature]] for feature in ids])).sum(min_count=1)
