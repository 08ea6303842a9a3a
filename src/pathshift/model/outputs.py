"""What a pathway puts out, and which way each part of it goes when the pathway is active.

In `ligand -> kinase -| FOXO`, with `phosphatase -| kinase` and FOXO expressing a target, the ligand
and the kinase have polarity 1, and the phosphatase, FOXO and its target have -1. Expression edges
carry no signal onwards, or a target that feeds back, as SOCS does, would turn its pathway over.

Some maps, such as the cell cycle's, have checkpoints for inputs. They read one way from those, and
the other way from their most connected gene, which is then the reading that counts.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from pathshift.base.arrays import Ints
from pathshift.model.pathway import Edge, Node, Pathway

_DAMPING = 0.9
_STEPS = 30
_USUAL_EDGES = 30
"""Added to a map's edges, so that a gene on two edges of three is not taken for a hub."""


class Outputs(NamedTuple):
    """Genes, each with 1 if it rises with the pathway's activity, -1 if it falls, or 0 if both.

    Attributes:
        targets: Those whose expression the map draws.
        effectors: Those that the signal ends in, or that act on the targets.
        hubs: Not signs, but the share of the map's edges that each gene but a mere target is on.
    """

    targets: dict[str, int]
    effectors: dict[str, int]
    hubs: dict[str, float]


def outputs_of(pathway: Pathway) -> Outputs:
    """Find a pathway's outputs."""
    polarity, expression = polarities(pathway), pathway.edges_of_kind("expression")
    signalling = pathway.edges_of_kind("signalling")
    ends = {edge.target for edge in signalling} - {edge.source for edge in signalling}
    last = sorted(ends | {edge.source for edge in expression})
    edges = sorted({*signalling, *expression})
    degrees = Counter(gene for edge in edges for gene in {*edge.source, *edge.target})

    factors = [edge.source for edge in expression]
    around = _around_hub(edges, degrees, factors)
    is_clear = sum(polarity[node] * around.get(node, 0) for node in last + factors) >= 0
    signs = polarity if is_clear else {node: around.get(node, 0) for node in polarity}
    targets = _by_gene([(edge.target, signs[edge.source] * edge.sign) for edge in expression])
    effectors = _by_gene([(node, signs[node]) for node in last])
    acting = [gene for gene in degrees if gene in effectors or gene not in targets]
    size = len(edges) + _USUAL_EDGES
    return Outputs(targets, effectors, {gene: degrees[gene] / size for gene in acting})


def polarities(pathway: Pathway) -> dict[Node, int]:
    """Give -1 to the brakes, and to the nodes that the pathway's inputs switch off; else 1.

    A brake has no signal coming in and only inhibits. An input activates, and has nothing but
    brakes coming in. A node is switched off if the inputs' net flow to it is negative, and no node
    with a positive flow reaches it by activations alone.
    """
    nodes, edges = pathway.nodes, pathway.edges_of_kind("signalling")
    if all(edge.sign > 0 for edge in edges):
        return dict.fromkeys(nodes, 1)
    source, target, sign = _numbered(edges, nodes)
    incoming, size = np.bincount(target, minlength=len(nodes)), len(nodes)
    activates, inhibits = (np.isin(np.arange(size), source[sign == s]) for s in (1, -1))
    is_brake = (incoming == 0) & inhibits & ~activates
    is_input = activates & ~np.isin(np.arange(size), target[~is_brake[source]])

    flow, shares = np.zeros(size), _DAMPING * sign / incoming[target]
    for _ in range(_STEPS):
        flow[:] = is_input + np.bincount(target, shares * flow[source], size)
    is_off = flow < 0
    if is_off.any():
        links = sign[sign > 0], (source[sign > 0], target[sign > 0])
        rising, on = scipy.sparse.csr_array(links, (size, size)), np.flatnonzero(flow > 0)
        is_off &= np.isinf(scipy.sparse.csgraph.dijkstra(rising, indices=on, min_only=True))
    return dict(zip(nodes, np.where(is_off | is_brake, -1, 1).tolist(), strict=True))


def _around_hub(edges: list[Edge], degrees: Counter[str], factors: list[Node]) -> dict[Node, int]:
    """Sign each node by its shortest routes, either way, to the most connected activator.

    There is no such reading if that is one of the `factors`, which have many edges as outputs.
    """
    activators = sorted({gene for edge in edges if edge.sign > 0 for gene in edge.source})
    if not activators or all(edge.sign > 0 for edge in edges):
        return {}
    hub = max(activators, key=degrees.__getitem__)
    if any(hub in node for node in factors):
        return {}
    links = [*edges, *(Edge(target, source, sign) for source, target, sign in edges)]
    nodes = list(dict.fromkeys(link.source for link in links))
    source, target, sign = _numbered(links, nodes)
    signs = np.array([hub in node for node in nodes], float)
    for _ in range(_STEPS):
        signs += np.sign(np.bincount(target, sign * signs[source], len(nodes))) * (signs == 0)
    return dict(zip(nodes, signs.astype(int).tolist(), strict=True))


def _numbered(edges: Sequence[Edge], nodes: list[Node]) -> Ints:
    number = {node: place for place, node in enumerate(nodes)}
    return np.array([(number[source], number[target], sign) for source, target, sign in edges]).T


def _by_gene(signs: list[tuple[Node, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for node, sign in signs:
        for gene in node:
            totals[gene] += sign
    return {gene: (total > 0) - (total < 0) for gene, total in totals.items()}
