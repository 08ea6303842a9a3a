"""How often each node stays on its pathway's best path when the samples are bootstrapped."""

from collections import Counter
from itertools import pairwise

import numpy as np

from pathshift.base.arrays import Floats, Ints
from pathshift.methods.deap import sweep
from pathshift.methods.deap.circuit import Circuits
from pathshift.stats.design.algebra import estimator, is_estimable
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import generator

BOOTSTRAPS = 200


def bootstrap_shifts(design: Design, seed: int) -> Floats:
    """Return samples by bootstraps: how each one changes the samples' weights in the estimate.

    Samples are drawn within their groups, and blocks as wholes. A draw that cannot estimate the
    contrast is left out.
    """
    random = generator(seed, "bootstraps")
    observed = design.estimator
    shifts = [np.empty((len(observed), 0))]
    for _ in range(BOOTSTRAPS):
        root = np.sqrt(_times_drawn(design, random))
        matrix = root[:, None] * design.matrix
        if is_estimable(matrix, design.contrast):
            shifts.append(root * estimator(matrix, design.contrast) - observed)
    return np.column_stack(shifts)


def stability(circuits: Circuits, values: Floats) -> dict[tuple[int, int], float]:
    """Map (pathway, node) to the share of the columns of `values` whose best path holds it."""
    part = np.repeat(np.arange(len(circuits.root)), np.diff(circuits.first_node))
    first_parts = np.flatnonzero(np.diff(circuits.pathway, prepend=-1, append=-1))
    several = [slice(*ends) for ends in pairwise(first_parts) if ends[1] > ends[0] + 1]
    counts = np.zeros(len(part), int)
    for batch in sweep.batches(values.T):
        scores, is_held = sweep.best_nodes(circuits, batch.T)
        wins = np.ones(scores.shape, bool)
        for own in several:
            wins[own] = np.arange(own.stop - own.start)[:, None] == scores[own].argmax(axis=0)
        counts += (is_held & wins[part]).sum(axis=1)
    times: Counter[tuple[int, int]] = Counter()
    for row in np.flatnonzero(counts).tolist():
        times[int(circuits.pathway[part[row]]), int(circuits.node[row])] += int(counts[row])
    return {key: count / values.shape[1] for key, count in times.items()}


def _times_drawn(design: Design, random: np.random.Generator) -> Ints:
    if design.blocks is not None:
        blocks = design.blocks.max() + 1
        return np.bincount(random.integers(blocks, size=blocks), minlength=blocks)[design.blocks]
    groups = np.array(design.groups)
    members = [np.flatnonzero(groups == group) for group in dict.fromkeys(design.groups)]
    drawn = np.concatenate([random.choice(group, len(group)) for group in members])
    return np.bincount(drawn, minlength=len(groups))
