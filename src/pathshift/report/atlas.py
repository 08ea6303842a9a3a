"""A collection's graphs, laid out and drawn once, with a slot where each node's box goes.

A box's colour and label depend on the contrast but not on the pathway. So a graph is a few parts,
and a slot `<!--name-->` in one stands for another. `fill` joins them, as does the page's script.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pathshift.io import cache
from pathshift.io.files import sha256
from pathshift.model.pathway import KINDS, Edge, Kind, Node, Pathway
from pathshift.report import svg
from pathshift.report.scene import LABEL_SIZE, Scene, box_size, compose, is_large

GREY = "#7f8a96"
DASHES: dict[Kind, str] = {"signalling": "none", "expression": "5 2.5", "metabolic": "1.2 1.8"}

_WORTH_A_FILE = 1000  # edges
_SLOT = re.compile(r"<!--(\w+)-->")


class Map(NamedTuple):
    """One pathway as it is drawn in every contrast.

    Attributes:
        width: Its width.
        height: Its height.
        parts: Its `edges`, and its `boxes` with a slot for each node.
        corners: Where each node's place on a path is written.
        strokes: Each edge's kind, its line, and its end as large as on a path.
    """

    width: float
    height: float
    parts: dict[str, str]
    corners: dict[Node, list[float]]
    strokes: dict[Edge, tuple[Kind, str, str]]

    def as_json(self) -> list[Any]:
        """Return it in plain values."""
        return [*self[:3], list(self.corners.items()), list(self.strokes.items())]

    @classmethod
    def from_json(cls, values: list[Any]) -> Map:
        """Undo `as_json`."""
        width, height, parts, corners, strokes = values
        strokes = {Edge(tuple(a), tuple(b), sign): tuple(own) for (a, b, sign), own in strokes}
        return cls(width, height, parts, {tuple(node): at for node, at in corners}, strokes)


@dataclass(frozen=True)
class Atlas:
    """Pathways by id; each node's slot, genes' names and size; and the maps of all but the huge."""

    pathways: dict[str, Pathway]
    symbols: Mapping[str, str]
    slots: dict[Node, str]
    names: dict[Node, list[str]]
    sizes: dict[Node, tuple[float, float]]
    maps: dict[str, Map]

    @classmethod
    def of(cls, pathways: Iterable[Pathway], symbols: Mapping[str, str]) -> Atlas:
        """Lay out some pathways."""
        known = {pathway.id: pathway for pathway in pathways}
        nodes = sorted({node for pathway in known.values() for node in pathway.nodes})
        slots = {node: f"n{number}" for number, node in enumerate(nodes)}
        names = {node: sorted(symbols.get(gene, gene) for gene in node) for node in nodes}
        atlas = cls(known, symbols, slots, names, {n: box_size(names[n]) for n in nodes}, {})
        drawn = [one for one in known.values() if one.edges and not is_large(one)]
        atlas.maps.update(zip((one.id for one in drawn), atlas._draw_all(drawn), strict=True))
        return atlas

    def _draw_all(self, pathways: list[Pathway]) -> list[Map]:
        """Draw some pathways, unless the user's cache has them."""
        if sum(len(one.edges) for one in pathways) < _WORTH_A_FILE:
            return list(map(self.draw, pathways))
        code = [sha256(file) for file in sorted(Path(__file__).parent.glob("*.py"))]
        graphs = [(one.edges, [*one.kinds.items()], [*one.positions.items()]) for one in pathways]
        key = code, graphs, list(self.names.items())
        if stored := cache.load(key, ["maps.json"]):
            return list(map(Map.from_json, json.loads(stored[0])))
        maps = list(map(self.draw, pathways))
        cache.save(key, {"maps.json": json.dumps([one.as_json() for one in maps]).encode()})
        return maps

    def draw(self, pathway: Pathway) -> Map:
        """Lay out and draw one of the pathways, or a part of one."""
        scene = compose(pathway, self.sizes)
        kinds = [pathway.kinds_of(edge)[-1] for edge in scene.edges]
        lines, ends = scene.curves.outlines(4.5)
        grey = "#aab3bd" if len(kinds) > 150 else GREY
        edges = draw_edges(list(zip(kinds, lines, ends, strict=True)), grey, 0.6)
        boxes = "".join(
            f'<g transform="translate({x:.0f} {y:.0f})" class="node">'
            f"<title>{svg.plain(', '.join(self.names[node]))}</title><!--{self.slots[node]}--></g>"
            for node, (x, y) in zip(scene.nodes, scene.centres.tolist(), strict=True)
        )
        boxes = f'<g font-size="{LABEL_SIZE}" text-anchor="middle">{boxes}</g>'
        corners = dict(zip(scene.nodes, _free_corners(scene), strict=True))
        strokes = zip(kinds, *scene.curves.outlines(5.5), strict=True)
        width, height = scene.size.tolist()
        return Map(
            width,
            height,
            {"edges": edges, "boxes": boxes},
            corners,
            dict(zip(scene.edges, strokes, strict=True)),
        )

    def members(self) -> dict[str, list[str]]:
        """Return the symbols of each pathway's genes."""
        name = self.symbols.get
        return {id: [name(gene, gene) for gene in one.genes] for id, one in self.pathways.items()}


def draw_edges(strokes: list[tuple[Kind, str, str]], colour: str, width: float) -> str:
    """Draw edges, each a kind, a line and an end."""
    lines = (
        svg.shape("".join(s[1] for s in strokes if s[0] == kind), stroke_dasharray=DASHES[kind])
        for kind in KINDS
    )
    ends = svg.shape("".join(stroke[2] for stroke in strokes), colour)
    return f'<g stroke="{colour}" stroke-width="{width}">{"".join(lines)}{ends}</g>'


def fill(markup: str, parts: Mapping[str, str]) -> str:
    """Put the parts into their slots. No user's text can pose as a slot, since it is escaped."""
    return _SLOT.sub(lambda slot: fill(parts[slot[1]], parts), markup)


def _free_corners(scene: Scene) -> list[list[float]]:
    """Return each box's top left corner, or another if an arrowhead is there."""
    sides = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
    corners = scene.centres[:, None] + sides * (scene.sizes[:, None] / 2 + 1.5)
    room = np.abs((corners @ (1, 1j))[..., None] - scene.curves.end @ (1, 1j))
    chosen = room.min(axis=2, initial=12).argmax(axis=1)
    return list(corners[np.arange(len(corners)), chosen].tolist())
