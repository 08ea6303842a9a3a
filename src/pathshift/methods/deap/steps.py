"""DEAP's steps, as the analysis calls them."""

from dataclasses import replace

from pathshift.config import DeapSettings
from pathshift.methods.deap import prepare as paths
from pathshift.methods.deap.model import DeapTest
from pathshift.methods.deap.prepare import obstacle
from pathshift.methods.deap.results import gather
from pathshift.methods.deap.rotate import resample
from pathshift.methods.method import Task
from pathshift.methods.ranking.terms import rank_pathways
from pathshift.model.collection import Collection

__all__ = ["gather", "obstacle", "prepare", "resample"]


def prepare(task: Task[DeapSettings]) -> DeapTest:
    """Score the best paths, and rank the pathways with those among the evidence."""
    test = paths.prepare(task)
    scored = test.described.pathways
    z_paths = dict(zip(scored["pathway"], scored["z_score"], strict=True))
    collection = task.collection if z_paths else Collection([])
    return replace(test, ranking=rank_pathways(task.changes, collection, task.activities, z_paths))
