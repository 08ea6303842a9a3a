"""The gene-pathway correlation (GPC) score of Braun, Cope and Parmigiani (2008).

A test runs in three steps: `prepare.prepare` summarises and filters the pathways,
`permute.resample` counts a shard of permutations, and `results.gather` makes the tables.
"""

from pathshift.config import GpcSettings
from pathshift.methods.method import Method

_PERMUTATION_SECONDS = 25e-3


def _seconds(settings: GpcSettings, study: float, collection: float) -> float:
    """By default, a study with few samples tests only a part of the collection."""
    tested = min(collection, study / 2) if settings.min_variance == "auto" else collection
    return settings.permutations * _PERMUTATION_SECONDS * max(0.04, study * tested)


GPC = Method(
    "gpc",
    (
        *("gpc.tsv", "gpc.parquet", "gpc_pathways.tsv", "gpc_qc.tsv", "gpc_summaries.parquet"),
        *("gpc_null.parquet", "gpc_coherence.parquet", "gpc_values.parquet"),
        *("gpc_variances.parquet", "gpc_genes.tsv", "gpc_coordination.tsv", "gpc_disruption.tsv"),
    ),
    _seconds,
    lead="gpc_genes.tsv",
)
