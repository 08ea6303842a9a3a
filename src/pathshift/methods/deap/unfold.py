"""From pathways to circuits: the work that is the same for every study and rotation."""

from collections.abc import Iterator, Sequence

import networkx as nx
import numpy as np

from pathshift.base.arrays import Ints
from pathshift.methods.deap.circuit import Circuit, Circuits, Graph, Part, Unfolded
from pathshift.methods.deap.diagram import compress
from pathshift.methods.deap.states import unfold_states
from pathshift.model.pathway import Node, Pathway
from pathshift.stats.resampling import generator, spread

# A graph with more steps than this for each edge is worth the attempt to compress it.
_COMPRESS_ABOVE = 10
_MAX_FAMILIES = 750_000
# A graph past the budget is scored along this many node orders, forwards and backwards.
_ORDERS = 4


def unfold_pathways(pathways: Sequence[Pathway], max_states: int, threads: int = 1) -> Unfolded:
    """Unfold every pathway that has an edge. One past `max_states` gets a subset of its paths."""
    graphs = [pathway for pathway in pathways if pathway.edges]
    nodes = sorted({node for pathway in graphs for node in pathway.nodes})
    numbers = {node: number for number, node in enumerate(nodes)}

    def unfold(number: int) -> list[Part]:
        return _parts(number, graphs[number], numbers, max_states)

    parts = list(spread(unfold, range(len(graphs)), threads))
    return Unfolded(
        ids=[pathway.id for pathway in graphs],
        names=[pathway.name for pathway in graphs],
        exact=np.array([len(own) == 1 for own in parts], dtype=bool),
        nodes=nodes,
        circuits=Circuits.join([part for own in parts for part in own]),
        edgeless=[pathway.id for pathway in pathways if not pathway.edges],
    )


def _parts(number: int, pathway: Pathway, numbers: dict[Node, int], max_states: int) -> list[Part]:
    edges = np.array([(numbers[s], numbers[t], sign < 0) for s, t, sign in pathway.edges])
    nodes, graph, component = _order_by_component(edges)
    circuit = unfold_states(graph, component, max_states)
    if circuit:
        cyclic = len(set(component)) < graph.size
        return [Part(number, nodes, graph, _compressed(graph, circuit), cyclic)]

    parts = []
    for part in _acyclic_subgraphs(graph, component):
        order, part, component = _order_by_component(np.column_stack(part[1:]), range(graph.size))
        circuit = unfold_states(part, component, max_states)
        assert circuit is not None
        parts.append(Part(number, nodes[order], part, circuit, cyclic=False))
    return parts


def _order_by_component(edges: Ints, nodes: Sequence[int] = ()) -> tuple[Ints, Graph, Ints]:
    """Renumber the nodes component by component, upstream first and neighbours close together.

    Returns each new number's old one, the graph, and the first node of each node's component.
    """
    digraph: nx.DiGraph[int] = nx.DiGraph(edges[:, :2].tolist())
    digraph.add_nodes_from(nodes)
    order: list[int] = []
    component: list[int] = []
    for members in reversed(list(nx.strongly_connected_components(digraph))):
        component += [len(order)] * len(members)
        order += _cuthill_mckee(digraph, members) if len(members) > 3 else sorted(members)
    by_number = np.argsort(order)
    source, target = by_number[np.searchsorted(order, edges[:, :2].T, sorter=by_number)]
    first = np.argsort(source, kind="stable")
    graph = Graph(len(order), source[first], target[first], edges[first, 2])
    return np.array(order), graph, np.array(component)


def _cuthill_mckee(digraph: nx.DiGraph[int], members: set[int]) -> list[int]:
    """Order a component so as to keep its diagram small, by the graph alone."""
    local = {node: number for number, node in enumerate(sorted(members))}
    links = [(local[s], local[t]) for s in local for t in digraph[s] if t in local]
    nodes = list(local)
    return [nodes[number] for number in nx.utils.reverse_cuthill_mckee_ordering(nx.Graph(links))]


def _compressed(graph: Graph, circuit: Circuit) -> Circuit:
    steps = len(circuit.node_row)
    if steps <= _COMPRESS_ABOVE * len(graph.source):
        return circuit
    diagram = compress(graph, budget=min(3 * steps, _MAX_FAMILIES))
    return diagram if diagram and len(diagram.node_row) < steps else circuit


def _acyclic_subgraphs(graph: Graph, component: Ints) -> Iterator[Graph]:
    """Yield subgraphs that run along, and against, depth-first orders that the graph alone fixes.

    Every edge is in half of them, and edges that are on no cycle are in all.
    """
    between = component[graph.source] != component[graph.target]
    links = list(zip(graph.source.tolist(), graph.target.tolist(), strict=True))
    for seed in range(_ORDERS):
        shuffled = [links[edge] for edge in generator(seed, "orders").permutation(len(links))]
        finished = np.argsort(list(nx.dfs_postorder_nodes(nx.DiGraph(shuffled))))
        along = finished[graph.source] > finished[graph.target]
        yield graph.keep(along | between)
        yield graph.keep(~along | between)
