"""Figures and the report page.

The modules that draw take plain data: `pathway_figure` and `heat_map` serve notebooks
too. `page` draws a finished run's figures, and puts them and its tables into one HTML file. Each
method has a folder, with its `section`.
"""

from importlib import import_module

from pathshift.base.significance import FDR
from pathshift.methods import METHODS

__all__ = ["FDR", "FIGURES", "QC_FIGURES", "captions"]

FIGURES, QC_FIGURES = "figures", "qc.figures"
"""The folders of a family's or the summary's figures, and a study's. No contrast's has a dot."""


def captions() -> dict[str, str]:
    """Return how to read each kind of figure: for the page and for Snakemake's own report."""
    modules = (import_module(f"{__name__}.{name}") for name in ("common_captions", *METHODS))
    return {kind: text for module in modules for kind, text in module.CAPTIONS.items()}
