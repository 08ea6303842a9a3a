"""DEAP: the most differentially expressed signed path of each pathway, tested by rotation.

`unfold` turns graphs into acyclic circuits, once. `prepare` scores the data and runs the pilot,
`rotate` runs a shard of the rotations, and `results` gathers the shards into tables.
"""

FILES = ("deap.tsv", "deap_qc.tsv", "deap_nodes.parquet", "deap_null.parquet", "deap.json")
COLUMNS = (
    *("rank", "pathway", "name", "score", "p_value", "q_value", "q_storey", "p_fwer", "z_score"),
    *("direction", "path", "path_length", "n_nodes", "n_measured", "exact", "rank_score"),
)
