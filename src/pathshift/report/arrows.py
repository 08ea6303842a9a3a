"""The shapes of a graph's edges: curves that avoid other boxes, ending in an arrow or a bar."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Floats, Ints

_BENDS = np.array([0, 14, -14, 28, -28, 44, -44, 64, -64, 96, -96, 140, -140], float)
_ALONG = np.linspace(0, 1, 26)[1:-1]
_LINE, _END = "M{:.1f} {:.1f}Q{:.0f} {:.0f} {:.1f} {:.1f}", "M" + "{:.1f} {:.1f} " * 3 + "z"
_PIXEL = 4
_CLEARANCE, _BERTH = 1.5, 5  # from a box that an edge ends at, and from one that it passes


class Curves(NamedTuple):
    """Quadratic Bézier curves from the rim of one box to the rim of another."""

    start: Floats
    control: Floats
    end: Floats
    sign: Ints

    def moved(self, by: Floats) -> Curves:
        """Return the curves somewhere else."""
        return Curves(self.start + by, self.control + by, self.end + by, self.sign)

    @property
    def middle(self) -> Floats:
        """Each curve's point that is furthest from the straight line."""
        return (self.start + 2 * self.control + self.end) / 4

    def outlines(self, head: float) -> tuple[list[str], list[str]]:
        """Return each curve's line, and the arrowhead or bar of this size that it ends in."""
        ahead = _unit(self.end - self.control) * head
        is_arrow = self.sign[:, None] > 0
        stop = self.end - ahead * np.where(is_arrow, 0.8, 0.55)
        aside = _left_of(ahead) * np.where(is_arrow, 0.3, 0.65)
        foot = np.where(is_arrow, self.end - ahead, stop)
        lines = np.hstack([self.start, self.control, stop]).tolist()
        ends = np.hstack([foot + aside, np.where(is_arrow, self.end, stop), foot - aside]).tolist()
        return [_LINE.format(*row) for row in lines], [_END.format(*row) for row in ends]


def route(centres: Floats, sizes: Floats, links: Ints, signs: Ints) -> Curves:
    """Give each edge the least bend that crosses the fewest boxes, and no two edges one curve."""
    reach, berth = sizes / 2 + _CLEARANCE, sizes / 2 + _BERTH
    ends = np.sort(links, axis=1)
    start, end = centres[ends.T]
    aside = _BENDS[:, None] * _left_of(_unit(end - start))[:, None]
    costs = _crossings(centres, berth, ends, aside)
    # A short edge may cross a box rather than swing wide.
    costs += (_BENDS / np.linalg.norm(end - start, axis=1, keepdims=True)) ** 2 / 2
    earlier: Counter[tuple[int, ...]] = Counter()
    turns = []
    for pair in map(tuple, ends.tolist()):
        turns.append(earlier[pair])
        earlier[pair] += 1
    edges = np.arange(len(links))
    controls = (start + end) / 2 + aside[edges, costs.argsort(axis=1, kind="stable")[edges, turns]]
    start, end = (_rim(centres[boxes], reach[boxes], controls) for boxes in links.T)
    in_own_box = np.abs(controls[:, None] - centres[links]) < berth[links]
    is_cramped = (in_own_box[..., 0] & in_own_box[..., 1]).any(axis=1)
    controls[is_cramped] = (start + end)[is_cramped] / 2
    return Curves(start, controls, end, signs)


def _crossings(centres: Floats, berth: Floats, ends: Ints, aside: Floats) -> Floats:
    """Count the other boxes that each edge meets with each bend, on a coarse picture of them."""
    at, berth = (centres - (centres - berth).min(axis=0)) / _PIXEL + 1, berth / _PIXEL
    corners = np.hstack([at - berth, at + berth]).round().astype(int)
    picture = np.full(corners[:, 2:].max(axis=0) + 1, -1, np.int16)
    for box, (left, top, right, foot) in enumerate(corners.tolist()):
        picture[left:right, top:foot] = box
    start, end = at[ends.T]
    x, y = (
        (
            (start[:, [axis]] * (1 - _ALONG) + end[:, [axis]] * _ALONG)[:, None]
            + aside[..., [axis]] * (2 * _ALONG * (1 - _ALONG) / _PIXEL)
        )
        .astype(int)
        .clip(0, picture.shape[axis] - 1)
        for axis in (0, 1)
    )
    met = picture[x, y]
    is_other = (met >= 0) & (met != ends[:, :1, None]) & (met != ends[:, 1:, None])
    return np.asarray((is_other & (np.diff(met, prepend=-1) != 0)).sum(axis=2), float)


def _rim(centres: Floats, reach: Floats, towards: Floats) -> Floats:
    offsets = towards - centres
    return np.asarray(centres + offsets / np.abs(offsets / reach).max(axis=1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _left_of(vectors: Floats) -> Floats:
    return np.asarray(vectors[..., ::-1] * (1, -1))
