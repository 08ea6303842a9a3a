"""Which pathways stand out from the others: the score that orders the table.

A p-value asks whether a pathway changed at all, and in a strong study most did. The ranking asks
which changed more than the rest, through genes of their own. It uses moderated t, and weighs a gene
less the more pathways share it, as PADOG does (Tarca et al. 2012).
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from pathshift.base.arrays import Flags, Floats
from pathshift.methods.deap import sweep
from pathshift.methods.deap.circuit import Circuits
from pathshift.methods.deap.effects import moderated_t
from pathshift.methods.deap.model import Null
from pathshift.stats.resampling import generator

MIN_PATHWAYS = 20
"""With fewer there are too few others to stand out from."""

_ROTATIONS = 16 * sweep.LANES - 1
_SET_WEIGHT, _PATH_WEIGHT = 2, 1


def rank_scores(
    circuits: Circuits,
    coordinates: Floats,
    nodes: csr_array,
    sets: csr_array,
    tested: Flags,
    seed: int,
) -> Floats:
    """Return a z-like score for each pathway, or NaN for all if they are too few.

    It joins two z-scores under rotation. One is of the pathway's mean absolute t, standardised
    against the other pathways within each rotation. The other is of its best path, with t scaled
    to the same spread in each rotation.

    Args:
        circuits: The pathways' graphs.
        coordinates: Genes by the axes of the rotation space.
        nodes: Nodes by genes.
        sets: Pathways by genes, those without an edge included.
        tested: The pathways to rank.
        seed: Seeds the rotations.
    """
    if tested.sum() < MIN_PATHWAYS:
        return np.full(len(tested), np.nan)
    statistic = moderated_t(coordinates, vstack([nodes, sets], format="csr"))
    nodes, sets = statistic.members[: nodes.shape[0]], statistic.members[nodes.shape[0] :]
    sizes = np.maximum(sets.sum(axis=1), 1)[:, None]
    weights = _specificity(sets.sum(axis=0))[:, None]

    rotations = statistic.draw(generator(seed, "ranking"), _ROTATIONS)
    set_scores, path_scores = [], []
    for batch in sweep.batches(np.vstack([statistic.identity(), rotations])):
        t = statistic.gene_values(batch)
        spread = np.sqrt(np.einsum("gr,gr->r", t, t) / len(t))
        t *= weights
        path_scores.append(sweep.scores(circuits, nodes @ t) / _positive(spread))
        means = sets @ np.abs(t) / sizes
        set_scores.append(
            (means - means[tested].mean(axis=0)) / _positive(means[tested].std(axis=0))
        )
    joined = _SET_WEIGHT * _z(np.hstack(set_scores)) + _PATH_WEIGHT * _z(np.hstack(path_scores))
    return np.asarray(joined / np.hypot(_SET_WEIGHT, _PATH_WEIGHT))


def _specificity(pathways: Floats) -> Floats:
    """Weigh the genes from 1, for the most widely shared, to 2, for the least."""
    return np.asarray(1 + np.sqrt((pathways.max() - pathways) / max(np.ptp(pathways), 1)))


def _z(scores: Floats) -> Floats:
    """Standardise the first column, the observed one, by the others."""
    return Null.of(scores[:, 1:]).standardise(scores[:, :1])[:, 0]


def _positive(spread: Floats) -> Floats:
    return np.where(spread > 0, spread, 1)
