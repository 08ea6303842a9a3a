"""GSEA and SPIA as the DEAP paper ran them. They are yardsticks, not methods for users.

Both test one pathway in any number of studies at once: a study is a column of the genes' values.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy import special, stats
from scipy.linalg import lapack
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats
from pathshift.model.pathway import Pathway
from pathshift.stats.resampling import p_values

CHANGED = 0.05
"""SPIA takes a gene to be differentially expressed at this unadjusted p-value."""

_ROUNDING = 1e-9


def gsea(
    pathway: Pathway, rows: Mapping[str, int], t: Floats, draws: int, random: np.random.Generator
) -> Floats:
    """Test the sum of the members' t against random sets of as many genes, as GSEAlm does.

    Dividing the sums by the root of the set's size would change no p-value, and is left out.
    """
    members = [rows[gene] for gene in pathway.genes if gene in rows]
    chosen = np.concatenate([random.choice(len(t), len(members), False) for _ in range(draws)])
    sets = (np.ones(len(chosen)), chosen, len(members) * np.arange(draws + 1))
    return _two_sided(t[members].sum(axis=0), csr_array(sets, shape=(draws, len(t))) @ t)


def spia(
    pathway: Pathway,
    rows: Mapping[str, int],
    effects: Floats,
    changed: Flags,
    draws: int,
    random: np.random.Generator,
) -> Floats:
    """Join the excess of changed genes with the perturbation they pass on (Tarca et al. 2009).

    Where a closed loop leaves the perturbation undefined, the excess alone is tested.
    """
    members = [rows[gene] for gene in pathway.genes if gene in rows]
    hits, all_hits = changed[members].sum(axis=0), changed.sum(axis=0)
    excess = stats.hypergeom.sf(hits - 1, len(changed), len(members), all_hits)
    reach = accumulation(pathway)
    if reach is None:
        return np.asarray(excess)
    reach = reach[[gene in rows for gene in pathway.genes]]
    shifts = effects[members] * changed[members]
    placements = random.permuted(np.tile(reach, (draws, 1)), axis=1)
    product = excess * _two_sided(reach @ shifts, placements @ shifts)
    return np.asarray(product - special.xlogy(product, product))


def accumulation(pathway: Pathway) -> Floats | None:
    """Return what a unit effect of each member adds to the pathway's net perturbation.

    With B(g, u) = sign / outdegree(u), the perturbation is PF = effect + B PF. So the total of
    PF - effect is linear in the effects, with the weights (I - B')^-1 1 - 1, if they exist.
    """
    place = {gene: number for number, gene in enumerate(pathway.genes)}
    links: dict[int, Flags] = defaultdict(lambda: np.zeros((len(place), len(place)), bool))
    for source, target, sign in pathway.edges:
        links[sign][np.ix_([place[gene] for gene in source], [place[gene] for gene in target])] = 1
    signs = links[1].astype(float) - links[-1]
    np.fill_diagonal(signs, 0)
    shares = signs / np.maximum(np.abs(signs).sum(axis=1, keepdims=True), 1)
    factors, _, totals, _ = lapack.dgesv(np.eye(len(place)) - shares, np.ones(len(place)))
    return np.asarray(totals - 1) if np.abs(factors.diagonal()).min() > _ROUNDING else None


def _two_sided(observed: Floats, null: Floats) -> Floats:
    """Double the smaller tail; ties count in both."""
    above, below = null >= observed - _ROUNDING, null <= observed + _ROUNDING
    return np.minimum(2 * p_values(np.minimum(above.sum(axis=0), below.sum(axis=0)), len(null)), 1)
