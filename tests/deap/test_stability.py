"""The nodes of each bootstrap's best path, against the paths that are traced in full."""

from collections import Counter

import numpy as np
import pytest

from pathshift.methods.deap.paths import best_paths
from pathshift.methods.deap.stability import stability
from pathshift.methods.deap.unfold import unfold_pathways
from pathshift.model.pathway import Pathway


@pytest.mark.parametrize(("edges", "max_states"), [(10, 1000), (45, 100_000), (45, 5)])
def test_stability_is_the_share_of_best_paths(edges, max_states):
    random = np.random.default_rng(edges)
    links = (random.integers(10, size=(edges, 2)) for _ in range(3))
    pathways = [
        Pathway.build(str(n), "", [([f"g{a}"], [f"g{b}"], 1 - 2 * (a > 6)) for a, b in own])
        for n, own in enumerate(links)
    ]
    unfolded = unfold_pathways(pathways, max_states)
    values = random.normal(size=(len(unfolded.nodes), 70))
    traced = (best_paths(unfolded.circuits, own, [*map(str, unfolded.nodes)]) for own in values.T)
    held = Counter(
        (n, node) for paths in traced for n, path in enumerate(paths) for node in path.nodes
    )
    assert stability(unfolded.circuits, values) == {key: count / 70 for key, count in held.items()}
