"""Finding the samples that two studies share, under whatever names and normalisation."""

import re

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats

ACCESSION = re.compile(
    r"GSM\d{3,}|[SED]R[RXS]\d{6,}|SAM[NED]A?\d{6,}|TCGA[-.]\w\w[-.]\w{4}[-.]\d\d"
)
"""Names that mean one sample everywhere, as `s1` does not."""
CLOSER = 0.2
"""A copy is at most this far from its sample, as a share of the way to the nearest other."""

_MIN_GENES, _MIN_RANKED, _MAX_GENES = 5, 100, 4000


def shared_samples(first: pd.DataFrame, second: pd.DataFrame) -> list[tuple[str, str]]:
    """Pair the columns of two tables of genes by samples that are the same sample.

    Such columns have one accession, or the same values but for a shift and a scale, or order the
    genes far more alike than any two samples of either study do.
    """
    ours, theirs = (np.array([_accession(name) for name in table]) for table in (first, second))
    is_same = (ours[:, None] == theirs) & (theirs != "")
    genes = first.index.intersection(second.index)
    genes = genes[:: 1 + len(genes) // _MAX_GENES]
    tables = [table.loc[genes] for table in (first, second)]
    if len(genes) >= _MIN_GENES:
        a, b = map(_unit_columns, tables)
        is_same |= a.T @ b > 1 - 1e-9
    if len(genes) >= _MIN_RANKED:
        a, b = (_unit_columns(table.rank(na_option="top")) for table in tables)
        is_same |= 1 - a.T @ b < CLOSER * np.minimum(_nearest(a)[:, None], _nearest(b))
    return [(first.columns[i], second.columns[j]) for i, j in np.argwhere(is_same).tolist()]


def _accession(name: object) -> str:
    found = ACCESSION.search(str(name))
    return found[0].replace(".", "-") if found else ""


def _unit_columns(table: pd.DataFrame) -> Floats:
    values = (table - table.mean()).fillna(0).to_numpy()
    return np.asarray(values / np.linalg.norm(values, axis=0).clip(1e-300))


def _nearest(columns: Floats) -> Floats:
    """Return how far each sample is from the next, but no further than is usual in its study."""
    distances = (1 - columns.T @ columns + 2 * np.eye(columns.shape[1])).min(axis=1)
    return np.asarray(np.minimum(distances, np.median(distances)).round(9))
