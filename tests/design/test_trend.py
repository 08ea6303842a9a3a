"""Trends and R's model matrices, against limma."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kstest
from studies import cycles, noise, sheet

from pathshift import InputError, compare_genes, run_deap
from pathshift.config import Contrast, StudySettings
from pathshift.stats.design.build import build_design

SAMPLES = sheet(
    8,
    8,
    dose=[0, 0.5, 2, 10, 0, 0.5, None, 10] + [0, 0.5, 2, 10] * 2,
    donor=list("aaaabbbbccccdddd"),
    age=[31, 45, 52, 60, 38, 71, 29, 66, 48, 55, 62, 40, 33, 57, 69, 44],
)


def assert_like_limma(genes, file):
    limma = pd.read_csv(file, index_col=0)
    np.testing.assert_allclose(
        genes.set_index("gene").loc[limma.index, ["effect", "moderated_t", "p_value"]],
        limma[["logFC", "t", "P.Value"]],
        rtol=1e-6,
    )


def test_trends_and_model_matrices_agree_with_limma(rscript, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values = noise(200, SAMPLES)
    values.to_csv("values.csv")
    SAMPLES.to_csv("samples.csv")
    rscript(
        """
        s <- read.csv("samples.csv")[16:1, ]
        y <- as.matrix(read.csv("values.csv", row.names = 1))
        test <- function(name, formula, s, term) {
            design <- model.matrix(formula, s)
            fit <- eBayes(lmFit(y[, s[rownames(design), "sample"]], design))
            write.csv(topTable(fit, term, Inf), paste0(name, ".csv"))
            design
        }
        test("adjusted", ~ dose + donor + age, s, "dose")
        test("subset", ~ dose, s[s$group == "case", ], "dose")
        rownames(s) <- NULL
        design <- test("custom", ~ factor(group) * age, s, "factor(group)control:age")
        write.csv(design, "numbered.csv")
        write.csv(design, "bare.csv", row.names = FALSE)
        rownames(design) <- s$sample
        write.csv(design, "named.csv")
        write.table(design, "named.tsv", sep = "\\t")
        """,
        "limma",
    )
    adjusted = {"trend": "Dose", "block": "donor", "covariates": ["age", "dose"]}
    assert_like_limma(compare_genes(values, SAMPLES, adjusted), "adjusted.csv")
    subset = {"trend": "dose", "where": {"group": "case"}}
    assert_like_limma(compare_genes(values, SAMPLES, subset), "subset.csv")
    for file in ("numbered.csv", "bare.csv", "named.csv", "named.tsv"):
        custom = {"design": file, "weights": {"factor(group)control:age": 1}}
        assert_like_limma(compare_genes(values, SAMPLES, custom), "custom.csv")


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_effect_is_the_slope_per_unit_over_the_samples_with_a_value(unit):
    samples, values = SAMPLES.assign(dose=SAMPLES["dose"] * unit), noise(20, SAMPLES)
    used = samples.dropna()
    slopes = np.polyfit(used["dose"] / unit, values[used["sample"]].T, 1)[0] / unit
    genes = compare_genes(values, samples, {"trend": "dose"}).set_index("gene")
    np.testing.assert_allclose(genes.loc[values.index, "effect"], slopes)
    with pytest.raises(InputError, match="confounded with twice"):
        compare_genes(
            values,
            samples.assign(twice=2 * SAMPLES["dose"] + 0.1),
            {"trend": "dose", "covariates": "twice"},
        )


def test_a_trend_is_calibrated_and_finds_a_planted_one():
    values = noise(5 * 400, SAMPLES)
    values += np.random.default_rng(1).normal(size=(len(values), 4)).repeat(4, axis=1)
    values.iloc[:2] += SAMPLES["dose"].fillna(0).to_numpy()
    contrast = {"trend": "dose", "block": "donor", "covariates": "age"}
    found = run_deap(values, SAMPLES, cycles(400), contrast, rotations=999, describe_nodes=True)
    p_values = found.pathways.set_index("pathway")["p_value"]
    assert p_values.pop("p0000") <= 0.002
    assert 0.02 < (p_values <= 0.05).mean() < 0.08
    assert kstest(p_values, "uniform").pvalue > 0.01


@pytest.mark.parametrize(
    ("doses", "message"),
    [
        (["none", "1", "2", "4"], "'none' for s000. Write a number"),
        (["low", "1", "2", "4"], "'low' .* not a number"),
        (["1", "1", "", "NA"], "fewer than two different"),
        (["", "", "", ""], "fewer than two different"),
        (["1", "2", "", ""], "too few"),
    ],
)
def test_a_column_without_a_trend_is_refused(doses, message):
    with pytest.raises(InputError, match=message):
        build_design(sheet(2, 2, dose=doses), Contrast(trend="dose"))


@pytest.mark.parametrize("term", ["log(dose)", "dose"])
def test_numbered_rows_are_never_matched_by_their_order_alone(tmp_path, term):
    rows = "".join(f'"{row}",1,{row / 3}\n' for row in range(1, 5))
    (tmp_path / "design.csv").write_text(f'"","(Intercept)","{term}"\n{rows}')
    samples = sheet(2, 2, dose=list("1248")).assign(sample=list("4321"))
    with pytest.raises(InputError, match="rows name no samples"):
        build_design(samples, Contrast(design=tmp_path / "design.csv", weights={term: 1}))


def test_a_model_matrix_may_have_empty_rows_and_capitals_but_not_no_rows(tmp_path):
    file, header = tmp_path / "design.csv", ",(INTERCEPT),GROUPCASE\n"
    contrast = Contrast(design=file, weights={"groupcase": 1})
    file.write_text(f"{header}1,1,0\n,,\n2,1,0\n3,1,1\n4,1,1\n")
    assert build_design(sheet(2, 2), contrast).matrix[:, 1].tolist() == [1, 1, 0, 0]
    file.write_text(header)
    with pytest.raises(InputError, match="has no rows"):
        build_design(sheet(2, 2), contrast)


def test_a_study_knows_the_columns_of_its_models():
    contrasts = {"a": {"trend": "dose", "where": {"line": "x"}}}
    study = StudySettings(accession="GSE1", covariates="factor(run)", contrasts=contrasts)
    assert study.model_columns == {"dose", "line", "run"}
