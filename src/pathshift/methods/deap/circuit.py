"""A graph's simple paths as a max-plus circuit: the table of a dynamic programme, laid flat.

A *state* stands for a family of signed sums of nodes: all those of the state `rest`, and for each
of its *steps*, sign * (node + any sum of the state `tail`). States refer only to earlier ones.
State `NOTHING` is the empty family, and state `END` holds just the empty sum.

Nodes and states each have two rows, 2i for the value and 2i + 1 for its negative. A step names the
odd rows if it inhibits, so a sweep takes maxima alone and never looks at a sign.

For A -> B -| C, the paths score A + B, A + B - C and B - C. Its circuit, downstream first:

    state     rest      steps                      sums
    after C   END                                  0
    after B   END       -(C + after C)             0, -C
    after A   END       +(B + after B)             0, B, B - C
    from B    NOTHING   -(C + after C)             -C
    from A    NOTHING   +(B + after B)             B, B - C
    root      NOTHING   A + from A, B + from B     A + B, A + B - C, B - C

A sweep keeps only each state's largest sum and the largest of their negatives. With A = 1, B = 2
and C = -3, "after B" has 3, "from A" has 5, and the root 6.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Ints
from pathshift.model.pathway import Node

NOTHING, END = 0, 1


class Graph(NamedTuple):
    """A signed graph whose edges are sorted by source."""

    size: int
    source: Ints
    target: Ints
    inhibits: Ints

    def keep(self, edges: Flags) -> Graph:
        """Return the graph of the same nodes and only these edges."""
        return Graph(self.size, self.source[edges], self.target[edges], self.inhibits[edges])

    def first_edges(self) -> Ints:
        """Return where each node's edges begin, and where the last one's end."""
        return np.searchsorted(self.source, np.arange(self.size + 1))


class Circuit(NamedTuple):
    """The simple paths of one graph.

    Attributes:
        rest: Each state's `rest`.
        first_step: Where each state's steps begin, and where the last one's end.
        node_row: Each step's node, as a row.
        tail_row: Each step's `tail`, as a row.
        root: The state of all paths with at least one edge. Later states serve only `start`.
        start: For each node, the state of those paths that start there.
    """

    rest: Ints
    first_step: Ints
    node_row: Ints
    tail_row: Ints
    root: int
    start: Ints


class Part(NamedTuple):
    """A graph that is scored exactly: a whole pathway, or one acyclic subgraph of a larger one."""

    pathway: int
    nodes: Ints
    graph: Graph
    circuit: Circuit
    cyclic: bool


class Circuits(NamedTuple):
    """Many parts laid end to end, for the kernels. Rows and states stay local to their part."""

    # For each part; the offsets have one more entry.
    pathway: Ints
    root: Ints
    cyclic: Ints
    first_state: Ints
    first_node: Ints
    # For each state and each step.
    rest: Ints
    first_step: Ints
    node_row: Ints
    tail_row: Ints
    # For each of a part's nodes, and each edge.
    node: Ints
    start: Ints
    first_edge: Ints
    target_row: Ints

    @classmethod
    def join(cls, parts: Sequence[Part]) -> Circuits:
        """Concatenate the parts."""
        circuits, graphs = [part.circuit for part in parts], [part.graph for part in parts]
        return cls(
            pathway=_flat([[part.pathway for part in parts]]),
            root=_flat([[circuit.root for circuit in circuits]]),
            cyclic=_flat([[part.cyclic for part in parts]]),
            first_state=_offsets([[len(circuit.rest) for circuit in circuits]]),
            first_node=_offsets([[graph.size for graph in graphs]]),
            rest=_flat([circuit.rest for circuit in circuits]),
            first_step=_offsets([np.diff(circuit.first_step) for circuit in circuits]),
            node_row=_flat([circuit.node_row for circuit in circuits]),
            tail_row=_flat([circuit.tail_row for circuit in circuits]),
            node=_flat([part.nodes for part in parts]),
            start=_flat([circuit.start for circuit in circuits]),
            first_edge=_offsets([np.diff(graph.first_edges()) for graph in graphs]),
            target_row=_flat([2 * graph.target + graph.inhibits for graph in graphs]),
        )


class Unfolded(NamedTuple):
    """A collection's pathways that have edges, ready to be scored on any study.

    Attributes:
        ids: The pathways' ids.
        names: Their titles.
        exact: Whether a pathway's circuits hold all of its simple paths.
        nodes: The distinct nodes of all pathways, sorted.
        circuits: The circuits of all pathways, in order.
        edgeless: The ids of the collection's other pathways.
    """

    ids: list[str]
    names: list[str]
    exact: Flags
    nodes: list[Node]
    circuits: Circuits
    edgeless: list[str]

    def pathway_nodes(self) -> tuple[Ints, Ints]:
        """Return every pair of a pathway and one of its nodes, as two sorted columns."""
        pathways = np.repeat(self.circuits.pathway, np.diff(self.circuits.first_node))
        pairs = np.unique(pathways.astype(np.int64) * len(self.nodes) + self.circuits.node)
        return np.divmod(pairs, max(len(self.nodes), 1))


def _flat(pieces: Sequence[Sequence[int] | Ints]) -> Ints:
    return np.concatenate([[], *pieces], dtype=np.int32, casting="unsafe")


def _offsets(lengths: Sequence[Sequence[int] | Ints]) -> Ints:
    return _flat([[0], _flat(lengths).cumsum()])
