"""The observed pairs, and their rows in the tables.

All pairs need never be in memory at once: their correlations are cheap to compute again, one batch
of pathways at a time.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.model import GpcTest, Tally
from pathshift.methods.gpc.ranks import PAIRS_AT_ONCE, TIE, bins
from pathshift.methods.gpc.specificity import CLEAR
from pathshift.stats.resampling import family_wise, p_values


class Scores(NamedTuple):
    """Some pairs: each one's pathway (among the tested ones), its feature and its correlations."""

    pathway: Ints
    feature: Ints
    rho_case: Floats
    rho_control: Floats

    @property
    def score(self) -> Floats:
        """The GPC score."""
        return np.abs(self.rho_case - self.rho_control)

    @classmethod
    def join(cls, parts: Iterable[Scores]) -> Scores:
        """Put lists of pairs end to end."""
        none = cls(np.empty(0, int), np.empty(0, int), np.empty(0), np.empty(0))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    def take(self, rows: Ints | Flags | slice) -> Scores:
        """Select pairs."""
        return Scores._make(column[rows] for column in self)

    def best(self, count: int) -> Scores:
        """Return the highest-scoring pairs; tied ones keep their order."""
        score = self.score
        bar = np.partition(score, -count)[-count] if count < len(score) else 0
        rows = np.flatnonzero(score >= bar)
        return self.take(rows[np.argsort(-score[rows], kind="stable")[:count]])

    def specificity(self, test: GpcTest) -> Floats:
        """Return the z-score of each pair's change beyond array-wide factors."""
        if not (pairs := test.pairs):
            return np.empty(0)
        sides = (pairs.feature_ties, self.feature), (pairs.summary_ties, self.pathway)
        return pairs.factors.specificity(*sides, self.rho_case, self.rho_control)

    def are_candidates(self, test: GpcTest) -> Flags:
        """Tell which genes follow their pathway as its members do, and keep their own level."""
        strongest = np.maximum(np.abs(self.rho_case), np.abs(self.rho_control))
        is_strong = strongest >= test.tested("min_correlation")[self.pathway] - TIE
        return np.asarray(is_strong & (test.features["gene_q_value"] > test.gene_fdr)[self.feature])

    def table(self, test: GpcTest, tally: Tally, q_values: Floats) -> pa.Table:
        """Return the pairs' rows, with their names as dictionaries."""
        pathway, feature, rho_case, rho_control = self
        score, features = self.score, test.features
        return pa.table(
            {
                **{key: _names(features[key], feature) for key in ("feature", "gene", "symbol")},
                "pathway": _names(test.tested("pathway"), pathway),
                "score": score,
                "rho_case": rho_case,
                "rho_control": rho_control,
                "p_value": p_values(
                    tally.extreme[pathway, feature].astype(int), tally.aligned[pathway]
                ),
                "q_value": q_values[bins(score)],
                "p_fwer": family_wise(score - TIE, np.array(tally.maxima)),
                "gene_q_value": features["gene_q_value"][feature],
                "candidate": self.are_candidates(test),
                "name": _names(test.tested("name"), pathway),
                "specific": self.specificity(test) >= CLEAR,
            }
        )


def batches(test: GpcTest) -> Iterator[Scores]:
    """Yield all pairs, about a million at a time."""
    batch: list[Scores] = []
    for pathway, (features, case, control) in enumerate(
        test.pairs.observed() if test.pairs else ()
    ):
        batch.append(Scores(np.full(len(features), pathway), features, case, control))
        if len(batch) * len(test.values) >= PAIRS_AT_ONCE:
            yield Scores.join(batch)
            batch = []
    if batch:
        yield Scores.join(batch)


def _names(names: np.ndarray, rows: Ints) -> pa.Array:
    return pa.array(names, pa.string()).dictionary_encode().take(rows)
