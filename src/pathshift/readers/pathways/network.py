"""Signed links among genes and the things between them, reduced to edges from gene to gene."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pathshift.base.errors import InputError
from pathshift.model.pathway import Edge, Kind, Node, Pathway, Point
from pathshift.readers.pathways.reading import Reading

MAX_LINKS = 2_000_000
"""How many links one pathway may draw and follow, where 25 genes on an edge count as one more."""

Carrier = str
"""Something without genes that passes a signal on, such as a small molecule or a logic gate."""

Vertex = Node | Carrier
"""The empty node is a dead end: a ubiquitous molecule, or a gene that the organism lacks."""


class Network:
    """Collects one pathway's links, members and positions as its file is read.

    Attributes:
        complexes: The nodes that the file draws as a group of others.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._links: defaultdict[Vertex, set[tuple[Vertex, int, Kind]]] = defaultdict(set)
        self.complexes: set[Node] = set()
        self._is_assumed: defaultdict[tuple[Vertex, Vertex], bool] = defaultdict(lambda: True)
        self._members: set[Node] = set()
        self._positions: dict[Node, Point] = {}
        self._links_spent = 0.0

    def add(self, vertex: Vertex, position: Point | None = None) -> None:
        """Make a node's genes members. A node that is drawn twice keeps its first position."""
        if vertex and isinstance(vertex, tuple):
            self._members.add(vertex)
            if position:
                self._positions.setdefault(vertex, position)

    def link(
        self,
        source: Vertex,
        target: Vertex,
        sign: int,
        kind: Kind = "signalling",
        assumed: bool = False,
    ) -> None:
        """Add a link, unless an end is a dead end. `assumed`: the file does not state its sign."""
        self.spend(1)
        if source and target:
            self._links[source].add((target, sign, kind))
            if kind == "signalling" and sign > 0:
                self._is_assumed[source, target] &= assumed
        else:
            self.reading.drop("links", "an end is a ubiquitous molecule or has no known gene")

    def finish(self, id: str, name: str, organism: str | None = None) -> None:
        """Bridge the carriers, enter the complexes, and add the pathway to the reading."""
        nodes = {vertex for vertex in self._links if isinstance(vertex, tuple)}
        edges = [(node, *end) for node in nodes for end in self._downstream(node)]
        self.reading.drop("edges", "from a node to itself", sum(a == b for a, b, *_ in edges))
        entries = list(self._entries([edge for edge in edges if edge[0] != edge[1]]))
        self.reading.counts["edges", "kept", "from a protein into its complex"] += len(entries)
        genes = (gene for node in self._members for gene in node)
        pathway = Pathway.build(id, name, [*edges, *entries], genes, self._positions, organism)
        assumed = (e for e in pathway.edges if e.sign > 0 and self._is_assumed.get(e[:2]))
        self.reading.pathways.append(replace(pathway, assumed=frozenset(assumed)))

    def _entries(self, edges: list[tuple[Node, Node, int, Kind]]) -> Iterator[Edge]:
        """Link a node into the complexes that hold it, where a signal would otherwise be lost.

        That is so if the node has inputs and the complex has outputs, and the node leads nowhere
        or nothing activates the complex.
        """
        pairs = {edge[:2] for edge in edges}
        sources = {source for source, _ in pairs}
        activated = {target for _, target, sign, _ in edges if sign > 0}
        holding = defaultdict(list)
        for whole in self.complexes & sources:
            for gene in whole:
                holding[gene].append(whole)
        for part, n_inputs in Counter(target for _, target in pairs).items():
            self.spend(len(holding[part[0]]))
            for whole in holding[part[0]]:
                has_input = n_inputs > ((whole, part) in pairs)
                is_lost = has_input and (part not in sources or whole not in activated)
                if is_lost and (part, whole) not in pairs and set(part) < set(whole):
                    yield Edge(part, whole, 1)

    def _downstream(self, start: Node) -> Iterator[tuple[Node, int, Kind]]:
        """Yield the nodes reached through carriers alone, with the product of the signs."""
        seen = set(self._links[start])
        waiting = list(seen)
        while waiting:
            vertex, sign, kind = waiting.pop()
            if isinstance(vertex, tuple):
                self.spend((len(start) + len(vertex)) / 25)
                yield vertex, sign, kind
                continue
            onward = {
                (target, sign * step, _chain(kind, then))
                for target, step, then in self._links.get(vertex, ())
            }
            self.spend(len(onward))
            waiting.extend(onward - seen)
            seen |= onward

    def spend(self, links: float) -> None:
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
