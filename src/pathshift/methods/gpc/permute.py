"""The permutation test: one shard's share of it."""

from functools import partial

import numpy as np

from pathshift.base.arrays import Floats, Ints
from pathshift.base.progress import progress
from pathshift.methods.gpc.components import ALIGNMENT_TIE, alignments
from pathshift.methods.gpc.model import BLOCK, GpcTest, Pairs, Tally, is_paired
from pathshift.methods.gpc.ranks import BINS, TIE, correlations, exact_type
from pathshift.methods.gpc.scoring import UNSCORED, correlate_couples, count_scores
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import generator, spread

PATHWAYS_AT_ONCE = 384


def resample(test: GpcTest, blocks: range, threads: int = 1) -> Tally:
    """Score all pairs under the permutations of these blocks, and return the counts."""
    tally = Tally.empty(test)
    if test.pairs and blocks:
        [bars] = spread(_bars, [test.pairs], 1)
        parts = spread(partial(_count_block, test, test.pairs, bars), blocks, threads)
        for part in progress(parts, len(blocks), "GPC permutations"):
            tally.add(part)
        tally.histogram[0] -= np.count_nonzero(bars == UNSCORED) * len(tally.maxima)
    return tally


def relabel(design: Design, count: int, random: np.random.Generator) -> tuple[Ints, Ints]:
    """Permute the labels within blocks; return each permutation's cases, and its controls."""
    assert design.is_case is not None
    blocks = np.zeros(len(design.samples)) if design.blocks is None else design.blocks
    keys = random.random((count, len(blocks)))
    shuffled = np.lexsort((keys, np.broadcast_to(blocks, keys.shape))).astype(np.uint16)
    is_case = design.is_case[np.argsort(blocks, kind="stable")]
    cases, controls = (np.sort(shuffled.compress(side, axis=1)) for side in (is_case, ~is_case))
    return cases, controls


def _bars(pairs: Pairs) -> Floats:
    """Return the score that a permutation must reach to count against each pair."""
    bars, rhos = np.empty(pairs.shape, np.float32), correlations(pairs.summaries, pairs.features)
    for row, members, (case, control) in zip(bars, pairs.members, rhos, strict=True):
        row[:] = np.abs(case - control) - TIE
        row[~is_paired(pairs.is_scored, members)] = UNSCORED
    return bars


def _count_block(test: GpcTest, pairs: Pairs, bars: Floats, block: int) -> Tally:
    count = min(BLOCK, test.permutations - block * BLOCK)
    cases, controls = relabel(test.design, count, generator(test.seed, "permutations", block))
    aligned = np.ones((len(bars), count), bool)
    if pairs.spans:
        cosines = alignments(pairs.spans, cases, controls)
        aligned = cosines >= pairs.min_alignment[:, None] - ALIGNMENT_TIE

    tally = Tally.empty(test, most=BLOCK)
    exact = np.empty(0, exact_type(max(cases.shape[1], controls.shape[1])))
    maxima = np.zeros(count, np.float32)
    for start in range(0, len(bars), PATHWAYS_AT_ONCE):
        some = slice(start, start + PATHWAYS_AT_ONCE)
        histogram = np.zeros(BINS, np.uint32)
        count_scores(
            pairs.feature_order,
            pairs.summary_order.take(some),
            cases,
            controls,
            aligned[some],
            bars[some],
            exact,
            tally.extreme[some],
            histogram,
            maxima.view(np.int32),
        )
        tally.histogram += histogram
    tally.aligned += aligned.sum(axis=1)
    tally.maxima += maxima.tolist()
    couples = pairs.couples
    tally.couples += couples.reached(
        correlate_couples(couples.order, couples.summaries, cases, controls, exact)
    )
    return tally
