"""Counts: the power of voom, and no false findings from depth."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from studies import TWO_GROUPS, cycles, sheet

import pathshift
from pathshift.config import Contrast, DeapSettings
from pathshift.methods import DEAP
from pathshift.model.collection import Collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.stats import voom
from pathshift.stats.design.build import build_design


def counts(depths, seed=0, dispersion=0.1, spread=2, genes=3000):
    random = np.random.default_rng(seed)
    shares = random.lognormal(0, spread, (genes, 1))
    means = shares / shares.sum() * np.asarray(depths) * random.uniform(0.8, 1.2, len(depths))
    return random.poisson(means * random.gamma(1 / dispersion, dispersion, means.shape))


@pytest.fixture
def against_voom(analyse, rscript, tmp_path):
    """The correlation of our t with voom's, and our number of significant genes over voom's."""

    def compare(values, samples, block=None):
        values[list(samples["sample"])].to_csv(tmp_path / "x.csv")
        samples.to_csv(tmp_path / "s.csv")
        rscript(
            f"""x <- as.matrix(read.csv("x.csv", row.names = 1)); s <- read.csv("s.csv")
            d <- model.matrix(~ I(group == "case") {"+ factor(block)" if block else ""}, s)
            y <- calcNormFactors(DGEList(x[filterByExpr(x, group = s$group), ]))
            write.csv(topTable(eBayes(lmFit(voom(y, d), d)), 2, Inf), "voom.csv")""",
            "edgeR",
        )
        theirs = pd.read_csv(tmp_path / "voom.csv", index_col=0).rename(str)
        ours = analyse(values, samples, block=block).genes().set_index("gene")
        assert set(ours.index) == set(theirs.index)
        found = (ours["q_value"] <= 0.05).sum() / (theirs["adj.P.Val"] <= 0.05).sum()
        return ours["moderated_t"].corr(theirs["t"]), found

    return compare


@pytest.mark.parametrize("block", [None, "block"])
def test_simulated_counts_agree_with_voom(against_voom, block):
    samples = sheet(4, 4, block=list("abcd") * 2)
    values = counts([1e6, 3e5, 2e6, 1e6] * 2, dispersion=0.02)
    values[:600, :4] *= 3
    correlation, found = against_voom(
        pd.DataFrame(values, columns=samples["sample"]), samples, block
    )
    assert correlation > 0.998
    assert 0.97 < found < 1.05


@pytest.mark.parametrize(("study", "block"), [("dex_airway", "block"), ("egf_mcf10a", None)])
def test_real_counts_agree_with_voom(against_voom, perturbation, study, block):
    correlation, found = against_voom(*perturbation(study), block)
    assert correlation > 0.99
    assert found > 0.95


def test_a_failed_library_costs_little_and_is_named(against_voom, analyse, perturbation):
    values, samples = perturbation("dex_airway")
    first = values.iloc[:, 0]
    values[first.name] = np.random.default_rng(0).binomial(first.astype(int), 95e3 / first.sum())
    assert against_voom(values, samples, "block")[1] > 0.9
    qc = analyse(values, samples, block="block").comparison().qc.table()
    [warning] = qc.query("action == 'warning'")["detail"]
    assert warning.startswith(f"{first.name} looks like a failed library")


@pytest.mark.parametrize(
    ("depths", "settings", "assay"),
    [
        ([7.5e6, 7.5e5], {}, "expression"),
        ([5e5, 5e6], {"dispersion": 0.4}, "expression"),
        ([4e4, 2e4], {"dispersion": 0.05, "spread": 1.3}, "spectral_counts"),
    ],
)
def test_depth_is_no_effect(analyse, false_positives, depths, settings, assay):
    studies = (counts(np.repeat(depths, 20), seed, **settings) for seed in range(5))
    rates = false_positives(analyse(values, sheet(20, 20), assay=assay) for values in studies)
    assert 0.03 < min(rates) <= max(rates) < 0.07


def test_the_transform_is_the_mean_over_thinnings():
    design = build_design(sheet(2, 2), Contrast(**TWO_GROUPS))
    reads, sizes = np.array([0, 1, 7, 30, 500]), np.array([5e6, 5e6, 1e6, 1e6])
    found = voom.log_counts(np.tile(reads[:, None], 4), sizes, design)
    kept = np.arange(501)
    expected = stats.binom.pmf(kept, reads[:, None], 0.2) @ np.log2(kept + 0.5)
    np.testing.assert_allclose(found[:, 0], expected, atol=2e-3)
    np.testing.assert_allclose(found[:, 3], np.log2(reads + 0.5))


def test_samples_outside_a_contrast_cannot_remove_its_genes(analyse):
    samples, values = sheet(3, 37), counts([1e6] * 40)
    samples.loc[6:, "group"] = "other"
    values[:3] = 0
    values[:3, :3] = 500
    alone, among = (analyse(values[:, :n], samples[:n]).genes() for n in (6, 40))
    assert set(alone["gene"]) == set(among["gene"])
    assert set(among["gene"][:3]) == {"g0", "g1", "g2"}


def test_rotations_use_the_weights(analyse):
    values = counts([1e7] * 7 + [2e4], dispersion=0.02)
    values[:500, :4] = (values[:500, :4] * 1.4).round()
    analysis, edges = analyse(values, sheet(4, 4)), cycles(100)
    found = analysis.run(DEAP, Collection(from_frame(edges)), DeapSettings(rotations=199)).pathways
    unweighted = pd.DataFrame(analysis.comparison().values.to_dict())
    plain = pathshift.run_deap(unweighted, sheet(4, 4), edges, TWO_GROUPS, rotations=199).pathways
    assert (found["p_value"] <= 0.05).mean() > 0.7 > 0.4 > (plain["p_value"] <= 0.05).mean()


def test_the_api_finds_the_libraries_in_expression_parquet(analyse, tmp_path):
    analysis = analyse(counts([1e6, 1e5, 1e6] * 2), sheet(3, 3))
    analysis.sampled.study.write(tmp_path)
    expression = pd.read_parquet(tmp_path / "expression.parquet")
    found = pathshift.compare_genes(expression, sheet(3, 3), TWO_GROUPS)
    pd.testing.assert_frame_equal(found, analysis.genes(), check_dtype=False)


def test_values_that_were_changed_are_no_longer_taken_for_counts(analyse):
    expression = analyse(counts([1e6] * 6), sheet(3, 3)).sampled.study.expression
    centred = expression.sub(expression.mean(axis=1), axis=0)
    assert centred.attrs
    found = pathshift.compare_genes(centred, sheet(3, 3), TWO_GROUPS).set_index("gene")["effect"]
    expected = centred.iloc[:, :3].mean(axis=1) - centred.iloc[:, 3:].mean(axis=1)
    np.testing.assert_allclose(found[expected.index], expected, atol=1e-9)
