"""A much smaller circuit for graphs with many cycles, such as metabolic maps.

A path's score depends on which nodes it holds with which signs, not on their order. So the paths
can be kept as a family of signed sets, in a zero-suppressed decision diagram, where the many
orders of one set collapse. The score is exactly that of the unfolded graph.

If A, B and C all activate one another, their twelve paths are just four sets: AB, AC, BC and ABC.
"""

from functools import cache

import numpy as np

from pathshift.methods.deap.circuit import END, NOTHING, Circuit, Graph

MAX_NODES = 250
"""The operations recurse once per node."""


class _TooLargeError(Exception):
    """The diagram has outgrown its budget."""


class _Diagram:
    """Families of signed sets, each a number.

    A family is (node, rest, plus, minus): the sets of `rest`, which lack its first `node`; the
    node joined to each set of `plus`; and the negative of the node joined to each set of `minus`.
    """

    def __init__(self, budget: int) -> None:
        self.families = [(MAX_NODES, NOTHING, NOTHING, NOTHING)] * 2
        self.budget = budget
        self.make = cache(self._make)
        self.union = cache(self._union)
        self.negate = cache(self._negate)
        self.join = cache(self._join)

    def _make(self, node: int, rest: int, plus: int, minus: int) -> int:
        if plus == minus == NOTHING:
            return rest
        if len(self.families) > self.budget:
            raise _TooLargeError
        self.families.append((node, rest, plus, minus))
        return len(self.families) - 1

    def _union(self, one: int, other: int) -> int:
        if one == other or NOTHING in (one, other):
            return max(one, other)
        node, rest, plus, minus = self.families[one]
        node2, rest2, plus2, minus2 = self.families[other]
        if node > node2:
            return self.make(node2, self.union(one, rest2), plus2, minus2)
        if node < node2:
            return self.make(node, self.union(rest, other), plus, minus)
        union = self.union
        return self.make(node, union(rest, rest2), union(plus, plus2), union(minus, minus2))

    def _negate(self, family: int) -> int:
        node, rest, plus, minus = self.families[family]
        return family if family <= END else self.make(node, self.negate(rest), minus, plus)

    def _join(self, family: int, new: int, negative: bool) -> int:
        """Add the node `new` to the sets that lack it, and drop the others."""
        node, rest, plus, minus = self.families[family]
        if node < new:
            join = self.join
            plus, minus = join(plus, new, negative), join(minus, new, not negative)
            return self.make(node, join(rest, new, negative), plus, minus)
        lacking = rest if node == new else family
        if negative:
            return self.make(new, NOTHING, NOTHING, self.negate(lacking))
        return self.make(new, NOTHING, lacking, NOTHING)


def compress(graph: Graph, budget: int) -> Circuit | None:
    """Return the graph's circuit as a diagram, or None if that takes over `budget` families."""
    if graph.size > MAX_NODES:
        return None
    diagram = _Diagram(budget)
    try:
        starts = _paths_by_start(graph, diagram)
        root = NOTHING
        for family in starts:
            root = diagram.union(root, family)
    except _TooLargeError:
        return None
    return _circuit(diagram, root, starts)


def _paths_by_start(graph: Graph, diagram: _Diagram) -> list[int]:
    """Grow each node's paths from those of its successors, until none is new."""
    successors: list[list[tuple[int, int]]] = [[] for _ in range(graph.size)]
    for source, target, inhibits in np.column_stack(graph[1:]).tolist():
        successors[source].append((target, inhibits))
    starts = [NOTHING] * graph.size
    before: list[int] = []
    order = list(range(graph.size))
    while starts != before:
        before = starts.copy()
        order.reverse()
        for node in order:
            tails = NOTHING
            for target, inhibits in successors[node]:
                onward = diagram.union(starts[target], diagram.join(END, target, False))
                tails = diagram.union(tails, diagram.negate(onward) if inhibits else onward)
            starts[node] = diagram.join(tails, node, False)
    return starts


def _circuit(diagram: _Diagram, root: int, starts: list[int]) -> Circuit:
    """Lay out the families that are still in use, those of the root first."""
    states = {NOTHING: NOTHING, END: END}
    rests, first_step = [NOTHING, NOTHING], [0, 0, 0]
    steps: list[tuple[int, int]] = []

    def state(family: int) -> int:
        if family not in states:
            node, *children = diagram.families[family]
            rest, *tails = map(state, children)
            steps.extend((2 * node + odd, 2 * tail + odd) for odd, tail in enumerate(tails) if tail)
            states[family] = len(rests)
            rests.append(rest)
            first_step.append(len(steps))
        return states[family]

    root, start = state(root), [state(family) for family in starts]
    node_row, tail_row = np.array(steps).T
    return Circuit(np.array(rests), np.array(first_step), node_row, tail_row, root, np.array(start))
