"""Gene sets and regulators, against limma, SciPy and brute force."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from scipy.sparse import csr_array
from studies import TWO_GROUPS

import pathshift
from pathshift.base.networks import REGULONS
from pathshift.config import SetsSettings
from pathshift.io.tables import read_result
from pathshift.methods import SETS
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.stats.competitive import enrichment, standardised


def weighted(name, weights):
    return Pathway.build(name, name, [], weights={f"g{gene}": w for gene, w in weights.items()})


BLOCKS = Collection(
    [weighted(f"b{n:02}", dict.fromkeys(range(20 * n, 20 * n + 20), 1)) for n in range(100)]
)


def run(analysis, collection=BLOCKS):
    return analysis.run(SETS, collection, SetsSettings()).pathways.set_index("pathway")


def test_p_values_are_those_of_fry_and_scores_those_of_camera(changed, rscript, tmp_path):
    analysis = changed([(range(20), 0.4), (range(20, 40), -0.2)], shared=0.1)
    analysis.sampled.study.expression.to_csv(tmp_path / "y.csv")
    rscript(
        """y <- as.matrix(read.csv("y.csv", row.names = 1)); d <- cbind(1, rep(1:0, each = 4))
        sets <- split(1:2000, rep(0:99, each = 20))
        write.csv(cbind(fry = fry(y, sets, d, sort = "none")$PValue,
          camera = camera(y, sets, d, inter.gene.cor = 0, sort = FALSE)$PValue), "p.csv")""",
        "limma",
    )
    limma, table = pd.read_csv(tmp_path / "p.csv"), run(analysis).sort_index()
    assert np.corrcoef(np.log(table["p_value"]), np.log(limma["fry"]))[0, 1] > 0.99
    assert stats.spearmanr(-table["score"].abs(), limma["camera"]).statistic > 0.99


def test_a_score_is_a_correlation():
    x, weights = np.random.default_rng(0).normal(size=(2, 50))
    row = csr_array(weights[None])
    assert standardised(row, x)[0] == pytest.approx(7 * stats.pearsonr(weights, x).statistic)


@pytest.mark.parametrize("size", [3, 30])
def test_random_sets_of_heavy_tailed_genes_keep_the_nominal_rate(size):
    random = np.random.default_rng(0)
    x = np.abs(random.standard_t(3, 5000))
    chosen = random.integers(5000, size=20_000 * size)
    sets = csr_array((np.ones(len(chosen)), chosen, size * np.arange(20_001)), (20_000, 5000))
    assert 0.001 < np.mean(special.ndtr(-enrichment(sets, x)) <= 0.002) < 0.003
    assert np.mean(special.ndtr(-standardised(sets, x)) <= 0.002) > 0.006


def test_correlated_genes_that_did_not_change_do_not_stand_out(changed):
    tables = [run(changed(seed=seed, shared=0.3)) for seed in range(300)]
    assert 0.035 < (pd.concat(tables)["p_value"] <= 0.05).mean() < 0.065
    assert sum(table["finding"].notna().any() for table in tables) <= 22  # 15 expected
    assert (pd.concat(tables)["score"].abs() > 2).mean() > 0.3


def test_where_everything_changed_only_what_changed_more_stands_out(changed):
    everything = np.random.default_rng(1).normal(0, 1, 2000)
    table = run(changed([(range(2000), everything), (range(20), -1.5)]))
    assert (table["q_value"] <= 0.05).sum() > 25
    assert (table["q_stands_out"] <= 0.05).sum() <= 2
    assert table.loc["b00", ["rank", "activity", "finding"]].tolist() == [1, "down", 1]


def test_weights_have_their_signs_and_sizes(changed):
    signs = dict.fromkeys(range(10), 1) | dict.fromkeys(range(10, 20), -1) | {12: -5}
    sets = [weighted("signed", signs), weighted("unsigned", dict.fromkeys(signs, 1))]
    table = run(changed([(range(10), 1), (range(10, 20), -1)]), Collection(sets))
    assert table["activity"].to_dict() == {"signed": "up", "unsigned": ""}
    assert table["drivers"]["signed"].startswith("g12;")


def test_a_factor_is_not_credited_with_genes_that_every_factor_lists(changed):
    random = np.random.default_rng(0)
    regulons = [
        weighted(
            f"F{n}",
            dict.fromkeys([*random.choice(40, 20, False), *random.choice(range(100, 2000), 10)], 1),
        )
        for n in range(120)
    ]
    regulons += [
        weighted("TRUE", dict.fromkeys(range(50, 60), -1)),
        weighted("FEW", {50: 1, 51: 1}),
    ]
    analysis = changed([(range(40), 1), (range(50, 60), 0.8)], regulons=Collection(regulons))
    table = analysis.activities[REGULONS].table
    assert table.iloc[0][["regulator", "activity", "n_targets"]].tolist() == ["TRUE", "down", 10]
    assert "FEW" not in set(table["regulator"])
    found = run(
        replace(analysis), Collection([weighted("theirs", dict.fromkeys(range(48, 62), 1))])
    )
    assert found["regulators"]["theirs"] == "TRUE"


def test_a_gmt_and_regulons_in_the_workflow(changed, run_workflow, tmp_path):
    study = changed([(range(20), 1)]).sampled.study
    study.expression.to_csv(tmp_path / "x.csv", index_label="gene")
    study.samples.to_csv(tmp_path / "s.csv", index=False)
    (tmp_path / "h.gmt").write_text(
        "".join("\t".join([p.id, "", *p.genes]) + "\n" for p in BLOCKS.pathways)
    )
    rows = "".join(f"F{gene // 10},g{gene},-1\n" for gene in range(10, 100))
    (tmp_path / "r.csv").write_text(f"source,target,mor\n{rows}")
    own = {"expression": "x.csv", "samples": "s.csv", "contrasts": {"c": TWO_GROUPS}}
    own["methods"] = ["deap", "sets"]
    config = {
        "pathways": {"h": {"path": "h.gmt"}},
        "regulons": {"path": "r.csv"},
        "studies": {"s": own},
    }
    run_workflow(config, cores=2)
    first = read_result(tmp_path / "results/summary/sets.tsv").iloc[0]
    assert first[["pathway", "activity", "finding", "regulators"]].tolist() == [
        "b00",
        "up",
        1,
        "F1",
    ]
    first = read_result(tmp_path / "results/studies/s/c/regulators.tsv").iloc[0]
    assert first[["regulator", "activity"]].tolist() == ["F1", "down"]


@pytest.mark.parametrize(
    ("depth", "tested"), [(5000, ["g1", "other"]), (100, ["g0", "g1", "other"])]
)
def test_a_regulator_is_left_out_if_deep_libraries_hardly_count_it(depth, tested):
    counts = pd.DataFrame(np.random.default_rng(0).poisson(depth, (2000, 6)), columns=[*"abcdef"])
    counts = counts.set_axis([f"g{n}" for n in range(2000)])
    counts.loc["g0"] = [0, 1, 0, 2, 0, 1]
    sheet = pd.DataFrame({"sample": [*"abcdef"], "group": [*"xxxyyy"]})
    pairs = [(tf, f"g{n}", 1) for tf in ("g0", "g1", "other") for n in range(10, 20)]
    regulons = pd.DataFrame(pairs, columns=["tf", "target", "sign"])
    contrast = {"column": "group", "case": "y", "control": "x"}
    table = pathshift.run_regulators(
        pathshift.prepare_study(counts, sheet), None, regulons, contrast
    )
    assert sorted(table["regulator"]) == tested
