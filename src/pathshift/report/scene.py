"""Where a pathway's boxes and edges lie. That depends on no study, so it is found once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.model.pathway import Edge, Node, Pathway
from pathshift.report.arrows import Curves, route
from pathshift.report.layout import arrange
from pathshift.report.svg import text_width
from pathshift.report.text import node_label, shorten, split_path

LABEL_SIZE = 7
STRIP = 3.5
"""The height of the strip that shows a node's several genes."""
MAX_NODES, MAX_EDGES = 300, 800
"""Of a larger pathway, only an excerpt is drawn."""
EXCERPT_NODES, EXCERPT_EDGES = 60, 120
_PADDING, _LETTERS = 9, 11


@dataclass(frozen=True)
class Scene:
    """A pathway's `nodes` as boxes and its `edges` as curves, within a `size` in points."""

    nodes: list[Node]
    edges: Sequence[Edge]
    centres: Floats
    sizes: Floats
    curves: Curves
    size: Floats


def compose(pathway: Pathway, sizes: Mapping[Node, tuple[float, float]]) -> Scene:
    """Lay out a pathway, after its database's drawing if it has one."""
    nodes, edges = pathway.nodes, pathway.edges
    box = {node: number for number, node in enumerate(nodes)}
    boxes = np.array([sizes[node] for node in nodes])
    links = np.array([(box[edge.source], box[edge.target]) for edge in edges])
    given = np.array([pathway.positions.get(node, (np.nan, np.nan)) for node in nodes], float)
    centres = arrange(boxes, links, given).round()
    curves = route(centres, boxes, links, np.array([edge.sign for edge in edges]))
    extent = np.vstack([centres - boxes / 2, centres + boxes / 2, curves.middle])
    shift = np.ceil(_PADDING - extent.min(axis=0))
    size = extent.max(axis=0) + shift + _PADDING
    return Scene(nodes, edges, centres + shift, boxes, curves.moved(shift), size)


def label(names: Sequence[str], most_changed: str) -> str:
    """Name all of a node's genes if they fit, or else one, and count the rest."""
    if len(names) < 5 and " +" not in (whole := node_label(names, _LETTERS)):
        return whole
    return f"{shorten(most_changed, _LETTERS)} +{len(names) - 1}"


def box_size(names: Sequence[str]) -> tuple[float, float]:
    """Return the size of a node's box, which holds whichever of its genes is named."""
    widest = text_width(label(names, max(names, key=text_width)), LABEL_SIZE)
    return max(2 * round(widest / 2) + 8, 26), 13 + STRIP * (len(names) > 1)


def is_large(pathway: Pathway) -> bool:
    """Say whether a pathway is too large to read whole."""
    return len(pathway.edges) > MAX_EDGES or len(pathway.nodes) > MAX_NODES


def excerpt(pathway: Pathway, path: Sequence[Edge], values: Mapping[Node, float]) -> Pathway:
    """Take a path, then ring after ring of its neighbours, the most changed first."""

    def by_change(node: Node) -> tuple[float, Node]:
        return -abs(values.get(node, 0)), node

    start = path_nodes(path)[:EXCERPT_NODES] or [min(pathway.nodes, key=by_change)]
    kept = dict.fromkeys(start, 0)
    while len(kept) < EXCERPT_NODES:
        touching = (edge[:2] for edge in pathway.edges if edge[0] in kept or edge[1] in kept)
        if not (ring := {node for ends in touching for node in ends} - kept.keys()):
            break
        taken = sorted(ring, key=by_change)[: EXCERPT_NODES - len(kept)]
        kept |= dict.fromkeys(taken, max(kept.values()) + 1)
    inside, best = [e for e in pathway.edges if e.source in kept and e.target in kept], set(path)
    inside.sort(key=lambda edge: (edge not in best, kept[edge.source] + kept[edge.target]))
    edges = tuple(inside[:EXCERPT_EDGES])
    return Pathway(pathway.id, pathway.name, edges, (), pathway.positions, kinds=pathway.kinds)


def path_nodes(path: Sequence[Edge]) -> list[Node]:
    """Return the nodes along some consecutive edges."""
    return [*(edge.source for edge in path[:1]), *(edge.target for edge in path)]


def path_edges(nodes: Sequence[Node], spelt: str) -> list[Edge]:
    """Return the edges between a path's nodes, signed as in its spelling `A -> B -| C`."""
    _, signs = split_path(spelt)
    return [Edge(*ends, sign) for ends, sign in zip(pairwise(nodes), signs, strict=False)]
