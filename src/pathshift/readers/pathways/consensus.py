"""A sign that one pathway leaves open, from the pathways of its collection that state it."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from pathshift.base.qc import Ledger
from pathshift.model.pathway import Edge, Node, Pathway

ARROWS_PER_INHIBITION = 3
"""One pathway's stated inhibition outweighs the unsigned arrows of this many others, at most."""


def settle_signs(pathways: list[Pathway], qc: Ledger) -> list[Pathway]:
    """Turn an assumed activation into an inhibition where other pathways mostly state one.

    An edge into a family or a complex turns if that holds for at least half of its genes.
    """
    if not any(pathway.assumed for pathway in pathways):
        return pathways
    drawn = [(p, edge) for p in pathways for edge in p.edges_of_kind("signalling")]
    leaving: defaultdict[str, set[int]] = defaultdict(set)
    entering: defaultdict[str, set[int]] = defaultdict(set)
    for number, (_, edge) in enumerate(drawn):
        for index, genes in (leaving, edge.source), (entering, edge.target):
            for gene in genes if set(edge.source).isdisjoint(edge.target) else ():
                index[gene].add(number)

    @cache
    def inhibits(source: Node, gene: str) -> bool:
        starts = set().union(*(leaving[gene] for gene in source))
        alike = [drawn[number] for number in starts & entering[gene]]
        stated = {(p.id, edge.sign) for p, edge in alike if edge not in p.assumed}
        arrows = {p.id for p, edge in alike if edge in p.assumed}
        lead = -sum(sign for _, sign in stated)
        return lead > 0 and len(arrows) <= ARROWS_PER_INHIBITION * lead

    turned = [
        {e for e in p.assumed if 2 * sum(inhibits(e.source, g) for g in e.target) >= len(e.target)}
        for p in pathways
    ]
    n_turned, n_assumed = sum(map(len, turned)), sum(len(p.assumed) for p in pathways)
    qc.record("edges", "kept", n_turned, "sign assumed: an inhibition, as other pathways state")
    qc.record("edges", "kept", n_assumed - n_turned, "sign assumed: an activation")
    return [_turn(p, edges) if edges else p for p, edges in zip(pathways, turned, strict=True)]


def _turn(pathway: Pathway, edges: set[Edge]) -> Pathway:
    relations = [
        (*edge[:2], -1 if edge in edges and kind == "signalling" else edge.sign, kind)
        for edge in pathway.edges
        for kind in pathway.kinds_of(edge)
    ]
    turned = Pathway.build(pathway.id, pathway.name, relations)
    return replace(pathway, edges=turned.edges, kinds=turned.kinds, assumed=pathway.assumed - edges)
