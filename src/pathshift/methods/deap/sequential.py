"""More rotations for the pathways that the first leave undecided (Besag and Clifford 1991).

A pathway is decided once `ENOUGH` rotations have reached its score, and its p-value is then that
number over the rotations that it took. The others go on until a smaller p could not matter: if k of
m pathways are still open after n rotations, their q-value is about m / (k n).
"""

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.deap import sweep
from pathshift.methods.deap.model import DeapTest
from pathshift.stats.resampling import block_sizes, generator, p_values

ENOUGH = 50
SMALL_Q = 0.005
STANDING_OUT = 9999
"""A pathway that stands out goes on to at least this many rotations."""
MOST = 1_000_000

_ROUND = 2000


def continued(test: DeapTest, extreme: Ints, stands_out: Flags) -> tuple[Floats, int]:
    """Return the p-values, and the most rotations that any pathway took."""
    tested, extreme, drawn = test.described.tested, extreme.copy(), test.rotations
    p, is_open = p_values(extreme, drawn), tested & (extreme < ENOUGH)
    is_small = is_open.copy()
    while drawn < MOST:
        is_wanted = drawn < tested.sum() / SMALL_Q / max(int(is_small.sum()), 1)
        is_open &= is_wanted | (stands_out & (drawn < STANDING_OUT))
        if not is_open.any():
            break
        counts = extreme[is_open, None] + _reached(test, is_open, drawn).cumsum(axis=1)
        decided_at = drawn + 1 + (counts >= ENOUGH).argmax(axis=1)
        drawn, extreme[is_open] = drawn + _ROUND, counts[:, -1]
        p[is_open] = np.where(
            counts[:, -1] < ENOUGH, p_values(counts[:, -1], drawn), ENOUGH / decided_at
        )
        is_small &= extreme < ENOUGH
        is_open &= is_small
    return p, drawn


def _reached(test: DeapTest, pathways: Flags, drawn: int) -> Flags:
    """Say which of the next round's rotations reach the scores of these pathways."""
    circuits = test.circuits
    is_used = np.repeat(pathways[circuits.pathway], np.diff(circuits.first_node))
    nodes, parts = np.unique(circuits.node[is_used]), np.flatnonzero(pathways[circuits.pathway])
    circuits = circuits._replace(node=np.searchsorted(nodes, circuits.node).astype(np.int32))
    statistic, random = (
        test.statistic.of_nodes(nodes),
        generator(test.seed, "more rotations", drawn),
    )
    batches = (statistic.draw(random, size) for size in block_sizes(_ROUND, sweep.LANES))
    scores = [
        sweep.scores(circuits, statistic.node_values(batch), parts)[pathways] for batch in batches
    ]
    return np.asarray(np.hstack(scores) >= test.threshold[pathways, None])
