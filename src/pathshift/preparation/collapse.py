"""From features to genes: averaging probes."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from pathshift.base.qc import Ledger

GenesOf = Mapping[str, tuple[str, ...]]


def average_repeats(values: pd.DataFrame, qc: Ledger) -> pd.DataFrame:
    """Leave one row for each feature id, in sorted order."""
    n_repeats = values.index.duplicated().sum()
    qc.record("features", "merged", n_repeats, "averaged with other rows of the same id")
    return values.groupby(level=0).mean() if n_repeats else values.sort_index()


def average_features(
    values: pd.DataFrame, genes_of: GenesOf, qc: Ledger, *, first_leads: bool
) -> pd.DataFrame:
    """Average the features of each gene. The genes come in sorted order.

    A feature of several genes counts for those that have no feature of their own.

    Args:
        values: Log2 values, with one row for each feature.
        genes_of: The genes of each feature that has any.
        qc: Where to count what was merged.
        first_leads: Whether a feature belongs to its first gene, as a protein group does.
    """
    links = pd.DataFrame(
        [
            (row, gene, len(genes) == 1 or (first_leads and gene == genes[0]))
            for row, feature in enumerate(values.index.tolist())
            for genes in [genes_of.get(feature, ())]
            for gene in genes
        ],
        columns=["row", "gene", "is_own"],
    )
    used = links[links["is_own"] == links.groupby("gene")["is_own"].transform("max")]
    shared = used.loc[~used["is_own"].astype(bool), "row"].nunique()
    qc.record("features", "kept", shared, "of several genes; used for those with no other feature")
    unused = links["row"].nunique() - used["row"].nunique()
    qc.record("features", "dropped", unused, "of several genes, which all have their own features")
    qc.record(
        "features", "merged", used["gene"].duplicated().sum(), "averaged with others of their gene"
    )
    rows = values.iloc[used["row"].to_numpy(np.intp)].set_axis(pd.Index(used["gene"]), axis=0)
    return rows.sort_index() if rows.index.is_unique else rows.groupby(level=0).mean()


def average_measured(
    values: pd.DataFrame, genes_of: GenesOf, qc: Ledger, *, first_leads: bool, ratios: bool
) -> pd.DataFrame:
    """Average the features of each gene, which is missing where all of them are.

    Where only some are missing, the others say how far the gene lies from its usual level.
    """
    if not values.isna().any(axis=None):
        return average_features(values, genes_of, qc, first_leads=first_leads)
    average = partial(average_features, genes_of=genes_of, first_leads=first_leads)
    levels = values.mean(axis=1) * (not ratios)
    offsets = average(values.sub(levels, axis=0), qc=qc)
    return offsets.add(average(levels.to_frame(), qc=Ledger()).iloc[:, 0], axis=0)
