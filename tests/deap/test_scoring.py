"""Scores and best paths against an enumeration of every simple path."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pathshift.methods.deap import sweep, unfold
from pathshift.methods.deap.paths import best_paths
from pathshift.model.pathway import Pathway


def every_path(edges, values):
    """Yield (signed score, number of nodes, text) by depth-first search."""

    def extend(nodes, text, sign, score):
        for source, target, step in edges:
            if source == nodes[-1] and target not in nodes:
                longer = f"{text} {'->' if step > 0 else '-|'} {target}"
                total = score + sign * step * values[target]
                yield total, len(nodes) + 1, longer
                yield from extend([*nodes, target], longer, sign * step, total)

    for start in values:
        yield from extend([start], start, 1, values[start])


def deap(edges, values, max_states=200_000):
    pathway = Pathway.build("p", "p", [([s], [t], sign) for s, t, sign in edges])
    unfolded = unfold.unfold_pathways([pathway], max_states)
    labels = [node[0] for node in unfolded.nodes]
    column = np.array([float(values[label]) for label in labels])
    (path,) = best_paths(unfolded.circuits, column, labels)
    score = sweep.scores(unfolded.circuits, column[:, None])[0, 0]
    assert abs(path.score) == pytest.approx(score)
    return score, path.spell(labels), unfolded.exact[0]


NAMES = "ABCDEFG"
PAIRS = list(itertools.permutations(NAMES, 2))
graphs = st.lists(
    st.builds(lambda pair, sign: (*pair, sign), st.sampled_from(PAIRS), st.sampled_from([1, -1])),
    min_size=1,
    max_size=24,
)


@pytest.mark.parametrize("threshold", [0, np.inf], ids=["diagram", "states"])
@settings(max_examples=150)
@given(graphs, st.lists(st.floats(-5, 5, width=16), min_size=7, max_size=7), st.randoms())
def test_the_score_is_the_maximum_over_simple_paths_in_any_edge_order(
    threshold, edges, numbers, random
):
    values = dict(zip(NAMES, numbers, strict=True))
    paths = {text: score for score, _, text in every_path(edges, values)}
    with pytest.MonkeyPatch.context() as patch:
        if threshold == 0:
            patch.setattr(unfold, "_compressed", lambda graph, _: unfold.compress(graph, 10**6))
        else:
            patch.setattr(unfold, "_COMPRESS_ABOVE", threshold)
        score, text, exact = deap(edges, values)
        assert deap(random.sample(edges, len(edges)), values) == (score, text, exact)
    assert exact
    assert score == pytest.approx(max(map(abs, paths.values())))
    assert abs(paths[text]) == pytest.approx(score)


@settings(max_examples=200)
@given(
    st.dictionaries(st.sampled_from(PAIRS), st.sampled_from([1, -1]), min_size=1, max_size=16),
    st.lists(st.integers(-2, 2), min_size=7, max_size=7),
)
def test_ties_go_to_the_shortest_path_and_then_to_the_first_by_name(signs, numbers):
    edges = [(*pair, sign) for pair, sign in signs.items()]
    values = dict(zip(NAMES, numbers, strict=True))
    best = min(every_path(edges, values), key=lambda p: (-abs(p[0]), p[1], p[2].split()[::2]))
    assert deap(edges, values)[:2] == (abs(best[0]), best[2])


def test_an_inhibition_flips_everything_downstream():
    edges = [("A", "B", -1), ("B", "C", 1), ("C", "D", -1)]
    assert deap(edges, {"A": 1, "B": -1, "C": -1, "D": 1})[:2] == (4, "A -| B -> C -| D")


def test_the_worked_example_of_a_circuit():
    edges = [("A", "B", 1), ("B", "C", -1)]
    assert deap(edges, {"A": 1, "B": 2, "C": -3})[:2] == (6, "A -> B -| C")


def test_a_path_needs_an_edge_even_if_one_node_alone_scores_more():
    assert deap([("A", "B", 1)], {"A": 5, "B": -1})[0] == 4


def test_a_cycle_longer_than_a_machine_word_is_exact():
    names = [f"n{i:03}" for i in range(150)]
    edges = [(a, b, 1) for a, b in zip(names, [*names[1:], names[0]], strict=True)]
    numbers = np.random.default_rng(0).normal(0.1, 1, len(names))
    arcs = [np.roll(numbers, -start).cumsum()[1:] for start in range(len(names))]
    score, _, exact = deap(edges, dict(zip(names, numbers, strict=True)))
    assert exact
    assert score == pytest.approx(np.abs(arcs).max())


def test_a_complete_graph_takes_all_nodes_of_one_sign():
    numbers = np.random.default_rng(1).normal(size=13)
    values = {f"n{i:02}": number for i, number in enumerate(numbers)}
    score, _, exact = deap([(a, b, 1) for a, b in itertools.permutations(values, 2)], values)
    assert exact
    assert score == pytest.approx(max(numbers.clip(0).sum(), -numbers.clip(None, 0).sum()))


@pytest.mark.parametrize("seed", range(5))
def test_past_the_budget_a_fixed_family_of_simple_paths_is_scored(seed):
    random = np.random.default_rng(seed)
    edges = [(*pair, random.choice([1, -1])) for pair in PAIRS if random.random() < 0.6]
    values = dict(zip(NAMES, random.normal(size=7), strict=True))
    paths = {text: abs(score) for score, _, text in every_path(edges, values)}

    score, text, exact = deap(edges, values, max_states=10)

    assert not exact
    assert paths[text] == pytest.approx(score)
    assert score >= max(value for path, value in paths.items() if len(path) == 6) - 1e-12
    assert deap(edges[::-1], values, max_states=10) == (score, text, exact)
