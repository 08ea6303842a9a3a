"""The pathway model that readers make and methods use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pathshift.base.errors import CONTROL

Node = tuple[str, ...]
"""A set of genes, sorted."""

Point = tuple[float, float]

Kind = Literal["signalling", "expression", "metabolic"]
"""What an edge's source does: change the target's activity, its amount, or make its substrate."""

KINDS: tuple[Kind, ...] = ("signalling", "expression", "metabolic")
SIGNALLING = KINDS[:1]

Relation = tuple[Iterable[str], Iterable[str], int] | tuple[Iterable[str], Iterable[str], int, Kind]
"""A source, a target, a sign and a kind, which is signalling if it is left out."""


class Edge(NamedTuple):
    """A directed relation: `sign` is 1 for activation and -1 for inhibition."""

    source: Node
    target: Node
    sign: int


@dataclass(frozen=True)
class Pathway:
    """A signed graph, and a gene set.

    Attributes:
        id: The database's id, such as `hsa04630`.
        name: Its title.
        edges: Sorted and distinct, without self-loops.
        genes: Every member, with or without an edge, sorted.
        positions: Each node's centre in the database's own drawing, y pointing down, if it has one.
        organism: The scientific name, where the file states it.
        kinds: The kinds of each edge that is not just signalling.
        weights: The weight of every gene, or nothing if all are 1.
        assumed: The activations whose sign the file does not state. Known only while it is read.
    """

    id: str
    name: str
    edges: tuple[Edge, ...]
    genes: tuple[str, ...]
    positions: Mapping[Node, Point] = field(default_factory=dict, compare=False)
    organism: str | None = field(default=None, compare=False)
    kinds: Mapping[Edge, tuple[Kind, ...]] = field(default_factory=dict, hash=False)
    weights: Mapping[str, float] = field(default_factory=dict, hash=False)
    assumed: frozenset[Edge] = field(default=frozenset(), compare=False)

    @property
    def nodes(self) -> list[Node]:
        """The nodes that have an edge, sorted."""
        return sorted({node for edge in self.edges for node in edge[:2]})

    def kinds_of(self, edge: Edge) -> tuple[Kind, ...]:
        """Return an edge's kinds, of which it has at least one."""
        return self.kinds.get(edge, SIGNALLING)

    def edges_of_kind(self, kind: Kind) -> tuple[Edge, ...]:
        """Return the edges of one kind, including those that are of another too."""
        return tuple(edge for edge in self.edges if kind in self.kinds_of(edge))

    @property
    def is_signalling(self) -> bool:
        """Whether most of its edges pass on a signal, as those of a metabolic map do not."""
        return 2 * len(self.edges_of_kind("metabolic")) < len(self.edges)

    @classmethod
    def build(
        cls,
        id: str,
        name: str,
        edges: Iterable[Relation],
        members: Iterable[str] = (),
        positions: Mapping[Node, Point] | None = None,
        organism: str | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> Pathway:
        """Make the canonical form, which does not depend on the order of edges or genes."""
        links: defaultdict[Edge, set[Kind]] = defaultdict(set)
        for edge in edges:
            links[Edge(node(edge[0]), node(edge[1]), edge[2])].update(edge[3:] or SIGNALLING)
        weights = weights or {}
        genes = node(
            [*members, *weights, *(g for edge in links for g in edge.source + edge.target)]
        )
        kept = sorted(edge for edge in links if all(edge[:2]) and edge.source != edge.target)
        kinds = {
            edge: tuple(kind for kind in KINDS if kind in links[edge])
            for edge in kept
            if links[edge] != {"signalling"}
        }
        is_weighted = any(weight != 1 for weight in weights.values())
        weights = {gene: weights.get(gene, 1.0) for gene in genes} if is_weighted else {}
        id, name = one_line(id), one_line(name)
        return cls(id, name, tuple(kept), genes, positions or {}, organism, kinds, weights)


def one_line(text: str) -> str:
    """Return an id or a title without line breaks or runs of spaces."""
    return " ".join(CONTROL.sub("", text).split())


def node(genes: Iterable[str]) -> Node:
    """Return the node that holds these genes."""
    return tuple(sorted(set(genes)))
