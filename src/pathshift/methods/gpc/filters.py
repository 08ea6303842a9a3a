"""The automatic thresholds of the two pathway filters."""

from collections.abc import Callable, Sequence

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.components import alignments, first_variances
from pathshift.methods.gpc.model import Spans
from pathshift.methods.gpc.permute import relabel
from pathshift.methods.gpc.study import AdjustedStudy
from pathshift.methods.gpc.summary import centre, centre_groups, decompose
from pathshift.stats.resampling import generator, spread

DRAWS = 200
LEVEL = 0.05

Thresholds = Callable[[AdjustedStudy, Sequence[Ints], int, int], Floats]


def variance_thresholds(
    study: AdjustedStudy, members: Sequence[Ints], seed: int, threads: int
) -> Floats:
    """Return the share of variance that 95% of random sets of each pathway's size do not exceed.

    Each draw shuffles the features, and its set of any size is the first so many, so a threshold
    does not depend on which other sizes are asked for.
    """
    rows = centre(study.values[study.varies]).astype(np.float32, order="C")
    squares = np.einsum("ij,ij->i", rows, rows, dtype=float)
    guess = study.global_factor.astype(np.float32)
    sizes, which = np.unique([len(features) for features in members], return_inverse=True)

    def shares(draw: int) -> Floats:
        drawn = generator(seed, "random sets", draw).permutation(len(rows))[: sizes[-1]]
        totals = squares[drawn].cumsum()[sizes - 1]
        return np.asarray(first_variances(rows[drawn], sizes, guess) / totals)

    null = np.array(list(spread(shares, range(DRAWS), threads)))
    return np.asarray(np.quantile(null, 1 - LEVEL, axis=0)[which])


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
        places = np.searchsorted(used, features)
        loadings, squares, axes = decompose(rows[0][places])
        if len(features) > len(is_case):
            rows.append(np.sqrt(squares)[:, None] * axes)
            places, loadings = count + np.arange(len(squares)), np.eye(len(squares), 1)
            count += len(squares)
        indices.append(places)
        guesses.append(loadings[:, 0].astype(np.float32))
    return Spans(
        np.ascontiguousarray(np.concatenate(rows, dtype=np.float32)),
        np.concatenate(indices),
        np.concatenate(guesses),
        np.cumsum([0, *map(len, indices)]),
    )
