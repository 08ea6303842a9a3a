"""Sharing tests out among jobs and threads, by a rough estimate of how long they take.

The estimate comes before any data are read, so it rests on file sizes. It never changes a result.
"""

import math
from typing import NamedTuple

from pathshift.config import MAX_SHARDS, CollectionSettings, StudySettings
from pathshift.methods import METHODS
from pathshift.workflow.resources import megabytes, threads_for

JOB_SECONDS = 120
_THREAD_SECONDS = 2
_TIME_MARGIN = 10

_USUAL_MB = 10
_USUAL_PATHWAYS = 350

_DATABASE_PATHWAYS = {"kegg": 350, "panther": 175, "reactome": 2700, "wikipathways": 900}
_DATABASE_PATHWAYS |= {"hallmark": 50}
_GENE_SET_MB = 0.0004
_GRAPH_MB = 0.003


class Sharding(NamedTuple):
    """How many jobs share some work, and the processor time of each."""

    shards: int
    seconds: float

    @property
    def threads(self) -> int:
        """The threads of each job."""
        return threads_for(self.seconds / _THREAD_SECONDS)

    @property
    def minutes(self) -> float:
        """The time limit of each job."""
        return 30 + _TIME_MARGIN * self.seconds / 60


UNSAMPLED = Sharding(1, 0.1)
"""The work of a finished table, which has nothing to resample."""


def methods_of(study: StudySettings, contrast: str | None = None) -> list[str]:
    """Return the methods that write tables for one of a study's contrasts, or for any."""
    has_samples = not study.contrasts[contrast].table if contrast else study.has_samples
    named = [name for name in METHODS if name in (study.methods or METHODS)]
    return [name for name in named if has_samples or METHODS[name].ranks_pathways]


def required_methods(study: StudySettings) -> list[str]:
    """Return the methods that must apply. Given a choice, one may pass over sets without edges."""
    has_choice = len(study.methods) > 1 or len(study.pathways) > 1
    return [name for name in study.methods if not (has_choice and METHODS[name].needs_edges)]


def share_out(study: StudySettings, collection: CollectionSettings, method: str) -> Sharding:
    """Split one family's resamples as the study asks, or else into jobs of a few minutes."""
    table = None if study.pseudobulk else study.expression
    size = megabytes([table]) / _USUAL_MB if table else 1
    settings = getattr(study, method)
    seconds = METHODS[method].seconds(settings, size, _pathways(collection) / _USUAL_PATHWAYS)
    shards = settings.shards
    if shards == "auto":
        shards = min(math.ceil(seconds / JOB_SECONDS), MAX_SHARDS)
    return Sharding(shards, seconds / shards)


def _pathways(collection: CollectionSettings) -> float:
    """Guess a collection's size from its database, its number of files, or its one file's size."""
    if collection.path is None:
        return _DATABASE_PATHWAYS[str(collection.database)]
    if collection.path.is_dir():
        return max(_USUAL_PATHWAYS, sum(1 for _ in collection.path.iterdir()))
    each = _GENE_SET_MB if ".gmt" in collection.path.name.lower() else _GRAPH_MB
    return megabytes([collection.path]) / each
