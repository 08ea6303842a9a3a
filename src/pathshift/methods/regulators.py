"""Which transcription factors changed their activity, judged by their signed targets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.base.qc import Ledger
from pathshift.methods.enrichment import enrichment_table
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.gene_sets import unweighted
from pathshift.stats.competitive import standardised

COLUMNS = (
    *("rank", "regulator", "n_targets", "score", "activity"),
    *("p_value", "q_value", "q_stands_out", "drivers", "stands_out"),
)
MIN_TARGETS = 5
MANY_REGULATORS = 100
"""From this many on, their sum says how readily a gene responds to anything."""

_EXPLAINING, _EXPLAINED = 3, 0.2


@dataclass(frozen=True)
class Regulators:
    """The regulators that have enough measured targets, unless their own gene is not expressed.

    Attributes:
        table: `regulators.tsv`, indexed by each one's row in the other attributes.
        genes: Each one's own gene, or its name if it is no single gene.
        scores: Their scores.
        z: Those scores on a scale whose tails are normal.
        signals: Regulators by the contrast's genes: what each target adds to the score.
        qc: Those that were left out.
    """

    table: pd.DataFrame
    genes: list[str]
    scores: Floats
    z: Floats
    signals: csr_array
    qc: Ledger

    @classmethod
    def of(cls, changes: Changes, regulons: Collection) -> "Regulators":
        """Score and test the regulons."""
        weights, silent = regulons.members.on(changes.genes), changes.silent
        genes = np.array(
            [";".join(r.edges[0].source) if r.edges else r.id for r in regulons.pathways]
        )
        ids = [regulon.id for regulon in regulons.pathways]
        symbols = np.array([regulons.symbols.get(id, id) if id.isdigit() else id for id in ids])
        is_silent = np.array([gene in silent for gene in genes], bool)
        has_targets = np.diff(weights.indptr) >= MIN_TARGETS
        kept, qc = np.flatnonzero(has_targets & ~is_silent), Ledger()
        few, absent = symbols[~has_targets], symbols[has_targets & is_silent]
        qc.record("regulators", "dropped", len(few), f"under {MIN_TARGETS} measured targets")
        qc.record("regulators", "dropped", len(absent), f"not expressed: {', '.join(absent)}")
        weights = weights[kept]
        # A well-studied gene is listed under many factors, and would lend each of them its change.
        shared = weights.sum(axis=0) if len(kept) >= MANY_REGULATORS else None
        t = changes.t
        scores = standardised(weights, t, beside=shared)
        table, signals = enrichment_table(changes, weights, t, scores)
        table = table.join(
            pd.DataFrame({"regulator": symbols[kept], "n_targets": np.diff(weights.indptr)})
        )
        z = table["z_score"].sort_index().to_numpy()
        return cls(table[list(COLUMNS)], genes[kept].tolist(), scores, z, signals, qc)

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
