"""A pathway as a graph: genes coloured by effect, edges by sign and kind, the best path marked."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby

import numpy as np

from pathshift.base.errors import InputError
from pathshift.model.pathway import KINDS, Edge, Kind, Node, Pathway
from pathshift.report import svg
from pathshift.report.arrows import Curves
from pathshift.report.atlas import GREY, Atlas, Map, draw_edges, fill
from pathshift.report.scene import STRIP, excerpt, label, path_edges, path_nodes
from pathshift.report.svg import ACCENT, MUTED, Drawing
from pathshift.report.text import shorten, split_path

_MARGIN, _TITLE, _KEY = 12, 40, 50


def pathway_figure(
    pathway: Pathway,
    effects: Mapping[str, float],
    path: str = "",
    *,
    symbols: Mapping[str, str] | None = None,
    subtitle: str = "",
    limit: float | None = None,
    unit: str = "log2 effect",
) -> Drawing:
    """Draw one pathway.

    Args:
        pathway: The graph.
        effects: Each measured gene's effect, by id. A node shows the sum of its genes'.
        path: The best path to mark, as `deap.tsv` spells it.
        symbols: Each gene's name; its id by default.
        subtitle: A line under the pathway's name.
        limit: Where the colour scale ends; by default near the largest values.
        unit: What the effects are.
    """
    if not pathway.edges:
        raise InputError(pathway.id, "has no edge, so it has no graph", "Draw a heat map of it")
    painting = Painting(Atlas.of([pathway], symbols or {}), effects, limit=limit, unit=unit)
    edges = _spelt_edges(pathway, painting.atlas, path) if path else []
    return painting.whole(pathway.id, painting.graph(pathway.id, edges, subtitle))


def _spelt_edges(pathway: Pathway, atlas: Atlas, spelt: str) -> list[Edge]:
    """Find the edges of a path that is written in symbols or in ids."""
    nodes = {
        frozenset(genes): node for node, names in atlas.names.items() for genes in (node, names)
    }
    edges = path_edges([nodes.get(frozenset(genes), ()) for genes in split_path(spelt)[0]], spelt)
    if not set(edges) <= set(pathway.edges):
        cause = f"has no path {shorten(spelt, 60)}"
        raise InputError(pathway.id, cause, "Give its own path, and its collection's symbols")
    return edges


def scale_limit(values: Iterable[float]) -> float:
    """Return a round end for a colour scale, which few of the values pass."""
    return float(f"{np.nanquantile(np.abs([0, *values]), 0.95):.1g}") or 1


class Painting:
    """An atlas in the colours of one contrast.

    Attributes:
        values: Each measured node's value; by default the sum of its genes' effects.
        labels: Each node's label.
        parts: What goes into the slots of the nodes and of the key.
    """

    def __init__(
        self,
        atlas: Atlas,
        effects: Mapping[str, float],
        values: Mapping[Node, float] | None = None,
        *,
        limit: float | None = None,
        unit: str = "log2 effect",
    ) -> None:
        effects = {gene: effect for gene, effect in effects.items() if not math.isnan(effect)}
        measured = {node: [effects[g] for g in node if g in effects] for node in atlas.slots}
        self.atlas = atlas
        self.values = values or {node: sum(own) for node, own in measured.items() if own}
        limit = limit or scale_limit(self.values.values())
        self.labels: dict[Node, str] = {}
        self.parts = {"key": svg.colour_key(limit, unit) + _edge_key()}
        for node, names in atlas.names.items():
            top, strip = node[0], ""
            if len(node) > 1:
                top = max(node, key=lambda gene: abs(effects[gene]) if gene in effects else -1)
                cells = tuple([svg.colour(effect, limit) for effect in sorted(measured[node])])
                strip = _strip(atlas.sizes[node], cells)
            self.labels[node] = words = label(names, atlas.symbols.get(top, top))
            colour = svg.colour(self.values[node], limit) if node in self.values else ""
            self.parts[atlas.slots[node]] = (
                f"{_box(atlas.sizes[node], colour)}{svg.plain(words)}</text>{strip}"
            )

    def graph(self, id: str, path: Sequence[Edge], subtitle: str) -> str:
        """Return a pathway's figure, with slots for the `parts` and for its map's."""
        pathway, note = self.atlas.pathways[id], ""
        body = {"edges": "<!--edges-->", "boxes": "<!--boxes-->"}
        if (drawn := self.atlas.maps.get(id)) is None:
            drawn = self.atlas.draw(excerpt(pathway, path, self.values))
            body = drawn.parts
            note = (
                f"Showing {len(drawn.corners)} of {len(pathway.nodes):,} nodes and"
                f" {len(drawn.strokes)} of {len(pathway.edges):,} edges, around the best path."
            )
        width, title = max(drawn.width + 2 * _MARGIN, svg.WIDTH), pathway.name or id
        parts = [
            svg.text(_MARGIN, 19, shorten(title, int(width / 6.5)), font_size=11, font_weight=700),
            svg.text(_MARGIN, 32, shorten(subtitle, int(width / 4)), fill=MUTED),
            svg.moved((width - drawn.width) / 2, _TITLE, self._with_path(drawn, body, path)),
            svg.moved(_MARGIN, _TITLE + drawn.height + 8, "<!--key-->"),
            svg.text(_MARGIN, _TITLE + drawn.height + _KEY - 8, note, fill=MUTED),
        ]
        return Drawing.of(width, _TITLE + drawn.height + _KEY, title, parts).svg

    def whole(self, id: str, markup: str) -> Drawing:
        """Fill the slots of a pathway's figure."""
        own = self.atlas.maps[id].parts if id in self.atlas.maps else {}
        return Drawing(fill(markup, self.parts | own))

    def _with_path(self, drawn: Map, body: Mapping[str, str], path: Sequence[Edge]) -> str:
        strokes = [drawn.strokes[edge] for edge in path if edge in drawn.strokes]
        lines = "".join(line for _, line, _ in strokes)
        glow = svg.shape(lines, stroke=svg.ACCENT_TINT, stroke_width=7, stroke_linecap="round")
        discs = "".join(
            place_disc(place, *drawn.corners[node])
            for place, node in enumerate(path_nodes(path), start=1)
            if node in drawn.corners
        )
        edges = glow + body["edges"] + draw_edges(strokes, ACCENT, 1.5)
        return f'{edges}{body["boxes"]}<g class="path">{discs}</g>'


def place_disc(place: int, x: float, y: float) -> str:
    """Mark a node's place on the best path."""
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5.2" fill="{ACCENT}"/><text x="{x:.1f}"'
        f' y="{y + 2.5:.1f}" font-size="7" text-anchor="middle" fill="#fff">{place}</text>'
    )


@cache
def _box(size: tuple[float, float], colour: str) -> str:
    """Draw a box, dashed if it has no colour, and open its label."""
    width, height = size
    dashes = {} if colour else {"stroke_dasharray": 2}
    outline = svg.box(-width / 2, -height / 2, width, height)
    drawn = svg.shape(outline, colour or "#fff", stroke=MUTED, stroke_width=0.5, **dashes)
    return f'{drawn}<text y="{9 - height / 2:g}" fill="{svg.ink_on(colour) if colour else MUTED}">'


@cache
def _strip(size: tuple[float, float], colours: tuple[str, ...]) -> str:
    """Show each gene of a node along the foot of its box."""
    left, top, cells = -size[0] / 2, size[1] / 2 - STRIP, []
    for colour, genes in groupby(colours):
        width = size[0] * len(list(genes)) / len(colours)
        cells.append(svg.shape(svg.box(left, top, width, STRIP), colour))
        left += width
    return f'<g stroke="{MUTED}" stroke-width=".3">{"".join(cells)}</g>'


@cache
def _edge_key() -> str:
    samples: list[tuple[int, Kind, str]] = [
        (1, "signalling", "activates"),
        (-1, "signalling", "inhibits"),
        (1, "signalling", "best path"),
        *((1, kind, kind) for kind in KINDS),
    ]
    parts = [svg.moved(398, 3, _box((22, 10), "") + "</text>")]
    parts.append(svg.text(415, 6, "not measured", fill=MUTED))
    for number, (sign, kind, name) in enumerate(samples):
        x, y = 140 + 82 * (number % 3), 3 + 13 * (number // 3)
        start, control, end = (np.array([[x + along, y]], float) for along in (0, 10, 22))
        (line,), (head,) = Curves(start, control, end, np.array([sign])).outlines(4.5)
        look = (ACCENT, 1.5) if name == "best path" else (GREY, 0.6)
        parts += [
            draw_edges([(kind, line, head)], *look),
            svg.text(x + 28, y + 3, name, fill=MUTED),
        ]
    return "".join(parts)
