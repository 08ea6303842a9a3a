"""What passes between the steps of a test. Loading it needs NumPy alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.qc import Ledger
from pathshift.methods.gpc.coordination import Couples
from pathshift.methods.gpc.ranks import BINS, Order, Ranks, correlations
from pathshift.methods.gpc.specificity import Factors, Ties
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import block_sizes

BLOCK = 16
"""Permutations to a block."""

PATHWAY_COLUMNS = (
    "pathway",
    "name",
    "n_genes",
    "variance_explained",
    "alignment",
    "global_correlation",
    "coherence_case",
    "coherence_control",
    "summary_p_bonferroni",
    "tested",
    "reason",
    "n_features",
    "min_variance",
    "min_alignment",
    "min_correlation",
    "outside_case",
    "outside_control",
    "coherence_p_value",
    "consensus",
    "at_floor",
)

Columns = dict[str, NDArray[Any]]
"""A table, held without pandas."""


class Spans(NamedTuple):
    """The data from which pathways' alignments are found, with each group's mean subtracted.

    Attributes:
        rows: Variables by samples, shared by all pathways.
        members: The rows of each pathway in turn.
        guesses: For each entry of `members`, its loading on the pathway's first component.
        bounds: Where each pathway begins in `members`, and where the last one ends.
    """

    rows: Floats
    members: Ints
    guesses: Floats
    bounds: Ints


@dataclass(frozen=True)
class Pairs:
    """The features and the tested pathways, in the forms that scoring them needs.

    Attributes:
        features: The observed ranks of every feature.
        summaries: The observed ranks of each pathway's summary.
        feature_order: The features' sort order, after subtracting each group's mean.
        summary_order: The same for the summaries.
        is_scored: Which features vary in both groups.
        members: Each pathway's features.
        spans: What its alignment is computed from; None if no pathway needs any.
        min_alignment: The alignment that it must reach for a permutation to count.
        factors: The array-wide factors.
        feature_ties: The features' correlations with those.
        summary_ties: The summaries'.
        couples: The pathways whose coordination is tested.
    """

    features: Ranks
    summaries: Ranks
    feature_order: Order
    summary_order: Order
    is_scored: Flags
    members: list[Ints]
    spans: Spans | None
    min_alignment: Floats
    factors: Factors
    feature_ties: Ties
    summary_ties: Ties
    couples: Couples

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of pathways and of features."""
        return len(self.members), len(self.is_scored)

    def observed(self) -> Iterator[tuple[Ints, Floats, Floats]]:
        """Yield each pathway's scored features, and their correlations in cases and controls."""
        rhos = correlations(self.summaries, self.features)
        for members, (case, control) in zip(self.members, rhos, strict=True):
            features = outsiders(self.is_scored, members)
            yield features, case[features], control[features]


def is_paired(is_scored: Flags, members: Ints) -> Flags:
    """Tell which features are paired with the pathway that has these members."""
    paired = is_scored.copy()
    paired[members] = False
    return paired


def outsiders(is_scored: Flags, members: Ints) -> Ints:
    """Return those features."""
    return np.flatnonzero(is_paired(is_scored, members))


@dataclass(frozen=True, repr=False)
class GpcTest:
    """One contrast against one collection, ready to permute.

    Attributes:
        design: The samples, their groups and their blocks.
        seed: Seeds the permutations.
        permutations: How many to draw; 0 if nothing is tested.
        top: How many pairs go into the short table.
        gene_fdr: A gene with a q-value above this may be a candidate.
        features: `feature gene symbol gene_q_value at_floor`, of the features to test.
        values: Those by samples, adjusted for covariates and components.
        pathways: The table of all pathways, tested or not.
        coherence: Each member's correlations with the summary of the other members.
        summaries: Tested pathways by samples.
        pairs: What is scored; None if nothing is.
        ledger: What was left out, and why.
    """

    design: Design
    seed: int
    permutations: int
    top: int
    gene_fdr: float
    features: Columns
    values: Floats
    pathways: Columns
    coherence: Columns
    summaries: Floats
    pairs: Pairs | None
    ledger: Ledger

    def __repr__(self) -> str:
        size = f"{len(self.values):,} features by {len(self.summaries):,} tested pathways"
        return f"<GpcTest: {size}, {self.permutations:,} permutations>"

    @property
    def blocks(self) -> int:
        """The number of blocks of permutations, to be divided among shards."""
        return len(block_sizes(self.permutations, BLOCK))

    def tested(self, column: str) -> NDArray[Any]:
        """Return a column of `pathways`, for the tested ones."""
        return np.asarray(self.pathways[column][self.pathways["tested"]])


@dataclass
class Tally:
    """What some permutations showed.

    Attributes:
        extreme: Pathways by features: the aligned permutations that reached the observed score.
        aligned: For each pathway, the permutations in which it was aligned.
        histogram: The scores of all pairs in all permutations, aligned or not.
        maxima: Each permutation's largest score.
        couples: 2 by couples: the permuted changes that reached the observed one, among the
            couple's own and among those of all couples.
    """

    extreme: Ints
    aligned: Ints
    histogram: Ints
    maxima: list[float]
    couples: Ints

    @classmethod
    def empty(cls, test: GpcTest, most: int | None = None) -> Tally:
        """Start a tally with room for `most` permutations; by default, all of the test's."""
        shape = test.pairs.shape if test.pairs else (0, 0)
        extreme = np.zeros(shape, np.min_scalar_type(most or test.permutations))
        couples = np.zeros((2, len(test.pairs.couples.shared) if test.pairs else 0), np.int64)
        return cls(extreme, np.zeros(shape[0], np.int64), np.zeros(BINS, np.int64), [], couples)

    def add(self, other: Tally) -> None:
        """Count the permutations of `other` as well."""
        self.extreme += other.extreme
        self.aligned += other.aligned
        self.histogram += other.histogram
        self.maxima += other.maxima
        self.couples += other.couples
