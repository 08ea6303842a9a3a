"""A pathway as a graph: genes coloured by effect, edges by sign and kind, the best path marked."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from pathshift.base.arrays import Floats
from pathshift.model.pathway import KINDS, Kind
from pathshift.report import style
from pathshift.report.arrows import Curves
from pathshift.report.scene import FONT_SIZE, STRIP, Scene
from pathshift.report.text import shorten

_MARGIN, _TITLE, _KEY, _LEAST_WIDTH = 14, 34, 48, 490
_GREY = "#7f8a96"
_DASHES: dict[Kind, tuple[float, ...]] = {
    "signalling": (),
    "expression": (4, 2),
    "metabolic": (1, 1.2),
}


@style.styled
def pathway_figure(
    scene: Scene, title: str, subtitle: str = "", *, limit: float, unit: str = "log2 effect"
) -> Figure:
    """Draw a pathway with a title and a key. Colours run from `-limit` to `limit`, in `unit`."""
    width = max(scene.size[0], _LEAST_WIDTH) + 2 * _MARGIN
    height = scene.size[1] + _TITLE + _KEY + 2 * _MARGIN
    figure = Figure((width / 72, height / 72))
    page = _canvas(figure, (0, 0), (width, height))
    page.text(_MARGIN, 19, shorten(title, int(width / 7.4)), size=10.5, weight="bold")
    page.text(_MARGIN, 32, shorten(subtitle, int(width / 4.7)), color=style.MUTED)
    _draw_key(page, height - _KEY + 14, limit, unit, scene)
    draw_pathway(figure, scene, ((width - scene.size[0]) / 2, _TITLE + _MARGIN), limit)
    return figure


@style.styled
def draw_pathway(figure: Figure, scene: Scene, corner: tuple[float, float], limit: float) -> None:
    """Draw a pathway alone, `corner` points from a figure's top left. It needs `scene.size`."""
    axes = _canvas(figure, corner, (scene.size[0], scene.size[1]))
    grey = "#b3bbc4" if len(scene.kinds) > 150 else _GREY
    for kind in KINDS:
        is_kind = np.array([each == kind for each in scene.kinds], bool)
        for rows, colour in (~scene.is_path_edge, grey), (scene.is_path_edge, style.ACCENT):
            _draw_edges(axes, scene.curves.take(np.flatnonzero(is_kind & rows)), kind, colour)

    low, high = scene.centres - scene.sizes / 2, scene.centres + scene.sizes / 2
    on_path, measured = scene.places > 0, ~np.isnan(scene.values)
    fills = _colours(scene.values, limit)
    fills[~measured] = 1
    _fill(axes, low, high, fills)
    _draw_strips(axes, scene, limit)
    for which, look in (
        (~on_path & measured, {"ec": style.MUTED, "lw": 0.5}),
        (~on_path & ~measured, {"ec": style.MUTED, "lw": 0.5, "ls": (0, (3, 3))}),
        (on_path, {"ec": style.ACCENT, "lw": 1.5}),
    ):
        _add(axes, _rectangles(low[which], high[which]), fc="none", zorder=5, **look)

    is_dark = fills[:, :3] @ (0.3, 0.59, 0.11) < 0.56
    for box, label in enumerate(scene.labels):
        x, y = scene.centres[box]
        y += 2.5 - (STRIP / 2 if len(scene.effects[box]) else 0)
        colour = "white" if is_dark[box] else style.INK if measured[box] else style.MUTED
        axes.text(x, y, label, size=FONT_SIZE, ha="center", color=colour, zorder=6)
    draw_places(axes, _free_corners(scene)[on_path], scene.places[on_path])


def draw_places(axes: Axes, points: Floats, places: Iterable[int], **where: Any) -> None:
    """Mark the places of nodes on the best path with numbered discs."""
    look = {"zorder": 7, "clip_on": False, "in_layout": False, **where}
    axes.plot(*points.T, "o", ms=9.5, mew=0, color=style.ACCENT, **look)
    for (x, y), place in zip(points, places, strict=True):
        size = 5.5 if place < 100 else 4.2
        axes.text(x, y, str(place), size=size, ha="center", va="center_baseline", c="w", **look)


def _free_corners(scene: Scene) -> Floats:
    """Return each box's top left corner, or another if an arrowhead or the best path is there."""
    sides = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
    corners = scene.centres[:, None] + sides * (scene.sizes[:, None] / 2 + 1.5)
    ends = np.vstack([scene.curves.start[scene.is_path_edge], scene.curves.end])
    room = np.linalg.norm(corners[:, :, None] - ends, axis=3).min(axis=2, initial=14)
    return np.asarray(corners[np.arange(len(corners)), room.argmax(axis=1)])


def _canvas(figure: Figure, corner: tuple[float, float], size: tuple[float, float]) -> Axes:
    """Return bare axes whose units are points, with y pointing down."""
    page = figure.get_size_inches() * 72
    (left, top), (width, height) = corner / page, size / page
    axes = figure.add_axes((left, 1 - top - height, width, height))
    axes.set(xlim=(0, size[0]), ylim=(size[1], 0))
    axes.set_axis_off()
    return axes


def _draw_edges(axes: Axes, curves: Curves, kind: Kind, colour: str) -> None:
    """Draw edges of one kind. The best path's have the accent colour, and are bolder."""
    is_best = colour == style.ACCENT
    lines, bars, heads = curves.shapes(6.5 if is_best else 4.5)
    width, layer = (1.6, 3) if is_best else (0.6, 2)
    if is_best:
        _add(axes, lines, fc="none", ec=style.ACCENT_TINT, lw=6, zorder=1, capstyle="round")
    dashes = _DASHES[kind]
    line = (0, tuple(length / width**0.7 for length in dashes)) if dashes else "solid"
    _add(axes, lines, fc="none", ec=colour, lw=width, zorder=layer, ls=line)
    _add(axes, bars, fc="none", ec=colour, lw=width, zorder=layer)
    _add(axes, heads, fc=colour, lw=0, zorder=layer)


def _draw_strips(axes: Axes, scene: Scene, limit: float) -> None:
    """Show each gene of a node of several along the foot of its box, from lowest to highest."""
    cells: list[tuple[Floats, Floats, Floats]] = []
    for centre, size, effects in zip(scene.centres, scene.sizes, scene.effects, strict=True):
        colours = _colours(np.sort(effects), limit)
        starts = np.flatnonzero(np.diff(colours, axis=0, prepend=-1).any(axis=1))
        x = centre[0] + size[0] * (np.append(starts, len(effects)) / max(len(effects), 1) - 0.5)
        foot = np.full(len(starts), centre[1] + size[1] / 2)
        cells.append((np.c_[x[:-1], foot - STRIP], np.c_[x[1:], foot], colours[starts]))
    low, high, fills = map(np.concatenate, zip(*cells, strict=True))
    _fill(axes, low, high, fills, outline=0.4)


def _draw_key(axes: Axes, y: float, limit: float, unit: str, scene: Scene) -> None:
    edges = np.linspace(_MARGIN, _MARGIN + 110, style.EFFECTS.N + 1)
    top = np.full(style.EFFECTS.N, y - 4)
    colours = style.EFFECTS(np.arange(style.EFFECTS.N))
    _fill(axes, np.c_[edges[:-1], top], np.c_[edges[1:], top + 7], colours)
    words = [
        (_MARGIN, y + 12, f"\N{MINUS SIGN}{limit:g}", "left"),
        (edges[-1], y + 12, f"+{limit:g}", "right"),
    ]
    words += [(edges.mean(), y + 12, unit, "center"), (_MARGIN, y + 27, scene.omitted, "left")]
    samples: list[tuple[float, int, Kind, str]] = [
        (y, 1, "signalling", "activates"),
        (y, -1, "signalling", "inhibits"),
        (y, 1, "signalling", "best path"),
    ]
    if set(scene.kinds) - {"signalling"}:
        samples += [(y + 13, 1, kind, kind) for kind in KINDS if kind in scene.kinds]
    for x, (row, sign, kind, name) in zip(cycle((150, 228, 306)), samples):
        start, control, end = (np.array([[x + along, row]], float) for along in (0, 10, 22))
        colour = style.ACCENT if name == "best path" else _GREY
        _draw_edges(axes, Curves(start, control, end, np.array([sign])), kind, colour)
        words.append((x + 28, row + 2.5, name, "left"))
    blank = _rectangles(np.array([[384, y - 5]]), np.array([[406, y + 5]]))
    _add(axes, blank, fc="none", ec=style.MUTED, lw=0.5, ls=(0, (3, 3)))
    for left, baseline, text, side in [*words, (412, y + 2.5, "not measured", "left")]:
        axes.text(left, baseline, text, size=FONT_SIZE, ha=side, color=style.MUTED)


def _colours(values: Floats, limit: float) -> Floats:
    return np.asarray(style.EFFECTS(np.clip(values / limit, -1, 1) / 2 + 0.5))


def _fill(axes: Axes, low: Floats, high: Floats, colours: Floats, outline: float = 0) -> None:
    """Fill rectangles, as one shape for each colour, which keeps the file small."""
    for colour in np.unique(colours, axis=0):
        rows = (colours == colour).all(axis=1)
        _add(axes, _rectangles(low[rows], high[rows]), fc=colour, ec="white", lw=outline, zorder=4)


def _rectangles(low: Floats, high: Floats) -> Path:
    corners = [low, np.c_[high[:, 0], low[:, 1]], high, np.c_[low[:, 0], high[:, 1]]]
    return Path.make_compound_path_from_polys(np.stack(corners, axis=1))


def _add(axes: Axes, path: Path, **look: Any) -> None:
    if len(path):
        axes.add_artist(PathPatch(path, clip_on=False, **look))
