"""The rotation test's inner loop: all that a shard does."""

import numpy as np

from pathshift.base.arrays import Floats
from pathshift.base.progress import progress
from pathshift.methods.deap import sweep
from pathshift.methods.deap.circuit import Circuits
from pathshift.methods.deap.model import BLOCK, DeapTest, Tally, add_up
from pathshift.methods.deap.statistics import Statistic
from pathshift.stats.resampling import block_sizes, generator, spread


def rotated_scores(circuits: Circuits, statistic: Statistic, rotations: Floats) -> Floats:
    """Return the DEAP scores, pathways by rotations."""
    values = map(statistic.node_values, sweep.batches(rotations))
    return np.hstack([sweep.scores(circuits, batch) for batch in values])


def resample(test: DeapTest, blocks: range, threads: int = 1) -> Tally:
    """Run some of the test's blocks of rotations."""
    sizes = block_sizes(test.rotations, BLOCK)
    threshold = test.threshold[:, None]
    z_threshold = test.null.standardise(threshold)

    def count(block: int) -> Tally:
        rotations = test.statistic.draw(generator(test.seed, "rotations", block), sizes[block])
        scores = rotated_scores(test.circuits, test.statistic, rotations)
        largest = test.null.standardise(scores).max(axis=0)
        extreme, family = (scores >= threshold).sum(axis=1), (largest >= z_threshold).sum(axis=1)
        return Tally(extreme, family, np.full(len(scores), sizes[block]))

    return add_up(test, progress(spread(count, blocks, threads), len(blocks), "Rotations"))
