"""Seeds, blocks, shards, and p- and q-values: what rotations and permutations share.

Resamples are drawn in blocks of a fixed size, each seeded by its own number. A shard is a range of
blocks, and no state passes between blocks, so results do not depend on shards or threads.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from pathshift.base.arrays import Floats, Ints

STOREY_MIN_TESTS = 20
STOREY_MIN_PI0 = 0.5


def generator(seed: int, stream: str, block: int = 0) -> np.random.Generator:
    """Return the random numbers of one block of a named stream, such as "rotations"."""
    return np.random.default_rng([seed, zlib.crc32(stream.encode()), block])


def block_sizes(resamples: int, size: int) -> list[int]:
    """Split `resamples` into blocks of `size`; only the last may be shorter."""
    return [min(size, resamples - start) for start in range(0, resamples, size)]


def shard_blocks(blocks: int, shard: int, shards: int) -> range:
    """Return the block numbers that one of `shards` equal shards resamples."""
    return range(blocks * shard // shards, blocks * (shard + 1) // shards)


def spread[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Yield `work(item)` in order, from `threads` threads, with BLAS held to one of them each."""
    with threadpool_limits(1):
        if threads == 1:
            yield from map(work, items)
        else:
            from joblib import Parallel, delayed

            pool = Parallel(threads, backend="threading", return_as="generator")
            yield from pool(delayed(work)(item) for item in items)


def p_values(extreme: Ints, resamples: int | Ints) -> Floats:
    """Turn counts of resamples at least as extreme as the observation into p-values, never 0."""
    return np.asarray((1 + extreme) / (1 + np.asarray(resamples)))


def family_wise(observed: Floats, maxima: Floats) -> Floats:
    """Test each statistic against every resample's largest one; ties count as extreme."""
    smaller = np.searchsorted(np.sort(maxima), observed, side="left")
    return p_values(len(maxima) - smaller, len(maxima))


def benjamini_hochberg(p: Floats) -> Floats:
    """Return Benjamini-Hochberg q-values; a missing p stays missing and is not counted."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]  # scipy.stats takes long to load.
    q, ratios = np.full(len(p), np.nan), p[order] * len(order) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(ratios[::-1])[::-1].clip(max=1)
    return q


def storey(p: Floats) -> Floats:
    """Return Storey-Tibshirani q-values, with the share of true nulls held to [0.5, 1].

    That share is the value at 0.95 of a smoothing spline, with three degrees of freedom, through
    its estimates at the thresholds 0.05, 0.10 ... 0.95. With few tests it is taken to be 1.
    """
    if len(p) < STOREY_MIN_TESTS:
        return benjamini_hochberg(p)
    thresholds = np.arange(1, 20) / 20
    estimates = (p[:, None] >= thresholds).mean(axis=0) / (1 - thresholds)
    share = _spline_smoother(len(thresholds), df=3)[-1] @ estimates
    return np.asarray(np.clip(share, STOREY_MIN_PI0, 1) * benjamini_hochberg(p))


@cache
def _spline_smoother(points: int, df: float) -> Floats:
    """Return the hat matrix, of trace `df`, of a cubic smoothing spline on evenly spaced points."""
    bends = np.diff(np.eye(points), 2)
    overlap = (4 * np.eye(points - 2) + np.eye(points - 2, k=1) + np.eye(points - 2, k=-1)) / 6
    roughness, shapes = np.linalg.eigh(bends @ np.linalg.solve(overlap, bends.T))
    shrinkage = 1 / (1 + np.geomspace(1e-2, 1e5, 20_000)[:, None] * roughness)
    return np.asarray(shapes * shrinkage[np.abs(shrinkage.sum(axis=1) - df).argmin()] @ shapes.T)
