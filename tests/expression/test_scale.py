import numpy as np
import pytest

from pathshift.base.errors import InputError

RATIOS = {"mean": {"ratios": True}}


def test_auto_recognises_each_kind_of_values(prepare, logged, reads):
    estimated = reads + (np.arange(2000) % 2)[:, None] * 0.37
    kinds = [
        (logged, "log2", "median"),
        (logged + np.arange(6), "log2", "median"),
        (logged - 8, "log2", "median"),
        (logged + 20, "log2", "median"),
        (2**logged, "linear", "quantile"),
        (np.round(2**logged - 100), "linear", "quantile"),
        (1e6 * reads / reads.sum(axis=0), "linear", "quantile"),
        (2**logged / 1e7, "linear", "quantile"),
        (2 ** (logged - logged.mean(axis=1, keepdims=True)), "linear", "quantile"),
        (np.round(logged[:3]), "log2", "none"),
        (reads, "counts", "tmm"),
        (estimated, "counts", "tmm"),
    ]
    summaries = [prepare(values).summary for values, *_ in kinds]
    assert [(s["scale"], s["normalisation"]) for s in summaries] == [kind[1:] for kind in kinds]


@pytest.mark.parametrize("values", [[[1, 2, 3], [0, 0, 1]], [[0.5, 0.7, 1], [0, 0.1, 0.2]]])
def test_a_few_log_ratios_need_no_negative_value(prepare, values):
    assert prepare(np.array(values), contrasts=RATIOS).expression.to_numpy().tolist() == values


def test_wide_plain_ratios_can_be_declared_linear(prepare):
    ratios = np.linspace(-4, 4, 180).reshape(30, 6)
    study = prepare(2**ratios, contrasts=RATIOS, scale="linear")
    np.testing.assert_allclose(study.expression, ratios)


def test_rounded_weights_do_not_make_values_ratios(prepare, logged):
    thirds = {"column": "group", "weights": {"a": 0.33, "b": 0.33, "c": 0.33, "d": -1}}
    study = prepare(logged + 10 + np.arange(6), contrasts={"thirds": thirds})
    assert study.summary["normalisation"] == "median"


@pytest.mark.parametrize(("level", "assay"), [(15, "protein_intensities"), (1, "expression")])
def test_zeros_among_log_intensities_are_missing(read, logged, level, assay):
    gaps = np.random.default_rng(4).random(logged.shape) < 0.2
    study = read(np.where(gaps, 0, logged + level))
    np.testing.assert_allclose(study.values, np.where(gaps, np.nan, logged + level))
    assert study.assay == assay


def test_zeros_among_logged_counts_are_measurements(read, reads):
    study = read(np.log2(reads + 1))
    assert (study.scale, study.assay) == ("log2", "expression")
    np.testing.assert_allclose(study.values, np.log2(reads + 1))


@pytest.mark.parametrize("n_genes", [30, 100, 2000])
@pytest.mark.parametrize(("low", "high"), [(0.5, 18), (5, 36)])
def test_a_linear_panel_under_50_must_be_declared(read, n_genes, low, high):
    rng = np.random.default_rng(5)
    values = rng.uniform(low, high, (n_genes, 1)) * rng.lognormal(0, 0.07, (n_genes, 6))
    with pytest.raises(InputError, match="Set scale: linear or scale: log2"):
        read(values)
    for scale in ("linear", "log2"):
        assert read(values, scale=scale).scale == scale


def test_logs_declared_linear_are_taken_so_with_a_warning(read, logged):
    study = read(logged + 1, scale="linear")
    assert study.scale == "linear"
    assert [entry.item for entry in study.qc.entries if entry.action == "warning"] == ["scale"]


def test_logs_with_a_median_of_one_are_not_logged_again(read, logged):
    values = np.log2(2 ** (logged - 8) + 1)
    with pytest.raises(InputError, match="could be linear values or logarithms"):
        read(values)


def test_whole_intensities_are_not_read_counts(read, logged):
    values = np.round(2 ** (logged + 14))
    with pytest.raises(InputError, match="lacks the small ones that read counts have"):
        read(values)
    gaps = logged < 6
    for mark, settings in ((0, {}), (np.nan, {}), (0, {"scale": "linear"})):
        study = read(np.where(gaps, mark, values), **settings)
        assert (study.scale, study.assay) == ("linear", "protein_intensities")
        np.testing.assert_array_equal(study.values, np.where(gaps, np.nan, values))


def test_small_whole_numbers_must_be_declared(read, reads):
    with pytest.raises(InputError, match="Set scale: counts or log2"):
        read(reads.clip(max=20))


@pytest.mark.parametrize(
    ("file", "change", "scale"),
    [
        ("maxquant_cd34/proteinGroups_example_feb19.txt.gz", np.copy, "linear"),
        ("diann_plaque/report.pg_matrix.tsv.gz", np.log2, "log2"),
    ],
)
def test_real_intensities_under_gene_symbols_with_zeros(read, data, file, change, scale):
    expected = change(read(data / "proteomics" / file).values.to_numpy())
    study = read(np.nan_to_num(expected))
    assert (study.scale, study.assay) == (scale, "protein_intensities")
    np.testing.assert_allclose(study.values, expected)


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (np.exp2, {"scale": "log2"}, "is declared log2, but its values range"),
        (lambda x: x - 8, {"scale": "linear"}, "is declared linear"),
        (lambda x: np.round(2**x - 100), {"scale": "counts"}, "is declared counts"),
        (lambda x: np.where(x == x.max(), 9999, x), {}, "otherwise looks like log2 values"),
        (lambda x: 2 ** (x - 8), {"contrasts": RATIOS}, "has no negative value"),
        (np.copy, {"normalize": "tmm"}, "needs counts"),
        (np.copy, {"normalize": "rma"}, "needs CEL files"),
        (lambda x: np.round(2**x) * [1, 0, 1, 1, 1, 1], {}, "has no signal in s1"),
        (lambda x: x * [1, np.nan, 1, 1, 1, 1], {"samples": "sample\ns0\ns1"}, "no values for s1"),
    ],
)
def test_contradictions_are_refused(prepare, logged, change, settings, message):
    with pytest.raises(InputError, match=message):
        prepare(change(logged), **settings)
