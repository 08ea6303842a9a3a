"""Each pathway's best path."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats
from pathshift.methods.deap import sweep
from pathshift.methods.deap.circuit import Circuits, Unfolded


class Path(NamedTuple):
    """A path's nodes in order, the sign that each has in its score, and that signed score."""

    nodes: list[int]
    signs: list[int]
    score: float

    def spell(self, labels: Sequence[str]) -> str:
        """Write the path as `A -> B;C -| D`."""
        arrows = ["", *(" -> " if a == b else " -| " for a, b in pairwise(self.signs))]
        return "".join(arrow + labels[node] for arrow, node in zip(arrows, self.nodes, strict=True))


def best_paths(circuits: Circuits, values: Floats, labels: Sequence[str]) -> list[Path]:
    """Return each pathway's path of largest absolute score: the shortest, then first by name."""
    name_order = np.argsort(np.argsort(np.array(labels, dtype=object), kind="stable"))
    scores, places = sweep.best_paths(circuits, np.column_stack([values, -values]), name_order)
    close = scores >= _pathway_maxima(circuits, scores.max(axis=1))[:, None] * (1 - sweep.TIE)

    candidates: dict[int, list[Path]] = {}
    for part, downwards in np.argwhere(close).tolist():
        span = slice(*circuits.first_node[part : part + 2])
        on_path = zip(places[span, downwards].tolist(), circuits.node[span].tolist(), strict=True)
        steps = sorted((abs(place), node, place // abs(place)) for place, node in on_path if place)
        _, nodes, signs = map(list, zip(*steps, strict=True))
        path = Path(nodes, signs, float(values[nodes] @ signs))
        candidates.setdefault(int(circuits.pathway[part]), []).append(path)
    return [
        min(tied, key=lambda path: (len(path.nodes), name_order[path.nodes].tolist()))
        for tied in candidates.values()
    ]


def sole_gene(path: Path, members: csr_array, effects: Floats, symbols: Sequence[str]) -> str:
    """Name the gene that makes over half of a path's score, if one does."""
    added: Counter[int] = Counter()
    for node, sign in zip(path.nodes, path.signs, strict=True):
        for gene in members.indices[members.indptr[node] : members.indptr[node + 1]].tolist():
            added[gene] += sign * effects[gene] * np.sign(path.score)
    top = added.most_common(1)
    return symbols[top[0][0]] if top and top[0][1] > abs(path.score) / 2 else ""


def path_genes(
    unfolded: Unfolded, paths: Sequence[Path], kept: Flags
) -> list[tuple[str, str, int]]:
    """List each path's pathway and genes, with the sign that makes their sum rise in this study."""
    signs: Counter[tuple[str, str]] = Counter()
    for id, path in compress(zip(unfolded.ids, paths, strict=True), kept):
        for node, sign in zip(path.nodes, path.signs, strict=True):
            for gene in unfolded.nodes[node]:
                signs[id, gene] += sign if path.score >= 0 else -sign
    return [(id, gene, sign) for (id, gene), sign in signs.items() if sign]


def _pathway_maxima(circuits: Circuits, scores: Floats) -> Floats:
    """Give each part the highest score among the parts of its pathway."""
    maxima = np.zeros(len(scores))
    np.maximum.at(maxima, circuits.pathway, scores)
    return maxima[circuits.pathway]
