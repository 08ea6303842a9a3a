"""Pathway analysis by DEAP and the GPC score."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pathshift.base.errors import InputError

if TYPE_CHECKING:
    from pathshift.api.inputs import (
        prepare_study,
        read_finished_table,
        read_pathways,
        read_regulons,
    )
    from pathshift.api.plotting import plot_heat_map, plot_pair, plot_pathway
    from pathshift.api.running import (
        combine,
        compare_genes,
        run_deap,
        run_gpc,
        run_regulators,
        run_sets,
        score_samples,
    )

__all__ = [
    "InputError",
    "combine",
    "compare_genes",
    "plot_heat_map",
    "plot_pair",
    "plot_pathway",
    "prepare_study",
    "read_finished_table",
    "read_pathways",
    "read_regulons",
    "run_deap",
    "run_gpc",
    "run_regulators",
    "run_sets",
    "score_samples",
]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that the workflow's jobs do not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"pathshift.api.{part}") for part in ("inputs", "running", "plotting"))
    return next(getattr(module, name) for module in modules if hasattr(module, name))
