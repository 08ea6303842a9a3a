"""Where the Snakefile and its folders are: in the installed package, or at the top of a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
CURATED = ROOT / "resources/curated"
"""The tables that name pathways, as no code does."""
