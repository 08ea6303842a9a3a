"""The comparators and DEAP's variants against their definitions, and the experiments' design."""

from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from pathshift.base.errors import InputError
from pathshift.config.evaluation import PlantedPathway
from pathshift.evaluation.simulation import RECONSTRUCTIONS, comparators, power
from pathshift.evaluation.simulation.planted import plant, reconstruction
from pathshift.evaluation.simulation.trials import Point, run_trials, simulate
from pathshift.evaluation.simulation.variants import Copies
from pathshift.methods.deap.statistics import LogRatio
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway

EDGES = [("A", "B", 1), ("A", "C", -1), ("B", "C", 1), ("C", "A", 1), ("C", "DE", -1)]
LOOP = Pathway.build("loop", "Loop", EDGES, members="F")
ROWS = {gene: row for row, gene in enumerate("ABCDEFGHIJKL")}


def net_perturbation(effects):
    """SPIA's equation for LOOP, iterated until it settles."""
    links = [(u, g, sign) for u, targets, sign in EDGES for g in targets]
    outdegree = {u: sum(link[0] == u for link in links) for u, _, _ in links}
    pf = dict(effects)
    for _ in range(100):
        pf = {
            gene: effect + sum(sign * pf[u] / outdegree[u] for u, g, sign in links if g == gene)
            for gene, effect in effects.items()
        }
    return sum(pf.values()) - sum(effects.values())


def two_sided(observed, null):
    null = np.array(null)
    return 2 * min(np.mean(null >= observed - 1e-9), np.mean(null <= observed + 1e-9))


def test_spia_equals_an_enumeration_of_every_placement():
    effects = np.array([1.5, 2, -0.3, 0.1, 0.2, 0, 3, 0, 0, 0, 0, 0])[:, None]
    own = [1.5, 2, 0, 0, 0, 0]
    null = [net_perturbation(dict(zip("ABCDEF", p, strict=True))) for p in set(permutations(own))]
    excess = stats.fisher_exact([[2, 4], [1, 5]], alternative="greater").pvalue
    c = excess * two_sided(net_perturbation(dict(zip("ABCDEF", own, strict=True))), null)
    assert c < 0.5 * excess
    found = comparators.spia(LOOP, ROWS, effects, effects > 1, 40_000, np.random.default_rng(1))
    assert found.item() == pytest.approx(c - c * np.log(c), abs=0.01)


def test_spia_tests_only_the_excess_on_a_loop_that_never_settles():
    ring = Pathway.build("ring", "", [("A", "B", 1), ("B", "A", 1)])
    effects = np.array([2.0, 2] + [0] * 10)[:, None]
    found = comparators.spia(ring, ROWS, effects, effects > 1, 99, np.random.default_rng(1))
    assert found.item() == pytest.approx(1 / 66)


def test_gsea_equals_an_enumeration_of_every_set():
    t = np.random.default_rng(2).normal(size=(12, 3))
    expected = [two_sided(own[:6].sum(), list(map(sum, combinations(own, 6)))) for own in t.T]
    found = comparators.gsea(LOOP, ROWS, t, 20_000, np.random.default_rng(1))
    assert found == pytest.approx(expected, abs=0.02)


def scores_by_enumeration(effect):
    value = {node: sum(effect[gene] for gene in node) for node in ("A", "B", "C", "DE")}
    graph = nx.DiGraph([(s, t, {"sign": sign}) for s, t, sign in EDGES])
    paths = [p for ends in permutations(value, 2) for p in nx.all_simple_paths(graph, *ends)]

    def signed(path):
        rest = graph[path[0]][path[1]]["sign"] * signed(path[1:]) if path[1:] else 0
        return value[path[0]] + rest

    best = max(paths, key=lambda path: (round(abs(signed(path)), 9), -len(path)))
    return {
        "deap": abs(signed(best)),
        "by_length": abs(signed(best)) / len(best),
        "unsigned": max(abs(sum(map(value.get, path))) for path in paths),
        "gene_set": abs(sum(effect.values())),
    }


def test_each_copy_gets_the_p_values_of_a_brute_force_test():
    coordinates = np.random.default_rng(3).normal(size=(3, 6, 5))
    found = Copies(LOOP, 3).p_values(coordinates, 99, np.random.default_rng(4))
    turns = [np.eye(5)[0], *LogRatio(coordinates[0]).draw(np.random.default_rng(4), 99)]
    for study, genes in enumerate(coordinates):
        effects = (dict(zip("ABCDEF", genes @ turn, strict=True)) for turn in turns)
        scores = list(map(scores_by_enumeration, effects))
        for method, observed in scores[0].items():
            expected = np.mean([score[method] >= observed for score in scores])
            assert found[method][study] == pytest.approx(expected), method


def test_the_whole_of_a_string_is_its_longest_path():
    coordinates = np.random.default_rng(3).normal(size=(1, 5, 4))
    string = reconstruction("inhibitory_string").pathway
    found = Copies(string, 1).p_values(coordinates, 9999, np.random.default_rng(4))
    effect, *residuals = np.array([1, -1, 1, -1, 1]) @ coordinates[0]
    t = effect / np.sqrt(np.mean(np.square(residuals)))
    assert found["whole_pathway"].item() == pytest.approx(2 * stats.t.sf(abs(t), 3), abs=0.015)


def test_a_genes_own_effect_is_shared_by_its_samples():
    x = simulate(np.array([1, -1, 0]), Point(2, 3, 4), 20_000, np.random.default_rng(1))
    assert x.mean(axis=(0, 2)) == pytest.approx([2, -2, 0], abs=0.05)
    assert x.mean(axis=2).var(axis=0) == pytest.approx([3.25, 3.25, 0.25], rel=0.05)
    assert x.var(axis=2, ddof=1).mean(axis=0) == pytest.approx([1, 1, 1], rel=0.05)


def test_the_reconstructions_have_what_the_paper_says_of_its_graphs():
    assert len(RECONSTRUCTIONS) == 5
    long = reconstruction("long_alternate_route")
    assert (len(long.pathway.genes), len(long.directions)) == (14, 4)
    assert list(reconstruction("inhibitory_string").directions.values()) == [1, -1, 1, -1, 1]


def test_the_tables_show_size_power_and_recovery():
    trials = run_trials(reconstruction("inhibitory_string"), 420, 39, seed=1)
    errors = power.type_one_error(trials).query("nominal == 0.05").set_index("method")
    assert set(errors["simulations"]) == {420}
    assert errors["rate"].drop("spia").between(0.015, 0.085).all()
    assert errors["rate"]["spia"] <= 0.05
    strong = power.power(trials).query("effect == 1").set_index("method")["power"]
    assert strong["deap"] > 0.95 > 0.6 > strong["gene_set"]
    recovered = power.recovery(trials).set_index("effect")["recovered"]
    assert recovered[0] < 0.2 < 0.99 < recovered[2]


def test_genes_are_planted_by_symbol_or_id_and_unknown_ones_are_named():
    collection = Collection([LOOP], symbols={"A": "Smad2"})

    def planting(pathway="loop", **genes):
        return plant("x", PlantedPathway(collection="c", pathway=pathway, **genes), collection)

    assert planting(up="SMAD2", down="C").directions == {"A": 1, "C": -1}
    with pytest.raises(InputError, match=r"paper\.planted\.x: loop has no gene TP53"):
        planting(up="TP53")
    with pytest.raises(InputError, match="no pathway other"):
        planting("other", up="A")
