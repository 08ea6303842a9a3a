"""DEAP: the most differentially expressed signed path of each pathway, tested by rotation.

`unfold` turns graphs into acyclic circuits, once. `prepare` scores the data and runs the pilot,
`rotate` runs a shard of the rotations, and `results` gathers the shards into tables.
"""

from pathshift.config import DeapSettings
from pathshift.methods import ranking
from pathshift.methods.method import Method

COLUMNS = (
    *("rank", "pathway", "name", "score", "p_value", "q_value", "q_storey", "p_fwer", "z_score"),
    *("direction", "path", "path_length", "n_nodes", "n_measured", "exact", "rank_score"),
    *("activity", "q_stands_out", "finding", "drivers", "finding_name", "regulators", "rests_on"),
    *ranking.COLUMNS,
)
FIRST_ROTATIONS = 1999
"""With `rotations: auto`, every pathway gets this many."""

_ROTATION_SECONDS = {"log_ratio": 50e-6, "moderated_t": 100e-6, "log_of_means": 500e-6}


def _seconds(settings: DeapSettings, study: float, collection: float) -> float:
    """Much of a rotation is spent on the graphs, however small the study."""
    rotations = 5 * FIRST_ROTATIONS if settings.rotations == "auto" else settings.rotations
    return rotations * _ROTATION_SECONDS[settings.statistic] * max(1, study)


DEAP = Method(
    "deap",
    (
        *("deap.tsv", "deap_qc.tsv", "deap_nodes.parquet", "deap_null.parquet", "deap.json"),
        *("deap_paths.parquet", "deap_path_values.tsv"),
    ),
    _seconds,
    ranks_pathways=True,
    needs_edges=True,
    paths="deap_paths.parquet",
)
