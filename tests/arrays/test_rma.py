import numpy as np
import pandas as pd
import pytest
from fake_geo import binary_cel, toy_chip
from numpy.testing import assert_allclose
from scipy.stats import rankdata

from pathshift.readers.microarrays import read_arrays, rma


def centred(values):
    values = np.asarray(values)
    return (values - values.mean(axis=1, keepdims=True)).ravel()


def test_median_polish_equals_rs(rscript, tmp_path):
    tables = np.random.default_rng(1).standard_t(3, (30, 8, 5)).round(3)
    np.savetxt(tmp_path / "tables.txt", tables.reshape(30, -1))
    printed = rscript("""
        x <- as.matrix(read.table("tables.txt"))
        for (i in 1:30) {
          fit <- medpolish(matrix(x[i, ], 8, byrow=TRUE), trace.iter=FALSE)
          cat(format(fit$overall + fit$col, digits=12), "\n")
        }""")
    assert_allclose(rma.median_polish(tables).ravel(), np.array(printed.split(), float), atol=1e-9)


def test_probe_sets_of_any_size_are_summarised_alone(monkeypatch):
    monkeypatch.setattr(rma, "BLOCK_VALUES", 20)
    sizes = np.array([3, 1, 8, 3, 8, 2])
    arrays = np.random.default_rng(2).lognormal(size=(4, sizes.sum()))
    tables = np.split(np.log2(arrays.T), np.cumsum(sizes)[:-1])
    expected = np.vstack([rma.median_polish(table[None]) for table in tables])
    assert_allclose(rma.summarise_probe_sets(arrays, sizes), expected)


def test_tied_values_take_their_mean_rank():
    arrays = np.random.default_rng(3).integers(0, 30, (4, 50)).astype(float)
    target, ranks = np.sort(arrays).mean(axis=0), rankdata(arrays, axis=1) - 1
    rma.equalise_quantiles(arrays)
    assert_allclose(arrays, (target[np.int_(ranks)] + target[np.int_(np.ceil(ranks))]) / 2)


@pytest.mark.parametrize("method", ["rma", "gcrma"])
def test_planted_changes_are_recovered_on_any_number_of_threads(tmp_path, method):
    table, truth, scans = toy_chip(5, sets=600)
    (tmp_path / "probes.tsv").write_text(table)
    files = {f"s{n}": tmp_path / f"{n}.CEL" for n in range(5)}
    for path, scan in zip(files.values(), scans, strict=True):
        path.write_bytes(binary_cel(scan))
    one, two = (read_arrays(files, tmp_path / "probes.tsv", method, n) for n in (1, 2))
    assert one.values.equals(two.values)
    bright = truth.mean(axis=1) > 7
    assert np.corrcoef(centred(one.values[bright]), centred(truth[bright]))[0, 1] > 0.95


def summarised(folder, pattern, layout, method, reference):
    files = {path.name.split(".")[0]: path for path in sorted(folder.glob(pattern))}
    expected = pd.read_csv(folder / reference, sep="\t", index_col=0)
    values = read_arrays(files, folder / layout, method, 1).values
    assert values.shape == expected.shape
    return values.loc[expected.index, expected.columns].to_numpy(), expected.to_numpy()


@pytest.mark.parametrize(
    ("chip", "pattern", "layout"),
    [
        ("cel_test3", "v4_binary/*", "cdf_text/Test3.CDF.gz"),
        ("cel_test3", "v4_binary/*", "cdf_xda/Test3.CDF.gz"),
        ("cel_hgu95av2", "GSM*", "HG-U95Av2_probe_tab.gz"),
    ],
)
def test_rma_equals_bioconductors(data, chip, pattern, layout):
    folder = data / "expression" / chip
    assert_allclose(*summarised(folder, pattern, layout, "rma", "expected_rma.tsv.gz"), atol=1e-4)


def test_gcrma_follows_bioconductors(data):
    folder, reference = data / "expression/cel_hgu95av2", "expected_gcrma_local.tsv.gz"
    ours, theirs = summarised(folder, "GSM*", "HG-U95Av2_probe_tab.gz", "gcrma", reference)
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.999
    assert np.corrcoef(centred(ours), centred(theirs))[0, 1] > 0.995
    assert np.median(np.abs(ours - theirs)) < 0.01
