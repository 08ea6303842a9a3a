"""Pathway analysis by DEAP and the GPC score."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pathshift.base.errors import InputError

if TYPE_CHECKING:
    from pathshift.api import compare_genes, read_pathways, run_deap, run_gpc

__all__ = ["InputError", "compare_genes", "read_pathways", "run_deap", "run_gpc"]


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that the workflow's jobs do not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("pathshift.api"), name)
