"""The three statistics, and the p- and q-values that their rotations give."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from studies import TWO_GROUPS, cycles, expression, noise, sheet

from pathshift import InputError, compare_genes, run_deap

STATISTICS = ["log_ratio", "moderated_t", "log_of_means"]


def edges(*rows):
    return pd.DataFrame(rows, columns=["pathway", "source", "target", "sign"])


def test_one_edge_is_a_t_test_of_the_sum_of_its_genes():
    samples = sheet(4, 6)
    values = noise(2, samples)
    values.iloc[0, :4] += 2
    table = run_deap(
        values,
        samples,
        edges(("p", "g0", "g1", -1)),
        TWO_GROUPS,
        rotations=99_999,
        variance="pooled",
    ).pathways
    difference = values.iloc[0] - values.iloc[1]
    expected = stats.ttest_ind(difference[:4], difference[4:]).pvalue
    assert table["p_value"][0] == pytest.approx(expected, abs=4 * np.sqrt(expected / 99_999))
    assert table["p_fwer"][0] == table["p_value"][0]


@pytest.mark.parametrize("statistic", STATISTICS)
def test_a_score_sums_the_chosen_gene_effect(statistic):
    samples = sheet(5, 4)
    values = noise(200, samples)
    linear = np.exp2(values)
    effect = {
        "log_ratio": values.iloc[:, :5].mean(axis=1) - values.iloc[:, 5:].mean(axis=1),
        "moderated_t": compare_genes(values, samples, TWO_GROUPS).set_index("gene")["moderated_t"],
        "log_of_means": np.log2(linear.iloc[:, :5].mean(axis=1) / linear.iloc[:, 5:].mean(axis=1)),
    }[statistic]
    pathway = edges(("p", "g0;g1;unmeasured", "g2", -1))
    row = run_deap(
        values, samples, pathway, TWO_GROUPS, statistic=statistic, variance="pooled", rotations=9
    ).pathways.iloc[0]
    assert row["direction"] * row["score"] == pytest.approx(effect.g0 + effect.g1 - effect.g2)
    assert (row["path"], row["path_length"]) == ("g0;g1;unmeasured -| g2", 2)


def test_identical_genes_of_a_node_count_once_and_equal_effects_twice():
    samples = sheet(2, 2)
    values = expression([[2, 4, 1, 1], [2, 4, 1, 1], [3, 3, 0, 2], [1, 1, 1, 1]], samples)
    pathways = edges(("same", "g0;g1", "g3", 1), ("tied", "g0;g2", "g3", 1))
    table = run_deap(values, samples, pathways, TWO_GROUPS, rotations=9).pathways
    assert table.set_index("pathway")["score"].to_dict() == pytest.approx({"same": 2, "tied": 4})


@pytest.mark.parametrize("statistic", STATISTICS)
def test_constant_genes_give_p_of_one_and_unmeasured_pathways_go_to_the_qc(statistic):
    samples = sheet(3, 3)
    values = noise(4, samples)
    values.iloc[:2] = 7.1
    pathways = edges(
        ("flat", "g0", "g1", 1),
        ("ok", "g2", "g3", 1),
        ("absent", "x", "y", 1),
        ("set", "g2", "", ""),
    )
    result = run_deap(values, samples, pathways, TWO_GROUPS, rotations=99, statistic=statistic)
    table = result.pathways.set_index("pathway")
    assert list(table.index) == ["ok", "set", "flat"]
    assert table.loc["set", ["path", "path_length"]].tolist() == ["", 0]
    assert table.loc["flat", ["score", "p_value", "z_score"]].tolist() == [0, 1, 0]
    assert {"absent: no measured gene on an edge", "set: no edge"} <= {
        detail.removesuffix(", so no best path") for detail in result.qc["detail"]
    }


def test_a_p_value_does_not_depend_on_threads_or_on_other_pathways():
    samples = sheet(4, 4)
    values, pathways = noise(150, samples), cycles(30)
    whole = run_deap(values, samples, pathways, TWO_GROUPS, rotations=1999).pathways
    threaded = run_deap(values, samples, pathways, TWO_GROUPS, rotations=1999, threads=2).pathways
    few = run_deap(values, samples, pathways[-15:], TWO_GROUPS, rotations=1999).pathways
    pd.testing.assert_frame_equal(whole, threaded, check_exact=True)
    p = whole.set_index("pathway")["p_value"]
    assert few["p_value"].tolist() == p[few["pathway"]].tolist()
    assert (whole["p_fwer"] >= whole["p_value"]).all()


def test_a_planted_path_ranks_first_and_survives_the_bootstrap():
    samples = sheet(8, 8)
    values = expression(np.random.default_rng(0).normal(size=(400, 16)), samples)
    values.iloc[:4, :8] += np.array([3, 3, -3, -3])[:, None]
    chains = cycles(40, 10).query("index % 10 < 9")
    result = run_deap(values, samples, chains, TWO_GROUPS, describe_nodes=True)

    best = result.pathways.iloc[0]
    assert best["pathway"] == "p0000"
    assert "g0 -> g1 -| g2 -> g3" in best["path"]
    assert 1e-4 == best["p_value"] <= best["p_fwer"] < 1e-3
    nodes = result.nodes.query("pathway == 'p0000'").set_index("node")
    assert nodes["contribution"].sum() == pytest.approx(best["score"])
    assert (nodes.loc[["g0", "g1", "g2", "g3"], "stability"] == 1).all()
    assert nodes["stability"].min() < 0.8


def test_unequal_variances_need_two_unpaired_groups():
    samples = sheet(3, 3, pair=list("abcabc"))
    with pytest.raises(InputError, match="unequal needs two groups"):
        contrast = {**TWO_GROUPS, "block": "pair"}
        run_deap(noise(5, samples), samples, cycles(1), contrast, variance="unequal")
