"""What a drawing of a pathway shows, and where: its boxes, their labels, and its edges."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.model.pathway import Edge, Kind, Node, Pathway
from pathshift.report.arrows import Curves, route
from pathshift.report.layout import arrange
from pathshift.report.text import by_effect, node_label, split_path

FONT_SIZE = 7
STRIP = 3.5
"""The height of the strip that shows a node's several genes."""
MAX_NODES, MAX_EDGES = 130, 320
_PADDING = 7


@dataclass(frozen=True)
class Scene:
    """A pathway that is ready to draw. Make one with `compose`. Lengths are in points.

    Attributes:
        labels: Each box's text.
        values: Each box's value, NaN if none of its genes is measured.
        effects: The effects of each box's measured genes, if it holds several genes.
        places: Each box's place on the best path, from 1; 0 if it is not on it.
        centres: Where each box is.
        sizes: Each box's width and height.
        curves: The edges.
        kinds: Each edge's kind; one that is also signalling is drawn as the other.
        is_path_edge: Which of them are on the best path.
        size: The width and height of the whole.
        omitted: What was left out to keep the drawing readable, in words.
    """

    labels: list[str]
    values: Floats
    effects: list[Floats]
    places: Ints
    centres: Floats
    sizes: Floats
    curves: Curves
    kinds: list[Kind]
    is_path_edge: Flags
    size: Floats
    omitted: str


def compose(
    pathway: Pathway,
    effects: Mapping[str, float],
    path: Sequence[Edge] = (),
    *,
    symbols: Mapping[str, str] | None = None,
    values: Mapping[Node, float] | None = None,
) -> Scene:
    """Lay out a pathway. Of a very large one, keep what is nearest to the best path.

    Args:
        pathway: The graph, with its database's layout if it has one.
        effects: Each measured gene's effect.
        path: The edges to highlight, in order.
        symbols: Each gene's name; its id by default.
        values: Each measured node's value; the sum of its genes' effects by default.
    """
    measured = {node: [effects[g] for g in node if g in effects] for node in pathway.nodes}
    values = values or {node: sum(found) for node, found in measured.items() if found}
    places = {node: place for place, node in enumerate(path_nodes(path), start=1)}
    nodes, edges = _nearest(pathway, path, values)

    width = 11 if len(nodes) > 40 else 18
    labels = [node_label(by_effect(node, effects, symbols or {}), width) for node in nodes]
    strips = [np.array(measured[node] if len(node) > 1 else [], float) for node in nodes]
    heights = [13 + STRIP * bool(len(strip)) for strip in strips]
    sizes = np.column_stack([[max(_width(label) + 9, 26) for label in labels], heights])

    box = {node: number for number, node in enumerate(nodes)}
    links = np.array([(box[edge.source], box[edge.target]) for edge in edges], int).reshape(-1, 2)
    given = np.array([pathway.positions.get(node, (np.nan, np.nan)) for node in nodes], float)
    centres = arrange(sizes, links, given)
    curves = route(centres, sizes, links, np.array([edge.sign for edge in edges]))
    extent = np.vstack([centres - sizes / 2, centres + sizes / 2, curves.middle])
    shift = _PADDING - extent.min(axis=0)
    omitted = (
        f"Showing {len(nodes)} of {len(measured):,} nodes and {len(edges)} of"
        f" {len(pathway.edges):,} edges: the best path from its start, then its neighbours."
    )
    return Scene(
        labels=labels,
        values=np.array([values.get(node, np.nan) for node in nodes], float),
        effects=strips,
        places=np.array([places.get(node, 0) for node in nodes]),
        centres=centres + shift,
        sizes=sizes,
        curves=curves.moved(shift),
        kinds=[pathway.kinds_of(edge)[-1] for edge in edges],
        is_path_edge=np.array([edge in path for edge in edges], bool),
        size=np.ptp(extent, axis=0) + 2 * _PADDING,
        omitted=omitted if len(edges) < len(pathway.edges) else "",
    )


def path_nodes(path: Sequence[Edge]) -> list[Node]:
    """Return the nodes along some consecutive edges."""
    return [*(edge.source for edge in path[:1]), *(edge.target for edge in path)]


def path_edges(nodes: Sequence[Node], spelt: str) -> list[Edge]:
    """Return the edges between a path's nodes, signed as in its spelling `A -> B -| C`."""
    _, signs = split_path(spelt)
    return [Edge(*ends, sign) for ends, sign in zip(pairwise(nodes), signs, strict=False)]


def _nearest(
    pathway: Pathway, path: Sequence[Edge], values: Mapping[Node, float]
) -> tuple[list[Node], list[Edge]]:
    """Take the path, then ring after ring of its neighbours, the most changed first."""
    kept = dict.fromkeys(path_nodes(path)[:MAX_NODES], 0)
    everything = set(pathway.nodes)
    while len(kept) < min(len(everything), MAX_NODES):
        touching = (edge[:2] for edge in pathway.edges if edge[0] in kept or edge[1] in kept)
        ring = {node for ends in touching for node in ends} - kept.keys()
        rest = sorted(ring or everything - kept.keys(), key=lambda n: (-abs(values.get(n, 0)), n))
        taken = rest[: MAX_NODES - len(kept) if ring else 1]
        kept |= dict.fromkeys(taken, max(kept.values(), default=0) + 1)
    inside = [edge for edge in pathway.edges if edge.source in kept and edge.target in kept]
    best = set(path)
    inside.sort(key=lambda edge: (edge not in best, kept[edge.source] + kept[edge.target]))
    edges = inside[:MAX_EDGES]
    linked = {node for edge in edges for node in edge[:2]}
    return [node for node in kept if node in linked], edges


def _width(label: str) -> float:
    font = FontProperties(family=["DejaVu Sans"], size=FONT_SIZE)
    with warnings.catch_warnings(action="ignore"):  # of a glyph that this font lacks
        return text_to_path.get_text_width_height_descent(label, font, ismath=False)[0]
