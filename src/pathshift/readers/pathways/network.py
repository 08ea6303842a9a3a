"""Signed links among genes and the things between them, reduced to edges from gene to gene."""

from collections import defaultdict
from collections.abc import Iterator

from pathshift.base.errors import InputError
from pathshift.model.pathway import Kind, Node, Pathway, Point
from pathshift.readers.pathways.reading import Reading

MAX_LINKS = 2_000_000
"""How many links one pathway may draw and follow, where 25 genes on an edge count as one more."""

Carrier = str
"""Something without genes that passes a signal on, such as a small molecule or a logic gate."""

Vertex = Node | Carrier
"""The empty node is a dead end: a ubiquitous molecule, or a gene that the organism lacks."""


class Network:
    """Collects one pathway's links, members and positions as its file is read."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._links: defaultdict[Vertex, set[tuple[Vertex, int, Kind]]] = defaultdict(set)
        self._members: set[Node] = set()
        self._positions: dict[Node, Point] = {}
        self._links_spent = 0.0

    def add(self, vertex: Vertex, position: Point | None = None) -> None:
        """Make a node's genes members. A node that is drawn twice keeps its first position."""
        if vertex and isinstance(vertex, tuple):
            self._members.add(vertex)
            if position:
                self._positions.setdefault(vertex, position)

    def link(self, source: Vertex, target: Vertex, sign: int, kind: Kind = "signalling") -> None:
        """Add a link, unless one of its ends is a dead end."""
        self._spend(1)
        if source and target:
            self._links[source].add((target, sign, kind))
        else:
            self.reading.drop("links", "an end is a ubiquitous molecule or has no known gene")

    def finish(self, id: str, name: str, organism: str | None = None) -> None:
        """Bridge the carriers, and add the pathway to the reading."""
        nodes = {vertex for vertex in self._links if isinstance(vertex, tuple)}
        edges = [(node, *end) for node in nodes for end in self._downstream(node)]
        self.reading.drop("edges", "from a node to itself", sum(a == b for a, b, *_ in edges))
        genes = (gene for node in self._members for gene in node)
        self.reading.pathways.append(
            Pathway.build(id, name, edges, genes, self._positions, organism)
        )

    def _downstream(self, start: Node) -> Iterator[tuple[Node, int, Kind]]:
        """Yield the nodes reached through carriers alone, with the product of the signs."""
        seen = set(self._links[start])
        waiting = list(seen)
        while waiting:
            vertex, sign, kind = waiting.pop()
            if isinstance(vertex, tuple):
                self._spend((len(start) + len(vertex)) / 25)
                yield vertex, sign, kind
                continue
            onward = {
                (target, sign * step, _chain(kind, then))
                for target, step, then in self._links.get(vertex, ())
            }
            self._spend(len(onward))
            waiting.extend(onward - seen)
            seen |= onward

    def _spend(self, links: float) -> None:
        """Count work, so that hubs and large sets cannot multiply without bound."""
        self._links_spent += links
        if self._links_spent > MAX_LINKS:
            raise InputError(
                self.reading.label,
                f"a pathway expands past the limit of {MAX_LINKS:,} links",
                "Split it into smaller pathways",
            )


def _chain(first: Kind, second: Kind) -> Kind:
    """Return the kind of two links in a row. A metabolite that acts on a protein is a signal."""
    if "expression" in (first, second):
        return "expression"
    return first if first == second else "signalling"
