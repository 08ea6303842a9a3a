"""The gene-pathway correlation (GPC) score of Braun, Cope and Parmigiani (2008).

A test runs in three steps: `prepare.prepare` summarises and filters the pathways,
`permute.resample` counts a shard of permutations, and `results.gather` makes the tables.
"""

FILES = (
    "gpc_pathways.tsv",
    "gpc.parquet",
    "gpc.tsv",
    "gpc_qc.tsv",
    "gpc_summaries.parquet",
    "gpc_null.parquet",
    "gpc_coherence.parquet",
    "gpc_values.parquet",
    "gpc_variances.parquet",
)
"""What `GpcResult.write` puts in its folder."""
