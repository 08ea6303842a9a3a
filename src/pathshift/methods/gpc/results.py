"""The last step of a test: from the shards' counts to tables.

All pairs are never in memory at once unless `GpcResult.pairs` is asked for: their correlations are
cheap to compute again, one batch of pathways at a time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pathshift.base.arrays import Floats, Ints
from pathshift.io.tables import write_table
from pathshift.methods.gpc.model import Columns, GpcTest, Tally
from pathshift.methods.gpc.ranks import BINS, PAIRS_AT_ONCE, TIE, bins
from pathshift.stats.resampling import family_wise, p_values


class _Scores(NamedTuple):
    """Some pairs: each one's pathway (among the tested ones), its feature and its correlations."""

    pathway: Ints
    feature: Ints
    rho_case: Floats
    rho_control: Floats

    @property
    def score(self) -> Floats:
        return np.abs(self.rho_case - self.rho_control)

    @classmethod
    def join(cls, parts: Iterable["_Scores"]) -> "_Scores":
        none = cls(np.empty(0, int), np.empty(0, int), np.empty(0), np.empty(0))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def best(self, count: int) -> "_Scores":
        """Return the highest-scoring pairs; tied ones keep their order."""
        score = self.score
        bar = np.partition(score, -count)[-count] if count < len(score) else 0
        rows = np.flatnonzero(score >= bar)
        rows = rows[np.argsort(-score[rows], kind="stable")[:count]]
        return _Scores._make(column[rows] for column in self)


@dataclass(frozen=True)
class GpcResult:
    """A finished test. Make one with `gather`."""

    test: GpcTest
    _tally: Tally
    _best: _Scores
    _observed: Ints
    _variances: Columns

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Every pathway, with its statistics and the reason if it was not tested."""
        aligned = np.zeros(len(self.test.pathways["tested"]), int)
        aligned[self.test.pathways["tested"]] = self._tally.aligned
        return _frame(self.test.pathways | {"aligned_permutations": aligned})

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Every scored pair, by pathway and then in the order of the features."""
        return self._frame(_Scores.join(_batches(self.test)))

    @cached_property
    def top(self) -> pd.DataFrame:
        """The highest-scoring pairs, best first."""
        return self._frame(self._best)

    @property
    def qc(self) -> pd.DataFrame:
        """What was left out, and why."""
        return self.test.ledger.table()

    @property
    def summaries(self) -> pd.DataFrame:
        """Each tested pathway's summary in each sample."""
        return self._by_sample("pathway", self._tested("pathway"), "summary", self.test.summaries)

    @property
    def values(self) -> pd.DataFrame:
        """The adjusted value, in each sample, of each feature in `top`."""
        rows = np.unique(self._best.feature)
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
        return pd.DataFrame({"low": edges[:-1], "high": edges[1:], **counts})

    @property
    def variances(self) -> pd.DataFrame:
        """The variance of each feature's scores, and of each pathway's."""
        return _frame(self._variances).dropna(ignore_index=True)

    def write(self, folder: Path) -> None:
        """Write the files that `GPC` names."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        write_table(self.pathways, folder / "gpc_pathways.tsv")
        write_table(self.top, folder / "gpc.tsv")
        write_table(self.qc, folder / "gpc_qc.tsv")
        for name in ("summaries", "null", "coherence", "values", "variances"):
            getattr(self, name).to_parquet(folder / f"gpc_{name}.parquet", index=False)
        schema = self._table(self._best).schema
        with pq.ParquetWriter(folder / "gpc.parquet", schema) as writer:
            for batch in _batches(self.test):
                writer.write_table(self._table(batch))

    @cached_property
    def _q_values(self) -> Floats:
        """Each bin's Benjamini-Hochberg q-value, from the null that is pooled over all pairs."""
        null, observed = (h[::-1].cumsum()[::-1] for h in (self._tally.histogram, self._observed))
        scaled = p_values(null, null[0]) * observed[0] / np.maximum(observed, 1)
        return np.minimum.accumulate(scaled)

    def _table(self, scores: _Scores) -> pa.Table:
        pathway, feature, rho_case, rho_control = scores
        score, features = scores.score, self.test.features
        extreme = self._tally.extreme[pathway, feature].astype(int)
        gene_q = features["gene_q_value"][feature]
        strongest = np.maximum(np.abs(rho_case), np.abs(rho_control))
        is_strong = strongest >= self._tested("min_correlation")[pathway] - TIE
        return pa.table(
            {
                **{
                    column: pa.array(features[column], pa.string()).take(feature)
                    for column in ("feature", "gene", "symbol")
                },
                "pathway": pa.array(self._tested("pathway"), pa.string()).take(pathway),
                "score": score,
                "rho_case": rho_case,
                "rho_control": rho_control,
                "p_value": p_values(extreme, self._tally.aligned[pathway]),
                "q_value": self._q_values[bins(score)],
                "p_fwer": family_wise(score - TIE, np.array(self._tally.maxima)),
                "gene_q_value": gene_q,
                "candidate": is_strong & (gene_q > self.test.gene_fdr),
            }
        )

    def _frame(self, scores: _Scores) -> pd.DataFrame:
        return pd.DataFrame(self._table(scores).to_pandas())

    def _tested(self, column: str) -> np.ndarray:
        return np.asarray(self.test.pathways[column][self.test.pathways["tested"]])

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

    best, observed = _Scores.join([]), np.zeros(BINS, np.int64)
    features = test.features["feature"]
    pathways = test.pathways["pathway"][test.pathways["tested"]]
    by_feature, by_pathway = np.zeros((3, len(features))), np.zeros((3, len(pathways)))
    for batch in _batches(test):
        score = batch.score
        best = _Scores.join([best, batch.best(test.top)]).best(test.top)
        observed += np.bincount(bins(score), minlength=BINS)
        for moments, keys in (by_feature, batch.feature), (by_pathway, batch.pathway):
            moments += [np.bincount(keys, score**power, moments.shape[1]) for power in range(3)]
    variances: Columns = {
        "kind": np.repeat(np.array(["feature", "pathway"], object), [len(features), len(pathways)]),
        "id": np.concatenate([features, pathways]),
        "variance": _variance(*np.hstack([by_feature, by_pathway])),
    }
    return GpcResult(test, total, best, observed, variances)


def _batches(test: GpcTest) -> Iterator[_Scores]:
    """Yield all pairs, about a million at a time."""
    batch: list[_Scores] = []
    for pathway, (features, case, control) in enumerate(
        test.pairs.observed() if test.pairs else ()
    ):
        batch.append(_Scores(np.full(len(features), pathway), features, case, control))
        if len(batch) * len(test.values) >= PAIRS_AT_ONCE:
            yield _Scores.join(batch)
            batch = []
    if batch:
        yield _Scores.join(batch)


def _variance(count: Floats, total: Floats, squares: Floats) -> Floats:
    count = np.where(count > 1, count, np.nan)
    return np.asarray(np.maximum(squares - total**2 / count, 0) / (count - 1))


def _frame(columns: Columns) -> pd.DataFrame:
    """Make a table whose text columns are typed as text even when it is empty."""
    text = {name: "str" for name, column in columns.items() if column.dtype == object}
    return pd.DataFrame(columns).astype(text)
