"""Where the Snakefile and its folders are: in the installed package, or at the top of a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"

STATE = Path(".snakemake/pathshift")
"""Beside Snakemake's own records: what a run can do without, and what only its own jobs read."""
WORK = "results/.work"
"""What jobs pass on to later runs."""
