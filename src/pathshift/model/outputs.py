"""What a pathway puts out, and which way each part of it goes when the pathway is active.

In `ligand -> kinase -| FOXO`, with `phosphatase -| kinase` and FOXO expressing a target, the ligand
and the kinase have polarity 1, and the phosphatase, FOXO and its target have -1. Expression edges
carry no signal onwards, or a target that feeds back, as SOCS does, would turn its pathway over.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from pathshift.model.pathway import Node, Pathway

_DAMPING = 0.9
_STEPS = 30


class Outputs(NamedTuple):
    """Genes, each with 1 if it rises with the pathway's activity, -1 if it falls, or 0 if both.

    Attributes:
        targets: Those whose expression the map draws.
        effectors: Those that the signal ends in, or that act on the targets.
        members: Those that have an edge and are no target.
    """

    targets: dict[str, int]
    effectors: dict[str, int]
    members: dict[str, int]


def outputs_of(pathway: Pathway) -> Outputs:
    """Find a pathway's outputs."""
    polarity, expression = polarities(pathway), pathway.edges_of_kind("expression")
    signalling = pathway.edges_of_kind("signalling")
    ends = {edge.target for edge in signalling} - {edge.source for edge in signalling}
    effectors = ends | {edge.source for edge in expression}
    targets = _by_gene([(edge.target, polarity[edge.source] * edge.sign) for edge in expression])
    members = _by_gene(list(polarity.items()))
    return Outputs(
        targets,
        _by_gene([(node, polarity[node]) for node in sorted(effectors)]),
        {gene: sign for gene, sign in members.items() if gene not in targets},
    )


def polarities(pathway: Pathway) -> dict[Node, int]:
    """Give -1 to the brakes, and to the nodes that the pathway's inputs switch off; else 1.

    An input has no signal coming in, and a brake is such a node that only inhibits. A node is
    switched off if no input reaches it by activations alone, and their net flow to it is negative.
    """
    nodes, edges = pathway.nodes, pathway.edges_of_kind("signalling")
    if all(edge.sign > 0 for edge in edges):
        return dict.fromkeys(nodes, 1)
    number = {node: place for place, node in enumerate(nodes)}
    source, target, sign = np.array([(number[s], number[t], sign) for s, t, sign in edges]).T
    incoming, size = np.bincount(target, minlength=len(nodes)), len(nodes)
    activates, inhibits = (np.isin(np.arange(size), source[sign == s]) for s in (1, -1))
    is_input, is_brake = (incoming == 0) & activates, (incoming == 0) & inhibits & ~activates

    flow, shares = np.zeros(size), _DAMPING * sign / incoming[target]
    for _ in range(_STEPS):
        flow = is_input + np.bincount(target, shares * flow[source], size)
    is_off = flow < 0
    if is_off.any():
        rising = csr_array((sign[sign > 0], (source[sign > 0], target[sign > 0])), (size, size))
        is_off &= np.isinf(dijkstra(rising, indices=np.flatnonzero(is_input), min_only=True))
    return dict(zip(nodes, np.where(is_off | is_brake, -1, 1).tolist(), strict=True))


def _by_gene(signs: list[tuple[Node, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for node, sign in signs:
        for gene in node:
            totals[gene] += sign
    return {gene: (total > 0) - (total < 0) for gene, total in totals.items()}
