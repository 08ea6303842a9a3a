"""Kernels that score every pair under each permutation, and keep only counts."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401  (loads the kernels' BLAS in time for its threads to be limited)
from numba import int16
from numba.extending import overload
from numpy.typing import NDArray

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.compiled import kernel
from pathshift.methods.gpc.ranks import BINS, Order

Ranked = NDArray[Any]
"""Ranks or their products, in whichever type holds them exactly."""

TILE = 512
"""Features scored at once: few enough that their scores never leave the cache."""
UNSCORED = -1.0
"""The bar of a pair that has no score."""
_LINE = 64


@kernel
def _zeros(rows: int, columns: int, like: Ranked) -> Ranked:
    """Return zeros that start on a cache line, since vector loads that straddle two are slow."""
    room = np.zeros(rows * columns + _LINE, like.dtype)
    start = (_LINE - np.int64(room.ctypes.data) % _LINE) // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


@kernel
def _rank(
    order: Order,
    first: int | np.int64,
    cases: Ints,
    controls: Ints,
    out: tuple[Ranked, Ranked, Floats],
) -> None:
    """Rank the cases and the controls in the rows of `order` from `first` on.

    A running count of a group's samples along a row's order says how many lie below each value and
    how many do not exceed it; their sum, less the group's size, is the whole-number rank. `out`
    takes each group's ranks, and the inverses of their lengths (0 for a constant row).
    """
    case, control, scales = out
    is_case = np.zeros(len(cases) + len(controls), np.int32)
    for sample in cases:
        is_case[sample] = 1
    running = np.zeros(len(is_case) + 1, np.int32)
    for row in range(len(case)):
        at = np.uint64(first + row)
        count = case_squares = control_squares = 0
        for place in range(len(is_case)):
            count += is_case[order.samples[at, place]]
            running[place + 1] = count
        for column in range(len(cases)):
            below, through = order.below[at, cases[column]], order.through[at, cases[column]]
            rank = running[below] + running[through] - len(cases)
            case[row, column] = rank
            case_squares += rank * rank
        for column in range(len(controls)):
            below, through = order.below[at, controls[column]], order.through[at, controls[column]]
            rank = (below - running[below]) + (through - running[through]) - len(controls)
            control[row, column] = rank
            control_squares += rank * rank
        scales[0, row] = 1 / np.sqrt(np.float32(case_squares)) if case_squares else 0
        scales[1, row] = 1 / np.sqrt(np.float32(control_squares)) if control_squares else 0


def _multiply(
    features: Order,
    first: int,
    places: Ints,
    groups: tuple[Ints, Ints],
    summaries: tuple[Ranked, Ranked],
    out: tuple[Ranked, Ranked, Floats],
) -> None:
    """Rank a tile of features in both groups, and multiply the summaries' ranks by theirs.

    `places` is the tile's part of `features.below`, transposed. `out` takes each group's products,
    and the inverses of the features' lengths.
    """
    case = np.empty((places.shape[1], len(groups[0])), out[0].dtype)
    control = np.empty((places.shape[1], len(groups[1])), out[0].dtype)
    _rank(features, first, groups[0], groups[1], (case, control, out[2]))
    np.dot(summaries[0], case.T, out[0][: len(summaries[0])])
    np.dot(summaries[1], control.T, out[1][: len(summaries[1])])


def _multiply_short(
    features: Order,
    first: int,
    places: Ints,
    groups: tuple[Ints, Ints],
    summaries: tuple[Ranked, Ranked],
    out: tuple[Ranked, Ranked, Floats],
) -> None:
    """Do the same for small groups, in 16-bit integers, of which a vector register holds many."""
    _products(summaries[0], _rank_columns(places, groups[0], out[2][0]), out[0])
    _products(summaries[1], _rank_columns(places, groups[1], out[2][1]), out[1])


@overload(_multiply)  # type: ignore[untyped-decorator]
def _choose_product(
    features: Order,
    first: int,
    places: Ints,
    groups: tuple[Ints, Ints],
    summaries: tuple[Ranked, Ranked],
    out: tuple[Ranked, Ranked, Floats],
) -> Callable[..., None]:
    return _multiply_short if out[0].dtype == int16 else _multiply


@kernel
def _products(a: Ints, b: Ints, out: Ints) -> None:
    """Set `out` to `a @ b`, two rows and four terms at a time; `out` and `b` have rows to spare."""
    rows = np.zeros((2, len(b)), np.int16)
    for pair in range(len(out) // 2):
        for k in range(a.shape[1]):
            rows[0, k], rows[1, k] = a[2 * pair, k], a[min(2 * pair + 1, len(a) - 1), k]
        for step in range(len(b) // 4):
            i, k = 2 * pair, 4 * step
            r = rows[0, k], rows[0, k + 1], rows[0, k + 2], rows[0, k + 3]
            s = rows[1, k], rows[1, k + 1], rows[1, k + 2], rows[1, k + 3]
            for j in range(b.shape[1]):
                w, x, y, z = b[k, j], b[k + 1, j], b[k + 2, j], b[k + 3, j]
                upper, lower = out[i, j] if step else 0, out[i + 1, j] if step else 0
                out[i, j] = upper + r[0] * w + r[1] * x + r[2] * y + r[3] * z
                out[i + 1, j] = lower + s[0] * w + s[1] * x + s[2] * y + s[3] * z


@kernel
def _rank_columns(places: Ints, group: Ints, scales: Floats) -> Ints:
    """Rank a group's rows of `places` in each column; rows of zeros make up a multiple of four.

    A whole-number rank is how many samples lie below, less how many above. Comparing all with all
    is quick in a small group, since it takes many columns at once.
    """
    squares = np.zeros(places.shape[1], np.int16)
    ranks = _zeros((len(group) + 3) // 4 * 4, len(squares), squares)
    rivals = np.empty(len(ranks), group.dtype)
    for i in range(len(group)):
        own, rank = places[group[i]], ranks[i]
        for j in range(len(rivals)):  # A sample ties with itself, so it can fill the spare places.
            rivals[j] = group[j if j < len(group) else i]
        for j in range(0, len(rivals), 4):
            a, b = places[rivals[j]], places[rivals[j + 1]]
            c, d = places[rivals[j + 2]], places[rivals[j + 3]]
            for f in range(len(own)):
                x = own[f]
                rank[f] += (x > a[f]) + (x > b[f]) + (x > c[f]) + (x > d[f])
                rank[f] -= (x < a[f]) + (x < b[f]) + (x < c[f]) + (x < d[f])
        for f in range(len(own)):
            squares[f] += rank[f] * rank[f]
    for f in range(len(squares)):
        scales[f] = 1 / np.sqrt(np.float32(squares[f])) if squares[f] else 0
    return ranks


@kernel
def count_scores(
    features: Order,
    summaries: Order,
    cases: Ints,
    controls: Ints,
    aligned: Flags,
    bars: Floats,
    exact: Ranked,
    extreme: Ints,
    histogram: Ints,
    maxima: Ints,
) -> None:
    """Score all pairs under each permutation, and update the last three arguments.

    Args:
        features: The features' sort order.
        summaries: The summaries' sort order.
        cases: Permutations by the samples that they label as cases.
        controls: The same for controls.
        aligned: Pathways by permutations: which count towards `extreme`.
        bars: Pathways by features: the score to reach, or `UNSCORED`.
        exact: Any array of the type in which to multiply ranks.
        extreme: Pathways by features: how often the bar was reached.
        histogram: All scores; unscored pairs fall in the first bin.
        maxima: Each permutation's largest score, as the bits of a float32. These sort as the
            scores do, and a maximum of integers is one that the compiler can vectorise.
    """
    permutations, pathways = len(cases), len(bars)
    n_cases, n_controls = cases.shape[1], controls.shape[1]
    summary_case = np.empty((permutations, pathways, n_cases), exact.dtype)
    summary_control = np.empty((permutations, pathways, n_controls), exact.dtype)
    summary_scales = np.empty((permutations, 2, pathways), np.float32)
    for k in range(permutations):
        ranked = summary_case[k], summary_control[k], summary_scales[k]
        _rank(summaries, np.int64(0), cases[k], controls[k], ranked)

    for first in range(0, bars.shape[1], TILE):
        width = min(TILE, bars.shape[1] - first)
        places = _zeros(n_cases + n_controls, width, features.below)
        for f in range(width):
            for sample in range(len(places)):
                places[sample, f] = features.below[first + f, sample]
        scales = _zeros(2, width, summary_scales)
        even = pathways + pathways % 2
        case, control = _zeros(even, width, exact), _zeros(even, width, exact)
        bins = np.empty(width, np.uint16)
        for k in range(permutations):
            groups, ranks = (cases[k], controls[k]), (summary_case[k], summary_control[k])
            _multiply(features, first, places, groups, ranks, (case, control, scales))
            for p in range(pathways):
                bar, reached = bars[p, first:], extreme[p, first:]
                case_scale, control_scale = summary_scales[k, 0, p], summary_scales[k, 1, p]
                counts, top = aligned[p, k], maxima[k]
                for f in range(width):
                    rho_case = np.float32(case[p, f]) * scales[0, f] * case_scale
                    rho_control = np.float32(control[p, f]) * scales[1, f] * control_scale
                    score = abs(rho_case - rho_control)
                    reached[f] += counts & (score >= bar[f])
                    score = score if bar[f] > np.float32(UNSCORED) else np.float32(0)
                    top = max(top, np.float32(score).view(np.int32))
                    bins[f] = np.int32(min(score * np.float32(BINS / 2), np.float32(BINS - 1)))
                maxima[k] = top
                for f in range(width):
                    histogram[bins[f]] += 1


@kernel(fastmath=True)
def correlate_couples(
    order: Order, rows: Ints, cases: Ints, controls: Ints, exact: Ranked
) -> Floats:
    """Correlate `rows[0]` of `order` with `rows[1]`, as groups by permutations by couples."""
    case = np.empty((len(order.samples), cases.shape[1]), exact.dtype)
    control = np.empty((len(order.samples), controls.shape[1]), exact.dtype)
    scales = np.empty((2, len(order.samples)), np.float32)
    rhos = np.empty((2, len(cases), rows.shape[1]))
    for k in range(len(cases)):
        _rank(order, np.int64(0), cases[k], controls[k], (case, control, scales))
        for group, ranks in enumerate((case, control)):
            for couple in range(rows.shape[1]):
                a, b = rows[0, couple], rows[1, couple]
                product = a_squared = b_squared = 0.0
                for j in range(ranks.shape[1]):
                    product += ranks[a, j] * ranks[b, j]
                    a_squared += ranks[a, j] * ranks[a, j]
                    b_squared += ranks[b, j] * ranks[b, j]
                rhos[group, k, couple] = product / np.sqrt(max(a_squared * b_squared, 1.0))
    return rhos
