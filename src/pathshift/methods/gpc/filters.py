"""The automatic choice of pathways."""

from collections.abc import Sequence

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.components import alignments
from pathshift.methods.gpc.model import Spans
from pathshift.methods.gpc.permute import relabel
from pathshift.methods.gpc.study import AdjustedStudy
from pathshift.methods.gpc.summary import centre_groups
from pathshift.stats.components import decompose
from pathshift.stats.resampling import generator, spread

DRAWS = 200
LEVEL = 0.05
MIN_PLACES = 50
MIN_GENES = 5


def variance_thresholds(study: AdjustedStudy, members: Sequence[Ints]) -> Floats:
    """Return the share of variance that a first component can hold if the members are unrelated.

    This is Gordon's bound on the norm of a Gaussian matrix: (sqrt(s) + sqrt(1 / (n - 1)))**2 for
    n samples, where s is the share of the most variable member.
    """
    variances = study.values.var(axis=1)
    largest = np.array([variances[rows].max() / variances[rows].sum() for rows in members])
    return np.asarray((np.sqrt(largest) + (len(study.is_case) - 1) ** -0.5) ** 2)


def places(samples: int) -> int:
    """Return how many pathways are tested by default. Each one costs the others some power."""
    return max(MIN_PLACES, 5 * samples // 2)


def by_merit(consensus: Floats, genes: Ints) -> Ints:
    """Order pathways by how well their summaries speak for them, with the smallest sets last."""
    return np.lexsort((-consensus, genes < MIN_GENES))


def alignment_thresholds(
    study: AdjustedStudy, members: Sequence[Ints], seed: int, threads: int
) -> Floats:
    """Return the alignment that each pathway falls below in 5% of label permutations."""
    cases, controls = relabel(study.design, DRAWS, generator(seed, "alignments"))

    def threshold(features: Ints) -> float:
        spans = span(study.values, study.is_case, [features])
        return float(np.quantile(alignments(spans, cases, controls), LEVEL))

    return np.fromiter(spread(threshold, members, threads), float)


def span(values: Floats, is_case: Flags, members: Sequence[Ints]) -> Spans:
    """Lay out the pathways that have these members for `alignments`.

    A pathway with more members than there are samples is replaced by its principal components,
    which keeps every angle and is smaller.
    """
    used = np.unique(np.concatenate(members))
    rows, count = [centre_groups(values[used], is_case)], len(used)
    indices, guesses = [], []
    for features in members:
        at = np.searchsorted(used, features)
        loadings, squares, axes = decompose(rows[0][at])
        if len(features) > len(is_case):
            rows.append(np.sqrt(squares)[:, None] * axes)
            at, loadings = count + np.arange(len(squares)), np.eye(len(squares), 1)
            count += len(squares)
        indices.append(at)
        guesses.append(loadings[:, 0].astype(np.float32))
    return Spans(
        np.ascontiguousarray(np.concatenate(rows, dtype=np.float32)),
        np.concatenate(indices),
        np.concatenate(guesses),
        np.cumsum([0, *map(len, indices)]),
    )
