"""Where the Snakefile is, and where a run keeps what is no result."""

from pathlib import Path

from pathshift.base.location import ROOT

SNAKEFILE = ROOT / "Snakefile"

STATE = Path(".snakemake/pathshift")
"""Beside Snakemake's own records: what a run can do without, and what only its own jobs read."""
STAMP = STATE / "started"
WORK = "results/.work"
"""What jobs pass on to later runs."""
