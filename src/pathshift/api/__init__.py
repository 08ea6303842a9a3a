"""The Python API: what the workflow does, through the same code, on objects in memory."""

from pathshift.api.inputs import (
    prepare_study,
    read_finished_table,
    read_pathways,
    read_regulons,
)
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
    "combine",
    "compare_genes",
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
