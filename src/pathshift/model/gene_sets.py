"""Weighted sets of genes as one matrix, which any study's genes can be laid against."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import scipy


class GeneSets:
    """Some sets, each of which maps its genes to their weights. `genes` are those of any."""

    def __init__(self, sets: Sequence[Mapping[str, float]]) -> None:
        columns, self.genes = pd.factorize(
            pd.Index([gene for own in sets for gene in own], dtype=str)
        )
        weights = np.array([weight for own in sets for weight in own.values()], float)
        offsets = np.cumsum([0, *map(len, sets)])
        self._matrix = scipy.sparse.csr_array(
            (weights, columns, offsets), (len(sets), len(self.genes))
        )

    def on(self, genes: Sequence[str]) -> scipy.sparse.csr_array:
        """Return the weights as sets by these genes. A weight of 0 stays as an entry."""
        entries = self._matrix.tocoo()
        places = pd.Series(range(len(genes)), pd.Index(genes, dtype=str))
        columns = (
            places[~places.index.duplicated()]
            .reindex(self.genes, fill_value=-1)
            .to_numpy()[entries.col]
        )
        kept = columns >= 0
        return scipy.sparse.csr_array(
            (entries.data[kept], (entries.row[kept], columns[kept])), (entries.shape[0], len(genes))
        )


def unweighted(sets: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    """Give every entry the weight 1."""
    return scipy.sparse.csr_array((np.ones(sets.nnz), sets.indices, sets.indptr), sets.shape)
