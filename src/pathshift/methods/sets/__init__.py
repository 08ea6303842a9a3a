"""Gene sets, with or without signed weights: did the members move together?"""

from pathshift.methods.method import Method

SETS = Method(
    "sets",
    ("sets.tsv", "sets_qc.tsv"),
    lambda settings, study, collection: 0.1 * study,
    ranks_pathways=True,
    is_signed=True,
)
COLUMNS = (
    *("rank", "pathway", "name", "n_genes", "score", "activity", "p_value", "q_value"),
    *("q_stands_out", "finding", "drivers", "finding_name", "regulators"),
    *("driver_directions", "p_stands_out"),
)
