"""Activities read from what they act on: of transcription factors, and of pathways' footprints."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.base.networks import Network
from pathshift.base.qc import Ledger
from pathshift.methods.enrichment import tested_sets
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.gene_sets import unweighted
from pathshift.stats.competitive import standardised
from pathshift.stats.set_correlation import Enrichment

COLUMNS = (
    *("rank", "regulator", "n_targets", "score", "activity"),
    *("p_value", "q_value", "q_stands_out", "drivers", "stands_out"),
    *("driver_directions", "p_stands_out"),
)
MIN_TARGETS = 5

_EXPLAINING, _EXPLAINED = 3, 0.2


@dataclass(frozen=True)
class Regulators:
    """The regulators that have enough measured targets, unless their own gene is not expressed.

    Attributes:
        table: `regulators.tsv` or its like, indexed by each one's row in the other attributes.
        network: All their targets.
        genes: Each one's own gene, or its name if it is no single gene.
        scores: Their scores.
        z: Their z-scores among random sets.
        signals: Regulators by the contrast's genes: what each target adds to the score.
        qc: Those that were left out.
    """

    table: pd.DataFrame
    network: Collection
    genes: list[str]
    scores: Floats
    z: Enrichment
    signals: csr_array
    qc: Ledger

    @classmethod
    def of(cls, changes: Changes, network: Collection, kind: Network) -> Regulators:
        """Score and test each regulator of a network."""
        weights, sets = network.members.on(changes.genes), network.pathways
        genes = [";".join(own.edges[0].source) if own.edges else own.id for own in sets]
        names = np.array(
            [network.symbols.get(s.id, s.id) if s.id.isdigit() else s.id for s in sets]
        )
        silent = changes.silent([*network.symbols, *network.members.genes.tolist()])
        is_silent = np.array([gene in silent for gene in genes], bool) & kind.is_of_genes
        has_targets = np.diff(weights.indptr) >= MIN_TARGETS
        kept, qc = np.flatnonzero(has_targets & ~is_silent), Ledger()
        few, absent = names[~has_targets], names[has_targets & is_silent]
        qc.record(kind.table, "dropped", len(few), f"under {MIN_TARGETS} measured targets")
        qc.record(kind.table, "dropped", len(absent), f"not expressed: {', '.join(absent)}")
        weights = weights[kept]
        t = _beside_popularity(changes.t, weights) if kind.is_curated else changes.t
        scores = standardised(weights, t)
        table, z, signals = tested_sets(changes, weights, scores, kind.correlation)
        about = pd.DataFrame({"regulator": names[kept], "n_targets": np.diff(weights.indptr)})
        table = table.join(about)[list(COLUMNS)]
        return cls(table, network, [genes[row] for row in kept], scores, z, signals, qc)

    def column(self, name: str) -> Any:
        """Return a column of the table in the order of the other attributes."""
        return self.table[name].sort_index().to_numpy()

    def explaining(
        self, signals: csr_array, effectors: csr_array | None = None, own: csr_array | None = None
    ) -> list[str]:
        """Name, for each pathway, the regulators that stand out and that account for its `signals`.

        Its `own` factor comes first, then its `effectors`. Both are pathways by regulators.
        """
        found = self.table[self.table["stands_out"]]
        rows, names = found.index.to_numpy(), found["regulator"].to_numpy()
        totals = signals.sum(axis=1).clip(1e-300)[:, None]
        shares = (signals @ unweighted(self.signals[rows]).T).toarray() / totals
        merit = shares * (shares >= _EXPLAINED)
        if effectors is not None and own is not None:
            merit += effectors[:, rows].toarray() * (shares > 0)
            merit[own[:, rows].toarray() > 0] = np.inf
        merit *= np.abs(self.scores[rows])
        best = np.argsort(-merit, axis=1, kind="stable")[:, :_EXPLAINING]
        return [";".join(names[top[row[top] > 0]]) for row, top in zip(merit, best, strict=True)]


def _beside_popularity(t: Floats, weights: csr_array) -> Floats:
    """Take out of `t` what goes with a gene's summed weight, as far as that sum is no accident.

    A well-studied gene is listed under many factors, and would lend each of them its change.
    """
    total = weights.sum(axis=0) - weights.sum() / len(t)
    by_accident = (weights * weights).sum() - np.square(weights.sum(axis=1)).sum() / len(t)
    spread = max(total @ total, 1e-300)
    return np.asarray(t - max(0, 1 - by_accident / spread) * total * (total @ t) / spread)
