"""Where a graph's boxes go. Lengths are in points, and y points down."""

import numpy as np

from pathshift.base.arrays import Floats, Ints

GAP = np.array([16.0, 13.0])
"""The least space between two boxes, across and down: room for an arrow."""
_WIDEST_BAND = np.array([62.0, 34.0])
_PAGE = np.array([780.0, 900.0])
_FAR = 10  # edges; counting no further makes a long chain curl up
_ROUNDS = 60


def arrange(sizes: Floats, links: Ints, given: Floats) -> Floats:
    """Return the centres of boxes that do not overlap.

    Args:
        sizes: Each box's width and height.
        links: Pairs of boxes that have an edge.
        given: The centres in the database's own drawing, NaN where a box has none. They are used
            if most boxes have one, with crowded boxes moved apart and empty bands narrowed.
    """
    cell = np.median(sizes, axis=0) + GAP
    room = min(1 + 8 / len(sizes), 1.6)
    if _has_layout(given):
        centres = _fill_in(given, links)
        centres *= room / _usual_spacing(centres / cell)
        centres = _narrow_bands(centres, np.maximum(_WIDEST_BAND, cell * 1.1) * room)
    else:
        centres = _by_stress(np.minimum(_distances(len(sizes), links), _FAR))
        centres *= cell + 1.5 * GAP
        centres[:, 1] *= 1 + len(sizes) / 200
    across, down = _PAGE / np.maximum(np.ptp(centres, axis=0), 1)
    squeeze = min(across, 1)
    centres *= squeeze, min(down, squeeze**-0.5)  # Height makes up for some of the lost width.
    return _separate(centres, sizes)


def _has_layout(given: Floats) -> bool:
    """Say whether most boxes have a place of their own in the database's drawing."""
    return 2 * len(np.unique(given[~np.isnan(given[:, 0])], axis=0)) > len(given)


def _distances(count: int, links: Ints) -> Floats:
    """Return the number of edges between every two boxes, whatever their direction."""
    from scipy.sparse.csgraph import shortest_path  # slow to load, and seldom needed

    linked = np.zeros((count, count), bool)
    linked[links[:, 0], links[:, 1]] = True
    steps: Floats = shortest_path(linked, directed=False, unweighted=True)
    is_joined = np.isfinite(steps)  # Separate parts are laid out as if a few edges apart.
    return np.where(is_joined, steps, steps[is_joined].max() / 2 + 1.5)


def _fill_in(given: Floats, links: Ints) -> Floats:
    """Put each box that has no place among its nearest neighbours that have one."""
    known = ~np.isnan(given[:, 0])
    if known.all():
        return given.copy()
    steps = _distances(len(given), links)
    near = steps[:, known] == steps[:, known].min(axis=1, keepdims=True)
    return np.asarray(near @ given[known] / near.sum(axis=1, keepdims=True))


def _usual_spacing(centres: Floats) -> float:
    """Return the median distance to the nearest box that is elsewhere, along the wider axis."""
    apart = np.maximum(*(np.abs(along[:, None] - along) for along in centres.T))
    return float(np.median(np.where(apart > 0, apart, np.inf).min(axis=1)))


def _narrow_bands(centres: Floats, widest: Floats) -> Floats:
    """Narrow the bands without a box, which keeps what is left of and above what."""
    order = np.argsort(centres, axis=0, kind="stable")
    ordered = np.take_along_axis(centres, order, axis=0)
    bands = np.minimum(np.diff(ordered, axis=0, prepend=ordered[:1]), widest)
    return np.take_along_axis(bands.cumsum(axis=0), np.argsort(order, axis=0), axis=0)


def _by_stress(steps: Floats) -> Floats:
    """Make distances on the page match those in the graph, by stress majorisation."""
    squares = steps**2 - (steps**2).mean(axis=0)
    spreads, axes = np.linalg.eigh((squares.mean(axis=1, keepdims=True) - squares) / 2)
    centres = axes[:, :-3:-1] * np.sqrt(np.abs(spreads[:-3:-1])) + _nudges(len(steps)) / 10
    weights = np.divide(1, steps**2, where=steps > 0, out=np.zeros_like(steps))
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rcond=1e-9)
    for _ in range(_ROUNDS):
        lengths = (centres**2).sum(axis=1)
        squares = lengths[:, None] + lengths - 2 * centres @ centres.T
        pull = weights * steps / np.sqrt(np.maximum(squares, 1e-12))
        centres = solve @ (pull.sum(axis=1)[:, None] * centres - pull @ centres)
    return np.asarray(centres * np.where(centres[0] > 0, -1, 1))  # The first box goes top left.


def _separate(centres: Floats, sizes: Floats) -> Floats:
    """Push overlapping boxes apart the shorter way, and spread out a crowd that stays stuck."""
    centres, half = centres + _nudges(len(centres)) / 100, (sizes + GAP) / 2
    for turn in range(10 * _ROUNDS):
        across, down = (
            np.abs(at[:, None] - at) - reach[:, None] - reach
            for at, reach in zip(centres.T, half.T, strict=True)
        )
        gaps = np.maximum(across, down) + np.diag(np.full(len(centres), np.inf))
        if gaps.min() > -2:
            break
        one, other = np.nonzero(gaps < 12)  # Only these can meet in a few steps.
        needed = half[one] + half[other]
        for _ in range(6):
            offsets = centres[one] - centres[other]
            depths = np.maximum(needed - np.abs(offsets), 0)
            is_down = depths[:, 1] < depths[:, 0]
            pushes = np.copysign(depths * 0.6, offsets)
            centres[:, 0] += np.bincount(one, pushes[:, 0] * ~is_down, len(centres))
            centres[:, 1] += np.bincount(one, pushes[:, 1] * is_down, len(centres))
        centres *= 1.02 if turn > 8 else 1
    return centres


def _nudges(count: int) -> Floats:
    """Return a different unit step for each box, to part those that share a place."""
    return np.column_stack([np.cos(np.arange(count)), np.sin(np.arange(count))])
