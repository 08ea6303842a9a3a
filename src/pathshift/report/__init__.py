"""Figures and the report page.

`style` and the modules that draw take plain data. `folders` draws a saved result's figures, and
`page` puts the results and those figures into one HTML file. Each method has a folder, with its
`section`, and a template of its name.
"""

from importlib import import_module

from pathshift.base.significance import FDR
from pathshift.methods import METHODS

__all__ = ["FDR", "FIGURES", "QC_FIGURES", "captions"]

FIGURES, QC_FIGURES = "figures", "qc.figures"
"""The folders of a family's figures and a study's. No contrast's name holds a dot."""


def captions() -> dict[str, str]:
    """Return how to read each kind of figure: for the page and for Snakemake's own report."""
    modules = (import_module(f"{__name__}.{name}") for name in ("qc_captions", *METHODS))
    return {kind: text for module in modules for kind, text in module.CAPTIONS.items()}
