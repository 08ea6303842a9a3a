"""The last step of a test: from the shards' counts to tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pathshift.base.arrays import Floats, Ints
from pathshift.base.significance import FDR
from pathshift.io.tables import write_table
from pathshift.methods.gpc import pooled
from pathshift.methods.gpc.disruption import distances
from pathshift.methods.gpc.model import Columns, GpcTest, Tally
from pathshift.methods.gpc.prepare import obstacle
from pathshift.methods.gpc.ranks import BINS, bins
from pathshift.methods.gpc.scores import Scores, batches
from pathshift.methods.gpc.specificity import CLEAR
from pathshift.methods.gpc.verdicts import FRAGILE, judge
from pathshift.stats.resampling import benjamini_hochberg, p_values

FOLLOWED = 500
"""So many of the first `genes` keep their values, for figures, as does each pathway's first."""
DISRUPTED = 100
"""So many of the first `genes`, and so many top pairs, are measured in each sample."""

_COORDINATION = [
    *("pathway", "other", "score", "rho_case", "rho_control", "p_value", "q_value"),
    *("name", "other_name", "n_shared", "specific"),
]


@dataclass(frozen=True, repr=False)
class GpcResult:
    """A finished test. Make one with `gather`."""

    test: GpcTest
    _tally: Tally
    _best: Scores
    _observed: Ints
    _variances: Columns

    def __repr__(self) -> str:
        return repr(self.test).replace("GpcTest", "GpcResult")

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Every pathway, with its statistics and the reason if it was not tested."""
        aligned = np.zeros(len(self.test.pathways["tested"]), int)
        aligned[self.test.pathways["tested"]] = self._tally.aligned
        return _frame(self.test.pathways | {"aligned_permutations": aligned})

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Every scored pair, by pathway and then in the order of the features."""
        return self._frame(Scores.join(batches(self.test)))

    @cached_property
    def top(self) -> pd.DataFrame:
        """The highest-scoring pairs, best first."""
        return self._frame(self._best)

    @property
    def genes(self) -> pd.DataFrame:
        """Each gene that has a significant pair, once, with its verdict; findings first."""
        return self._judged[1]

    @cached_property
    def coordination(self) -> pd.DataFrame:
        """How each couple of pathways correlates in the two groups, the clearest change first."""
        if not self.test.pairs:
            return pd.DataFrame(columns=_COORDINATION)
        couples, (own, anywhere) = self.test.pairs.couples, self._tally.couples
        (case, control), permutations = couples.rhos, self.test.permutations
        columns = (
            *self.test.tested("pathway")[couples.pathways],
            *(np.abs(case - control), case, control, p_values(own, permutations)),
            benjamini_hochberg(p_values(anywhere, permutations * len(own))),
            *self.test.tested("name")[couples.pathways],
            *(couples.shared, couples.specificity >= CLEAR),
        )
        order = np.argsort(-couples.changes, kind="stable")
        return _frame({k: c[order] for k, c in zip(_COORDINATION, columns, strict=True)})

    @cached_property
    def disruption(self) -> pd.DataFrame:
        """Each sample's distance from the controls' fit, for the first genes and the top pairs."""
        design, features = self.test.design, self.test.features
        if design.is_case is None or not self.test.pairs:
            return pd.DataFrame(columns=["gene", "pathway", *design.samples])
        found = self._judged[0].take((self.genes["verdict"] != FRAGILE).to_numpy())
        pairs = Scores.join(some.take(slice(DISRUPTED)) for some in (found, self._best))
        genes = np.where(features["gene"] == "", features["feature"], features["gene"])
        names = _frame(
            {"gene": genes[pairs.feature], "pathway": self.test.tested("pathway")[pairs.pathway]}
        )
        rows = self.test.summaries[pairs.pathway], self.test.values[pairs.feature]
        by_sample = pd.DataFrame(distances(*rows, design.is_case), columns=list(design.samples))
        return pd.concat([names, by_sample], axis=1)[~names.duplicated()].reset_index(drop=True)

    @property
    def detectable(self) -> float:
        """The score at which a lone pair would be significant; NaN if none could be."""
        return pooled.detectable(self._tally.histogram, max(int(self._observed.sum()), 1))

    @property
    def qc(self) -> pd.DataFrame:
        """What was left out, and why."""
        return self.test.ledger.table()

    @property
    def summaries(self) -> pd.DataFrame:
        """Each tested pathway's summary in each sample."""
        return self._by_sample(
            "pathway", self.test.tested("pathway"), "summary", self.test.summaries
        )

    @property
    def values(self) -> pd.DataFrame:
        """The adjusted value, in each sample, of the features in `top` and the first `genes`."""
        judged = self._judged[0]
        firsts = judged.feature[np.unique(judged.pathway, return_index=True)[1]]
        rows = np.unique(np.concatenate([self._best.feature, judged.feature[:FOLLOWED], firsts]))
        names = self.test.features["feature"][rows]
        return self._by_sample("feature", names, "value", self.test.values[rows])

    @property
    def coherence(self) -> pd.DataFrame:
        """Each member's absolute correlation with the summary of its pathway's other members."""
        return _frame(self.test.coherence)

    @property
    def null(self) -> pd.DataFrame:
        """The histograms of the observed scores and of all permuted ones."""
        edges = np.linspace(0, 2, BINS + 1)
        counts = {"observed": self._observed, "permuted": self._tally.histogram}
        table = pd.DataFrame({"low": edges[:-1], "high": edges[1:], **counts})
        return table if self.test.pairs else table[:0]

    @property
    def variances(self) -> pd.DataFrame:
        """The variance of each feature's scores, and of each pathway's."""
        return _frame(self._variances).dropna(ignore_index=True)

    def write(self, folder: Path) -> None:
        """Write the files that `GPC` names."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        write_table(self.top, folder / "gpc.tsv")
        write_table(self.qc, folder / "gpc_qc.tsv")
        if obstacle(self.test.design):
            return
        for name in ("pathways", "genes", "coordination", "disruption"):
            write_table(getattr(self, name), folder / f"gpc_{name}.tsv")
        for name in ("summaries", "null", "coherence", "values", "variances"):
            getattr(self, name).to_parquet(folder / f"gpc_{name}.parquet", index=False)
        # Without the schema, readers get plain text for the dictionaries of names.
        schema = self._table(self._best).schema
        with pq.ParquetWriter(folder / "gpc.parquet", schema, store_schema=False) as writer:
            for batch in batches(self.test):
                writer.write_table(self._table(batch))

    @cached_property
    def _q_values(self) -> Floats:
        return pooled.q_values(self._observed, self._tally.histogram)

    @cached_property
    def _judged(self) -> tuple[Scores, pd.DataFrame]:
        """The pairs that stand for `genes`, and that table."""

        def significant(scores: Scores) -> Scores:
            return scores.take(self._q_values[bins(scores.score)] <= FDR)

        has_any = len(significant(self._best).feature) > 0
        pairs, columns = judge(self.test, map(significant, batches(self.test) if has_any else ()))
        return pairs, pd.concat([self._frame(pairs), _frame(columns)], axis=1)

    def _table(self, scores: Scores) -> pa.Table:
        return scores.table(self.test, self._tally, self._q_values)

    def _frame(self, scores: Scores) -> pd.DataFrame:
        table = self._table(scores)
        plain = [(f.name, getattr(f.type, "value_type", f.type)) for f in table.schema]
        return pd.DataFrame(table.cast(pa.schema(plain)).to_pandas())

    def _by_sample(self, key: str, names: np.ndarray, value: str, rows: Floats) -> pd.DataFrame:
        design = self.test.design
        is_case = np.empty(0, bool) if design.is_case is None else design.is_case
        return _frame(
            {
                key: np.repeat(names, len(design.samples)),
                "sample": np.tile(np.array(design.samples, object), len(rows)),
                "group": np.tile(np.array(design.groups, object), len(rows)),
                "is_case": np.tile(is_case, len(rows)),
                value: rows.ravel(),
            }
        )


def gather(test: GpcTest, tallies: Iterable[Tally]) -> GpcResult:
    """Add up the shards' tallies, one at a time, and find the best pairs."""
    total = Tally.empty(test)
    for tally in tallies:
        total.add(tally)
    if len(total.maxima) != test.permutations:
        raise ValueError(f"{len(total.maxima)} permutations were counted, not {test.permutations}")

    best, observed = Scores.join([]), np.zeros(BINS, np.int64)
    features = test.features["feature"]
    pathways = test.tested("pathway")
    by_feature, by_pathway = np.zeros((3, len(features))), np.zeros((3, len(pathways)))
    for batch in batches(test):
        score = batch.score
        best = Scores.join([best, batch.best(test.top)]).best(test.top)
        observed += np.bincount(bins(score), minlength=BINS)
        for moments, keys in (by_feature, batch.feature), (by_pathway, batch.pathway):
            moments += [np.bincount(keys, score**power, moments.shape[1]) for power in range(3)]
    variances: Columns = {
        "kind": np.repeat(np.array(["feature", "pathway"], object), [len(features), len(pathways)]),
        "id": np.concatenate([features, pathways]),
        "variance": _variance(*np.hstack([by_feature, by_pathway])),
    }
    return GpcResult(test, total, best, observed, variances)


def _variance(count: Floats, total: Floats, squares: Floats) -> Floats:
    count = np.where(count > 1, count, np.nan)
    return np.asarray(np.maximum(squares - total**2 / count, 0) / (count - 1))


def _frame(columns: Columns) -> pd.DataFrame:
    """Make a table whose text columns are typed as text even when it is empty."""
    text = {name: "str" for name, column in columns.items() if column.dtype == object}
    return pd.DataFrame(columns).astype(text)
