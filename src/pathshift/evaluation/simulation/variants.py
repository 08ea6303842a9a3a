"""DEAP and the paper's four variants of it, on many simulated studies at once.

Each study gets its own copy of the graph, so that together they are one collection to DEAP.
"""

import networkx as nx
import numpy as np
from scipy.sparse import block_diag

from pathshift.base.arrays import Floats
from pathshift.config import DeapSettings
from pathshift.methods.deap import sweep
from pathshift.methods.deap.circuit import Unfolded
from pathshift.methods.deap.paths import best_paths
from pathshift.methods.deap.rotate import rotated_scores
from pathshift.methods.deap.statistics import LogRatio
from pathshift.methods.deap.unfold import unfold_pathways
from pathshift.model.pathway import Edge, Node, Pathway
from pathshift.stats.resampling import p_values


class Copies:
    """One pathway, repeated. Its methods take coordinates as studies by genes by axes."""

    def __init__(self, pathway: Pathway, count: int) -> None:
        self.count, self._nodes = count, pathway.nodes
        self._signs = node_signs(pathway)
        self._signed = self._unfold(pathway.edges)
        self._unsigned = self._unfold(tuple({edge._replace(sign=1) for edge in pathway.edges}))
        members = np.array(
            [[gene in node for gene in pathway.genes] for node in self._nodes], float
        )
        self._members = block_diag([members] * count, format="csr")

    def p_values(
        self, coordinates: Floats, rotations: int, random: np.random.Generator
    ) -> dict[str, Floats]:
        """Test every study by each method, with the same rotations."""
        nodes = self._statistic(coordinates)
        turns = np.vstack([nodes.identity(), nodes.draw(random, rotations)])
        whole = self._signs @ nodes.coordinates.reshape(self.count, len(self._nodes), -1)
        by_length = [self._per_node(nodes.node_values(batch)) for batch in sweep.batches(turns)]
        scores = {
            "deap": rotated_scores(self._signed.circuits, nodes, turns),
            "by_length": np.hstack(by_length),
            "unsigned": rotated_scores(self._unsigned.circuits, nodes, turns),
            "whole_pathway": np.abs(LogRatio(whole).node_values(turns)),
            "gene_set": np.abs(LogRatio(coordinates.sum(axis=1)).node_values(turns)),
        }
        return {
            method: p_values((s[:, 1:] >= s[:, :1] * (1 - sweep.TIE)).sum(axis=1), rotations)
            for method, s in scores.items()
        }

    def path_genes(self, coordinates: Floats) -> list[set[str]]:
        """Return the genes on each study's best path."""
        values = self._statistic(coordinates).coordinates[:, 0]
        nodes = self._nodes * self.count
        paths = best_paths(self._signed.circuits, values, [";".join(node) for node in nodes])
        return [{gene for node in path.nodes for gene in nodes[node]} for path in paths]

    def _statistic(self, coordinates: Floats) -> LogRatio:
        return LogRatio(self._members @ np.vstack(list(coordinates)))

    def _per_node(self, values: Floats) -> Floats:
        """Divide each best path's score by its number of nodes."""
        circuits, shape = self._signed.circuits, (self.count, -1, values.shape[1])
        scores, places = sweep.best_paths(
            circuits, np.hstack([values, -values]), np.arange(len(values))
        )
        lengths = np.add.reduceat(places != 0, circuits.first_node[:-1], dtype=int)
        best = scores.reshape(shape).argmax(axis=1, keepdims=True)
        return np.take_along_axis((scores / lengths).reshape(shape), best, axis=1)[:, 0]

    def _unfold(self, edges: tuple[Edge, ...]) -> Unfolded:
        """Name the copies' nodes so that they sort by copy, and then as the pathway's own do."""
        number = {node: place for place, node in enumerate(self._nodes)}

        def copy(study: int) -> Pathway:
            names = {node: [f"{study:06}.{place:06}"] for node, place in number.items()}
            return Pathway.build(str(study), "", [(names[s], names[t], x) for s, t, x in edges])

        return unfold_pathways(list(map(copy, range(self.count))), DeapSettings().max_states)


def node_signs(pathway: Pathway) -> Floats:
    """Extend a path's signs to all nodes, flipping at each inhibition of a breadth-first walk."""
    graph: nx.Graph[Node] = nx.Graph([(s, t, {"sign": sign}) for s, t, sign in pathway.edges])
    signs: dict[Node, int] = {}
    for start in pathway.nodes:
        if start not in signs:
            signs[start] = 1
            for known, new in nx.bfs_edges(graph, start):
                signs[new] = signs[known] * graph[known][new]["sign"]
    return np.array([signs[node] for node in pathway.nodes], float)
