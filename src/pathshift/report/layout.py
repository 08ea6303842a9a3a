"""Where a graph's boxes go. Lengths are in points, and y points down."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from pathshift.base.arrays import Floats, Ints

GAP = np.array([16.0, 13.0])
"""The least space between two boxes, across and down: room for an arrow."""
_WIDEST_BAND = np.array([62.0, 34.0])
_PAGE = np.array([780.0, 900.0])
_FAR = 10  # edges; counting no further makes a long chain curl up
_ROUNDS = 300


def arrange(sizes: Floats, links: Ints, given: Floats) -> Floats:
    """Return the centres of boxes that do not overlap.

    Args:
        sizes: Each box's width and height.
        links: Pairs of boxes that have an edge.
        given: The centres in the database's own drawing, NaN where a box has none. They are used
            if most boxes have one, with crowded boxes moved apart and empty bands narrowed.
    """
    steps = _distances(len(sizes), links)
    cell = np.median(sizes, axis=0) + GAP
    room = min(1 + 8 / len(sizes), 1.6)
    if _has_layout(given):
        centres = _fill_in(given, steps)
        centres *= room / _usual_spacing(centres / cell)
        centres = _narrow_bands(centres, np.maximum(_WIDEST_BAND, cell * 1.1) * room)
    else:
        centres = _by_stress(np.minimum(steps, _FAR)) * (cell + 1.5 * GAP)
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
    linked = np.zeros((count, count), bool)
    linked[links[:, 0], links[:, 1]] = True
    steps: Floats = shortest_path(linked, directed=False, unweighted=True)
    is_joined = np.isfinite(steps)  # Separate parts are laid out as if a few edges apart.
    return np.where(is_joined, steps, steps[is_joined].max() / 2 + 1.5)


def _fill_in(given: Floats, steps: Floats) -> Floats:
    """Put each box that has no place among its nearest neighbours that have one."""
    known = ~np.isnan(given[:, 0])
    near = steps[:, known] == steps[:, known].min(axis=1, keepdims=True)
    return np.asarray(near @ given[known] / near.sum(axis=1, keepdims=True))


def _usual_spacing(centres: Floats) -> float:
    """Return the median distance to the nearest box that is elsewhere, along the wider axis."""
    apart = np.abs(centres[:, None] - centres).max(axis=2)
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
    for _ in range(_ROUNDS // 3):
        offsets = centres[:, None] - centres
        pull = weights * steps / np.maximum(np.hypot(*offsets.T), 1e-9)
        centres = solve @ np.einsum("ij,ijk->ik", pull, offsets)
    return np.asarray(centres * np.where(centres[0] > 0, -1, 1))  # The first box goes top left.


def _separate(centres: Floats, sizes: Floats) -> Floats:
    """Push overlapping boxes apart the shorter way, and spread out a crowd that stays stuck."""
    needed = (sizes[:, None] + sizes) / 2 + GAP
    centres = centres + _nudges(len(centres)) / 100
    for turn in range(10 * _ROUNDS):
        offsets = centres[:, None] - centres
        depths = needed - np.abs(offsets)
        one, other = np.nonzero((depths > 0.5).all(axis=2) & ~np.eye(len(centres), dtype=bool))
        if not len(one):
            break
        axis = depths[one, other].argmin(axis=1)
        push = np.sign(offsets[one, other, axis]) * depths[one, other, axis] * 0.55
        np.add.at(centres, (one, axis), push)
        centres *= 1.002 if turn > _ROUNDS // 3 else 1
    return centres


def _nudges(count: int) -> Floats:
    """Return a different unit step for each box, to part those that share a place."""
    return np.column_stack([np.cos(np.arange(count)), np.sin(np.arange(count))])
