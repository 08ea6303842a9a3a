"""Which transcription factors changed their activity, judged by their signed targets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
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
    """The regulators that have enough measured targets.

    Attributes:
        table: `regulators.tsv`, indexed by each one's row in the other attributes.
        genes: Each one's own gene, or its name if it is no single gene.
        scores: Their scores.
        signals: Regulators by the contrast's genes: what each target adds to the score.
    """

    table: pd.DataFrame
    genes: list[str]
    scores: Floats
    signals: csr_array

    @classmethod
    def of(cls, changes: Changes, regulons: Collection) -> "Regulators":
        """Score and test the regulons."""
        weights = regulons.members.on(changes.genes)
        kept = np.flatnonzero(np.diff(weights.indptr) >= MIN_TARGETS)
        weights, chosen = weights[kept], [regulons.pathways[row] for row in kept]
        # A well-studied gene is listed under many factors, and would lend each of them its change.
        shared = weights.sum(axis=0) if len(kept) >= MANY_REGULATORS else None
        t = changes.t
        scores = standardised(weights, t, beside=shared)
        table, signals = enrichment_table(changes, weights, t, scores)
        genes = [";".join(r.edges[0].source) if r.edges else r.id for r in chosen]
        symbols = [
            regulons.symbols.get(id, id) if id.isdigit() else id for id in (r.id for r in chosen)
        ]
        table = table.join(
            pd.DataFrame({"regulator": symbols, "n_targets": np.diff(weights.indptr)})
        )
        return cls(table[list(COLUMNS)], genes, scores, signals)

    def explaining(self, signals: csr_array, effectors: csr_array | None = None) -> list[str]:
        """Name, for each pathway, the regulators that stand out and that account for its `signals`.

        Those that are among its `effectors`, which is pathways by regulators, come first.
        """
        found = self.table[self.table["stands_out"]]
        rows, names = found.index.to_numpy(), found["regulator"].to_numpy()
        totals = signals.sum(axis=1).clip(1e-300)[:, None]
        shares = (signals @ unweighted(self.signals[rows]).T).toarray() / totals
        is_own = 0 if effectors is None else unweighted(effectors)[:, rows].toarray() * (shares > 0)
        merit = (is_own + shares * (shares >= _EXPLAINED)) * np.abs(self.scores[rows])
        best = np.argsort(-merit, axis=1, kind="stable")[:, :_EXPLAINING]
        return [";".join(names[top[own[top] > 0]]) for own, top in zip(merit, best, strict=True)]
