"""GPC's steps, as the analysis calls them."""

from pathshift.config import GpcSettings
from pathshift.methods.gpc import prepare as preparation
from pathshift.methods.gpc.model import GpcTest
from pathshift.methods.gpc.permute import resample
from pathshift.methods.gpc.results import gather
from pathshift.methods.method import Task

__all__ = ["gather", "obstacle", "prepare", "resample"]


def obstacle(task: Task[GpcSettings]) -> str | None:
    """Say why GPC does not apply to the design, if it does not."""
    return preparation.obstacle(task.comparison.design)


def prepare(task: Task[GpcSettings]) -> GpcTest:
    """Summarise and filter the pathways, and score the observed pairs."""
    comparison = task.comparison
    return preparation.prepare(
        comparison.values,
        comparison.genes,
        comparison.design,
        task.collection.pathways,
        task.settings,
        seed=task.seed,
        symbols=comparison.symbols,
        is_missing=comparison.measured.isna().to_numpy(),
        threads=task.threads,
    )
