"""What passes between the three steps of a DEAP test. It loads without numba or pandas."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.qc import Ledger
from pathshift.methods.deap.circuit import Circuits
from pathshift.methods.deap.statistics import Statistic
from pathshift.methods.ranking import Ranking
from pathshift.stats.resampling import block_sizes

BLOCK = 256
"""Rotations are drawn in blocks of this many."""


class Null(NamedTuple):
    """Each pathway's mean and SD under rotation. A score that cannot vary has an infinite SD."""

    mean: Floats
    sd: Floats

    @classmethod
    def of(cls, pilot: Floats) -> Null:
        """Estimate them from pathways by pilot rotations; NaN if there are none."""
        if not pilot.shape[1]:
            return cls(*np.full((2, len(pilot)), np.nan))
        sd = pilot.std(axis=1, ddof=1)
        return cls(pilot.mean(axis=1), np.where(sd > 0, sd, np.inf))

    def standardise(self, scores: Floats) -> Floats:
        """Return the z-scores of pathways by rotations."""
        return (scores - self.mean[:, None]) / self.sd[:, None]


@dataclass(frozen=True)
class Observed:
    """The observed half of the results.

    Attributes:
        tested: Which pathways have a measured gene on an edge.
        pathways: The columns that describe each pathway and its best path.
        nodes: The columns of `deap_nodes.parquet`.
        paths: The rows of `deap_paths.parquet`.
        path_values: Each sample's value along each pathway's best path.
        pilot: Pathways by pilot rotations.
        method: The settings as they were resolved, for `deap.json`.
        qc: Which pathways were left out or scored inexactly, and why.
    """

    tested: Flags
    pathways: dict[str, Any]
    nodes: dict[str, Any]
    paths: list[tuple[str, str, int]]
    path_values: dict[str, Floats]
    pilot: Floats
    method: dict[str, Any]
    qc: Ledger


@dataclass(frozen=True)
class DeapTest:
    """A test that is ready for its rotations.

    Attributes:
        circuits: The pathways.
        statistic: The data.
        seed: The run's seed.
        rotations: How many to draw; 0 if there are no samples, or no pathway can be tested.
        is_open: Whether the pathways that these leave undecided get more.
        threshold: The least score that ties with each pathway's observed one.
        null: The pilot's means and SDs.
        described: All that is known of the paths without the rotations.
        ranking: The pathways' ranks, which are added once the paths are scored.
    """

    circuits: Circuits
    statistic: Statistic
    seed: int
    rotations: int
    is_open: bool
    threshold: Floats
    null: Null
    described: Observed
    ranking: Ranking | None = None

    @property
    def blocks(self) -> int:
        """How many blocks the rotations come in."""
        return len(block_sizes(self.rotations, BLOCK))


class Tally(NamedTuple):
    """How many rotations reached each observed score, and each observed z with their largest.

    `rotations` is how many each pathway was scored in.
    """

    extreme: Ints
    family_extreme: Ints
    rotations: Ints


def add_up(test: DeapTest, tallies: Iterable[Tally]) -> Tally:
    """Merge the tallies of blocks or of shards."""
    total = np.zeros((len(Tally._fields), len(test.threshold)), np.int64)
    for tally in tallies:
        total += tally
    return Tally(*total)
