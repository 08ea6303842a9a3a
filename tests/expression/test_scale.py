import numpy as np
import pytest

from pathshift.base.errors import InputError

RATIOS = {"mean": {"ratios": True}}


def test_auto_recognises_each_kind_of_values(prepare, logged, reads):
    estimated = reads + (np.arange(2000) % 2)[:, None] * 0.37
    kinds = [
        (logged, "log2", "none"),
        (logged + np.arange(6), "log2", "median"),
        (logged - 8, "log2", "none"),
        (logged + 20, "log2", "none"),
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


def test_zeros_among_log_intensities_are_missing(prepare, logged):
    gaps = np.random.default_rng(4).random(logged.shape) < 0.2
    zeros, blanks = (prepare(np.where(gaps, mark, logged + 15)) for mark in (0, np.nan))
    assert zeros.expression.equals(blanks.expression)
    assert prepare(np.where(gaps, 0, logged), normalize="none").expression.eq(0).any(axis=None)


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (np.exp2, {"scale": "log2"}, "is declared log2, but its values range"),
        (np.copy, {"scale": "linear"}, "as logarithms do"),
        (np.copy, {"scale": "counts"}, "as logarithms do"),
        (lambda x: np.round(2**x - 100), {"scale": "counts"}, "is declared counts"),
        (lambda x: np.where(x == x.max(), 9999, x), {}, "looks like log2 values, but"),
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
