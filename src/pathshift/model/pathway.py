"""The pathway model that readers make and methods use."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Node = tuple[str, ...]
"""A set of genes, sorted."""

Point = tuple[float, float]


class Edge(NamedTuple):
    """A directed relation: `sign` is 1 for activation and -1 for inhibition."""

    source: Node
    target: Node
    sign: int


@dataclass(frozen=True)
class Pathway:
    """A signed graph for DEAP, and a gene set for GPC.

    Attributes:
        id: The database's id, such as `hsa04630`.
        name: Its title.
        edges: Sorted and distinct, without self-loops.
        genes: Every member, with or without an edge, sorted.
        positions: Each node's centre in the database's own drawing, y pointing down, if it has one.
        organism: The scientific name, where the file states it.
    """

    id: str
    name: str
    edges: tuple[Edge, ...]
    genes: tuple[str, ...]
    positions: Mapping[Node, Point] = field(default_factory=dict, compare=False)
    organism: str | None = field(default=None, compare=False)

    @property
    def nodes(self) -> list[Node]:
        """The nodes that have an edge, sorted."""
        return sorted({node for edge in self.edges for node in edge[:2]})

    @classmethod
    def build(
        cls,
        id: str,
        name: str,
        edges: Iterable[tuple[Iterable[str], Iterable[str], int]],
        members: Iterable[str] = (),
        positions: Mapping[Node, Point] | None = None,
        organism: str | None = None,
    ) -> "Pathway":
        """Make the canonical form, which does not depend on the order of edges or genes."""
        links = {Edge(node(source), node(target), sign) for source, target, sign in edges}
        genes = {gene for edge in links for gene in edge.source + edge.target}.union(members)
        kept = sorted(edge for edge in links if all(edge[:2]) and edge.source != edge.target)
        return cls(id, name, tuple(kept), tuple(sorted(genes)), positions or {}, organism)


def node(genes: Iterable[str]) -> Node:
    """Return the node that holds these genes."""
    return tuple(sorted(set(genes)))
