import numpy as np
import pandas as pd
import pytest

from pathshift.preparation.counts import tmm_factors

RATIOS = {"mean": {"ratios": True}}


def test_tmm_and_log_cpm_agree_with_edger(prepare, reads, rscript, tmp_path):
    np.savetxt(tmp_path / "counts", reads)
    rscript(
        """x <- as.matrix(read.table("counts"))
        rownames(x) <- sprintf("g%05d", seq_len(nrow(x)) - 1)
        write(calcNormFactors(x), "factors")
        kept <- filterByExpr(x, group = rep(1:2, each = 3))
        y <- calcNormFactors(DGEList(x[kept, ]))
        write.table(cpm(y, log = TRUE), "cpm", col.names = FALSE)""",
        "edgeR",
    )
    factors = np.array((tmp_path / "factors").read_text().split(), float)
    np.testing.assert_allclose(tmm_factors(reads.astype(float)), factors, rtol=1e-6)
    expected = pd.read_table(tmp_path / "cpm", sep=" ", header=None, index_col=0)
    np.testing.assert_allclose(prepare(reads).expression.loc[expected.index], expected, atol=1e-6)


def test_tmm_agrees_with_edger_on_real_counts(data, rscript):
    path = data / "expression/interferon_GSE161664/counts.tsv.gz"
    printed = rscript(f'cat(calcNormFactors(as.matrix(read.delim("{path}")[-1])))', "edgeR")
    counts = np.loadtxt(path, skiprows=1, usecols=range(1, 17))
    np.testing.assert_allclose(tmm_factors(counts), np.array(printed.split(), float), rtol=1e-6)


def test_quantiles_agree_with_limma_with_ties_and_gaps(prepare, logged, rscript, tmp_path):
    values = np.round(logged * [1, 1.2, 0.9, 1, 1, 1.1], 1)
    values[:300, 1] = values[200:250, 4] = np.nan
    np.savetxt(tmp_path / "values", values)
    rscript(
        """x <- normalizeQuantiles(as.matrix(read.table("values", na.strings = "nan")))
        write.table(x, "expected", row.names = FALSE, col.names = FALSE, na = "nan")""",
        "limma",
    )
    found, seen = prepare(values, normalize="quantile").expression.to_numpy(), ~np.isnan(values)
    np.testing.assert_allclose(found[seen], np.loadtxt(tmp_path / "expected")[seen])


@pytest.mark.parametrize("linear", [False, True])
def test_a_small_table_keeps_its_planted_effects(prepare, logged, linear):
    values = logged[:200]
    values[:60, :3] += 2
    np.testing.assert_allclose(prepare(2**values if linear else values).expression, values)


def test_log_ratios_are_not_shifted(prepare, logged):
    values = logged - 8 + np.arange(6)
    np.testing.assert_allclose(prepare(values, contrasts=RATIOS).expression, values)


def test_median_ignores_which_faint_features_a_sample_lacks(prepare, logged):
    values = logged + np.arange(6)
    values[logged[:, 0] < 7, 0] = np.nan
    found = prepare(values, normalize="median").expression.to_numpy()[logged[:, 0] > 9]
    assert np.ptp(found.mean(axis=0)) < 0.1


def test_values_under_the_floor_are_raised_and_counted(prepare):
    study = prepare(np.array([[-5, 0.0], [0.5, 1024.0]]), normalize="none")
    assert study.expression.to_numpy().tolist() == [[0, 0], [0, 10]]
    assert ("values", "changed", 3, "raised to 1 before log2") in study.qc.entries


def test_spectral_counts_are_summed_filtered_and_scaled(prepare, hgnc):
    table = """protein,a,b
        sp|P42224|STAT1_HUMAN,1,2
        sp|P42224-2|STAT1_HUMAN,1,2
        sp|P04637|P53_HUMAN_family,0,10
        sp|P23458|JAK1_HUMAN,7,4
        sp|O60674|JAK2_HUMAN,1,2"""
    study = prepare(table, hgnc)
    assert study.summary["normalisation"] == "total"
    assert list(study.expression.index) == ["3716", "6772", "7157"]
    at_the_mean_total = np.array([[7, 4], [2, 4], [0, 10]]) * [15 / 10, 15 / 20]
    np.testing.assert_allclose(study.expression, np.log2(at_the_mean_total + 0.5))


def test_a_gap_stays_a_gap(prepare):
    study = prepare("gene,a,b,c,d\nA,1.5,NA,2.5,\nB,NA,NA,NA,NA\nC,1,2,3,4\n", scale="log2")
    np.testing.assert_array_equal(study.expression, [[1.5, np.nan, 2.5, np.nan], [1, 2, 3, 4]])
    assert ("features", "dropped", 1) in [entry[:3] for entry in study.qc.entries]
