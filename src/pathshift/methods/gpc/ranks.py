"""Spearman correlations from whole-number ranks, and the sort order that permutations reuse.

A rank r among n samples is held as 2r - n - 1, which is centred and whole even with ties. Sums of
products of such numbers are exact, so no result depends on how BLAS orders its additions, and thus
none on which other rows share the product.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints

BINS = 16_384
"""The histograms of scores divide [0, 2] into this many equal bins."""
TIE = 2e-6
"""Scores this close are tied: several times the rounding of a single-precision score."""
PAIRS_AT_ONCE = 1_000_000


class Ranks(NamedTuple):
    """Each row's whole-number ranks among the cases and among the controls."""

    case: Ints
    control: Ints

    @classmethod
    def of(cls, values: Floats, is_case: Flags) -> Ranks:
        """Rank each row of `values` within each group."""
        orders = (Order.of(values.compress(side, axis=1)) for side in (is_case, ~is_case))
        return cls(*((o.below + o.through).astype(np.int16) - o.samples.shape[1] for o in orders))

    def take(self, rows: Ints) -> Ranks:
        """Select rows."""
        return Ranks(self.case[rows], self.control[rows])


class Order(NamedTuple):
    """Each row sorted once, so that ranking any group of its samples takes no sorting.

    Attributes:
        samples: The samples, from the smallest value to the largest.
        below: For each sample, how many have a smaller value.
        through: For each sample, how many have a smaller or equal value.
    """

    samples: Ints
    below: Ints
    through: Ints

    @classmethod
    def of(cls, values: Floats) -> Order:
        """Sort each row of `values`."""
        n = values.shape[1]
        samples = np.argsort(values, axis=1).astype(np.uint16, order="C")
        rises = np.diff(np.take_along_axis(values, samples, axis=1), axis=1) > 0
        places = np.arange(1, n, dtype=np.uint16)
        starts, ends = np.zeros_like(samples), np.full_like(samples, n)
        starts[:, 1:] = np.maximum.accumulate(np.where(rises, places, 0), axis=1)
        ends[:, -2::-1] = np.minimum.accumulate(np.where(rises, places, n)[:, ::-1], axis=1)
        below, through = np.empty_like(samples), np.empty_like(samples)
        np.put_along_axis(below, samples, starts, axis=1)
        np.put_along_axis(through, samples, ends, axis=1)
        return cls(samples, below, through)

    def take(self, rows: slice) -> Order:
        """Select rows."""
        return Order(*(part[rows] for part in self))


def exact_type(samples: int) -> type[np.number[Any]]:
    """Return the narrowest type in which products of the ranks of a group this large are exact."""
    largest = samples * (samples**2 - 1) // 3
    return np.int16 if largest < 2**15 else np.float32 if largest <= 2**24 else np.float64


def lengths(ranks: Ints | Floats) -> Floats:
    """Return each row's Euclidean length; NaN for a constant row, which has no correlation."""
    squares = np.einsum("ij,ij->i", ranks, ranks, dtype=np.float64)
    return np.sqrt(np.where(squares > 0, squares, np.nan))


def unit_rows(rows: Ints | Floats) -> Floats:
    """Scale centred rows to length 1, so that products are correlations; zeros stay zeros."""
    return np.asarray(rows * np.nan_to_num(1 / lengths(rows))[:, None])


def fisher(rhos: Floats) -> Floats:
    """Return Fisher's z, held finite for the perfect correlations of small groups."""
    return np.asarray(np.arctanh(np.clip(rhos, -0.99, 0.99)))


def correlations(summaries: Ranks, features: Ranks) -> Iterator[tuple[Floats, Floats]]:
    """Yield each summary's correlations with all features, in the cases and in the controls."""
    return zip(*map(_correlations, summaries, features, strict=True), strict=True)


def _correlations(summaries: Ints, features: Ints) -> Iterator[Floats]:
    others = features.astype(np.promote_types(exact_type(features.shape[1]), np.float32))
    other_lengths = lengths(others)
    step = 1 + PAIRS_AT_ONCE // max(len(features), 1)
    for start in range(0, len(summaries), step):
        batch = summaries[start : start + step].astype(others.dtype)
        for products, length in zip(batch @ others.T, lengths(batch), strict=True):
            yield (products / (length * other_lengths)).clip(-1, 1)


def bins(scores: Floats) -> Ints:
    """Return the lowest histogram bin that a score tied with each of `scores` can fall in."""
    return ((scores - TIE) * (BINS / 2)).astype(np.intp)
