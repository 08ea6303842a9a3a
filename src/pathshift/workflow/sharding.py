"""Sharing resamples out among jobs and threads, by a rough estimate of how long they take.

The estimate comes before any data are read, so it rests on file sizes. It never changes a result.
"""

import math
from typing import NamedTuple

from pathshift.config import MAX_SHARDS, CollectionSettings, StudySettings
from pathshift.workflow.resources import megabytes, threads_for

_SHARD_SECONDS = 120
_THREAD_SECONDS = 2
_TIME_MARGIN = 10

# One resample on one core, for a table of `_USUAL_MB` and `_USUAL_PATHWAYS` pathways.
_ROTATION_SECONDS = {"log_ratio": 50e-6, "moderated_t": 100e-6, "log_of_means": 500e-6}
_PERMUTATION_SECONDS = 10e-3
_USUAL_MB = 10
_USUAL_PATHWAYS = 350

_DATABASE_PATHWAYS = {"kegg": 350, "panther": 175, "reactome": 2700, "wikipathways": 900}
_GENE_SET_MB = 0.0004
_GRAPH_MB = 0.01


class Sharding(NamedTuple):
    """How many jobs there are, and the threads and time limit of each."""

    shards: int
    threads: int
    minutes: float


def share_out(study: StudySettings, collection: CollectionSettings, method: str) -> Sharding:
    """Split one family's resamples as the study asks, or else into jobs of a few minutes."""
    size = megabytes([study.expression]) / _USUAL_MB if study.expression else 1
    if method == "deap":
        # Much of a rotation is spent on the graphs, however small the study.
        each = _ROTATION_SECONDS[study.deap.statistic] * max(1, size)
        seconds, shards = study.deap.rotations * each, study.deap.shards
    else:
        each = _PERMUTATION_SECONDS * max(0.1, size * _pathways(collection) / _USUAL_PATHWAYS)
        seconds, shards = study.gpc.permutations * each, study.gpc.shards
    if shards == "auto":
        shards = min(math.ceil(seconds / _SHARD_SECONDS), MAX_SHARDS)
    seconds /= shards
    return Sharding(
        shards, threads_for(seconds / _THREAD_SECONDS), 15 + _TIME_MARGIN * seconds / 60
    )


def _pathways(collection: CollectionSettings) -> float:
    """Guess a collection's size from its database, its number of files, or its one file's size."""
    if collection.path is None:
        return _DATABASE_PATHWAYS[str(collection.database)]
    if collection.path.is_dir():
        return max(_USUAL_PATHWAYS, sum(1 for _ in collection.path.iterdir()))
    each = _GENE_SET_MB if ".gmt" in collection.path.name.lower() else _GRAPH_MB
    return megabytes([collection.path]) / each
