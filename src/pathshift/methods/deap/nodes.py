"""The table of each pathway's nodes: their values, and how much the best path rests on each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.methods.deap.circuit import Unfolded
from pathshift.methods.deap.paths import Path
from pathshift.methods.deap.stability import stability
from pathshift.methods.deap.statistics import ModeratedT, Statistic


def node_columns(
    unfolded: Unfolded,
    statistic: Statistic,
    members: csr_array,
    shifts: Floats | None,
    paths: Sequence[Path],
    labels: Sequence[str],
) -> dict[str, Any]:
    """Describe every node of every pathway. `shifts` is how each bootstrap moves each gene."""
    values = statistic.node_values(statistic.identity())
    kept, otherwise = {}, np.nan
    if shifts is not None:
        if isinstance(statistic, ModeratedT):  # The standard errors stay those of the whole study.
            errors = statistic.standard_errors(statistic.coordinates[:, :1])
            moved = statistic.members @ (shifts[np.unique(members.indices)] / errors)
        else:
            moved = members @ shifts
        kept, otherwise = stability(unfolded.circuits, values + moved), 0.0

    steps = {
        (pathway, node): (place, sign)
        for pathway, path in enumerate(paths)
        for place, (node, sign) in enumerate(zip(path.nodes, path.signs, strict=True), start=1)
    }
    pathways, nodes = unfolded.pathway_nodes()
    pairs = list(zip(pathways.tolist(), nodes.tolist(), strict=True))
    places, signs = np.array([steps.get(pair, (0, 0)) for pair in pairs], int).reshape(-1, 2).T
    return {
        "pathway": [unfolded.ids[pathway] for pathway in pathways],
        "node": [";".join(unfolded.nodes[node]) for node in nodes],
        "label": [labels[node] for node in nodes],
        "n_measured": np.diff(members.indptr)[nodes],
        "value": values[nodes, 0],
        "place": places,
        "contribution": signs * values[nodes, 0],
        "stability": np.array([kept.get(pair, otherwise) for pair in pairs]),
    }
