"""The shapes of a graph's edges: curves that avoid other boxes, ending in an arrow or a bar."""

from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from pathshift.base.arrays import Floats, Ints

_BENDS = np.array([0, 14, -14, 28, -28, 44, -44, 64, -64, 96, -96, 140, -140], float)
_ALONG = np.linspace(0, 1, 26)[1:-1, None]
_CLEARANCE, _BERTH = 1.5, 5  # from a box that an edge ends at, and from one that it passes


class Curves(NamedTuple):
    """Quadratic Bézier curves from the rim of one box to the rim of another."""

    start: Floats
    control: Floats
    end: Floats
    sign: Ints

    def take(self, rows: Ints) -> "Curves":
        """Return some of the curves."""
        return Curves._make(column[rows] for column in self)

    def moved(self, by: Floats) -> "Curves":
        """Return the curves somewhere else."""
        return Curves(self.start + by, self.control + by, self.end + by, self.sign)

    @property
    def middle(self) -> Floats:
        """Each curve's point that is furthest from the straight line."""
        return (self.start + 2 * self.control + self.end) / 4

    def shapes(self, head: float) -> tuple[Path, Path, Path]:
        """Return the lines, and the bars and arrowheads of this size that they end in."""
        ahead = _unit(self.end - self.control) * head
        aside, arrow = _left_of(ahead), self.sign > 0
        stop = self.end - ahead * np.where(arrow, 0.8, 0.55)[:, None]
        lines = _path([self.start, self.control, stop], [Path.CURVE3] * 2)
        bars = _path([(stop + aside * s)[~arrow] for s in (0.65, -0.65)], [Path.LINETO])
        base = self.end - ahead
        corners = [self.end, base + aside * 0.4, base - aside * 0.4, self.end]
        heads = _path([c[arrow] for c in corners], [Path.LINETO, Path.LINETO, Path.CLOSEPOLY])
        return lines, bars, heads


def route(centres: Floats, sizes: Floats, links: Ints, signs: Ints) -> Curves:
    """Give each edge the least bend that crosses the fewest boxes, and no two edges one curve."""
    reach, berth = sizes / 2 + _CLEARANCE, sizes / 2 + _BERTH
    controls = np.empty((len(links), 2))
    taken: dict[tuple[int, int], list[int]] = {}
    for edge, (one, other) in enumerate(np.sort(links, axis=1).tolist()):
        start, end = centres[one], centres[other]
        options = (start + end) / 2 + _BENDS[:, None] * _left_of(_unit(end - start))
        points = (1 - _ALONG) ** 2 * start + _ALONG**2 * end
        points = points + 2 * _ALONG * (1 - _ALONG) * options[:, None]
        low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
        near = ((centres + berth > low) & (centres - berth < high)).all(axis=1)
        near[[one, other]] = False
        inside = np.abs(points[:, :, None] - centres[near]) < berth[near]
        cost = (inside[..., 0] & inside[..., 1]).any(axis=1).sum(axis=1) + _detours(start, end)
        used = taken.setdefault((one, other), [])
        cost[used] = np.inf
        used.append(int(cost.argmin()))
        controls[edge] = options[used[-1]]
    start, end = (_rim(centres[boxes], reach[boxes], controls) for boxes in links.T)
    in_own_box = np.abs(controls[:, None] - centres[links]) < berth[links]
    is_cramped = (in_own_box[..., 0] & in_own_box[..., 1]).any(axis=1)
    controls[is_cramped] = (start + end)[is_cramped] / 2
    return Curves(start, controls, end, signs)


def _detours(start: Floats, end: Floats) -> Floats:
    """Price each bend in boxes crossed: a short edge may cross one rather than swing wide."""
    return np.asarray((_BENDS / np.linalg.norm(end - start)) ** 2 / 2)


def _rim(centres: Floats, reach: Floats, towards: Floats) -> Floats:
    offsets = towards - centres
    return np.asarray(centres + offsets / np.abs(offsets / reach).max(axis=1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _left_of(vectors: Floats) -> Floats:
    return np.asarray(vectors[..., ::-1] * (1, -1))


def _path(points: list[Floats], codes: list[np.uint8]) -> Path:
    """Join the same figure, drawn once for each row of the points, into one path."""
    vertices = np.stack(points, axis=1).reshape(-1, 2)
    return Path(vertices, np.tile([Path.MOVETO, *codes], len(points[0])))
