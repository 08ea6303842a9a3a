"""Log values: a variance trend where there is one, and gaps as values under a detection limit."""

import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, expression, noise, sheet

from pathshift import compare_genes
from pathshift.analysis import Analysis
from pathshift.config import Contrast, StudySettings
from pathshift.preparation.study import prepare_study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.read import read_study
from pathshift.stats.design.build import build_design
from pathshift.stats.weighted import fit_weighted

PROTEINS = "log2", "protein_intensities"


def intensities(n, seed, shift=0, softness=0.7, accidents=0, effects=0):
    random = np.random.default_rng(seed)
    spread = 0.4 * np.sqrt(5 / random.chisquare(5, (3000, 1)))
    values = random.normal(25, 2, (3000, 1)) + spread * random.normal(size=(3000, 2 * n))
    values[:, :n] += np.reshape(effects, (-1, 1))
    is_low = (
        values + softness * random.logistic(size=values.shape) < np.repeat([shift, 0], n) + 23.5
    )
    return np.where(
        is_low | (random.random(values.shape) < np.repeat([accidents, 0], n)), np.nan, values
    )


@pytest.fixture
def limma(rscript, tmp_path):
    def run(values, formula="~ case", trend="FALSE"):
        values.to_csv(tmp_path / "y.csv")
        rscript(
            f"""y <- as.matrix(read.csv("y.csv", row.names = 1)); case <- rep(1:0, each = 6)
            fit <- eBayes(lmFit(y, model.matrix({formula})), trend = {trend})
            write.csv(topTable(fit, "case", Inf), "limma.csv")""",
            "limma",
        )
        return pd.read_csv(tmp_path / "limma.csv", index_col=0)

    return run


def test_a_variance_trend_is_followed_as_limma_does(limma):
    random, samples = np.random.default_rng(0), sheet(6, 6)
    levels = random.uniform(4, 12, (2000, 1))
    values = expression(levels + 2 ** (1 - levels / 3) * random.normal(size=(2000, 12)), samples)
    t = compare_genes(values, samples, TWO_GROUPS).set_index("gene")["moderated_t"]
    errors = [(t - limma(values, trend=trend)["t"]).abs().mean() for trend in ("TRUE", "FALSE")]
    assert errors[0] < 0.02 < 0.05 < errors[1]


@pytest.mark.parametrize(
    ("block", "formula"), [(None, "~ case"), ("b", "~ case + factor(rep(1:6, 2))")]
)
def test_accidental_gaps_give_limmas_result(limma, block, formula):
    samples = sheet(6, 6, b=list("abcdef") * 2)
    values = noise(1000, samples)
    values = values.mask(np.random.default_rng(1).random(values.shape) < 0.1)
    values.iloc[:, :] = values.to_numpy() * 0.3 + np.arange(1000)[:, None] / 100
    found = compare_genes(values, samples, TWO_GROUPS | {"block": block}).set_index("gene")
    assert (found["moderated_t"] - limma(values, formula)["t"]).abs().quantile(0.99) < 0.1


@pytest.mark.parametrize("adjustment", [{}, {"block": "b"}, {"block": "b", "covariates": "age"}])
def test_weighted_fits_agree_with_one_gene_at_a_time(adjustment):
    random = np.random.default_rng(0)
    samples = sheet(5, 5, b=list("abcde") * 2, age=random.normal(size=10)).astype(str)
    design = build_design(samples, Contrast(**TWO_GROUPS, **adjustment))
    values, weights = random.normal(size=(20, 10)), random.uniform(0.1, 3, (20, 10))
    fit = fit_weighted(values, weights, design)
    for gene, (y, w) in enumerate(zip(values, weights, strict=True)):
        inverse = np.linalg.inv(design.matrix.T * w @ design.matrix)
        assert fit.effect[gene] == pytest.approx(
            design.contrast @ inverse @ design.matrix.T @ (w * y)
        )
        assert fit.variance[gene] == pytest.approx(design.contrast @ inverse @ design.contrast)
    assert set(fit.df) == {10 - design.matrix.shape[1]}


@pytest.mark.parametrize(
    ("n", "settings"),
    [
        (4, {}),
        (12, {}),
        (20, {"shift": 1, "softness": 0}),
        (4, {"shift": 1}),
        (8, {"accidents": 0.45}),
    ],
)
def test_gaps_make_no_false_findings(analyse, false_positives, n, settings):
    studies = (intensities(n, seed, **settings) for seed in range(6))
    rates = false_positives(analyse(values, sheet(n, n), *PROTEINS) for values in studies)
    assert 0.03 < min(rates) <= max(rates) < 0.07


def test_a_protein_that_falls_under_the_limit_has_a_large_effect(analyse):
    values = intensities(4, 0, effects=np.where(np.arange(3000) < 100, -8, 0))
    is_off = np.isnan(values[:, :4]).all(axis=1) & ~np.isnan(values[:, 4:]).any(axis=1)
    genes = analyse(values, sheet(4, 4), *PROTEINS).genes().set_index("gene")
    off = genes.loc[[f"g{row}" for row in np.flatnonzero(is_off[:100])]]
    assert len(off) > 30
    assert off["effect"].max() < -2
    assert off["p_value"].median() < 0.05


@pytest.mark.parametrize(("softness", "accidents"), [(0, 0), (0.3, 0.01), (0.7, 0)])
def test_proteins_that_are_on_in_one_group_and_off_in_the_other_are_found(
    analyse, softness, accidents
):
    random, values = np.random.default_rng(1), intensities(4, 0, softness=softness)
    values[random.random(values.shape) < accidents] = np.nan
    values[:40] = random.uniform(26, 29, (40, 1)) + random.normal(0, 0.3, (40, 8))
    values[:20, :4] = values[20:40, 4:] = np.nan
    genes = analyse(values, sheet(4, 4), *PROTEINS).genes()
    is_planted = genes["gene"].str[1:].astype(int)[genes["q_value"] <= 0.05] < 40
    assert is_planted.sum() >= 36
    assert (~is_planted).sum() <= 6


def test_gaps_that_fall_anywhere_prove_nothing(analyse):
    values = intensities(4, 0, softness=0)
    values[np.random.default_rng(1).random(values.shape) < 0.4] = np.nan
    assert analyse(values, sheet(4, 4), *PROTEINS).genes()["q_value"].min() > 0.05


def test_proteins_of_one_cell_type_only_are_among_the_largest_effects(data):
    path = data / "proteomics/maxquant_cd34/proteinGroups_example_feb19.txt.gz"
    settings = StudySettings(expression=path, proteomics={"quantity": "intensity"})
    study = prepare_study(read_study(settings, GeneTable.empty()))
    study.samples["group"] = study.samples["sample"].str[0]
    genes = (
        Analysis.of(study, Contrast(column="group", case="H", control="N"))
        .genes()
        .set_index("gene")
    )
    seen = study.expression.notna()
    surplus = seen.filter(regex="^H").sum(axis=1) - seen.filter(regex="^N").sum(axis=1)
    only = surplus[surplus.abs() == 4]
    assert len(only) >= 25
    assert (genes["effect"][only.index] * only > 4).all()
    assert genes["effect"].abs().rank(pct=True)[only.index].median() > 0.9
