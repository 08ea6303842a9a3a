"""Doubtful samples are named, sound ones are not, and none is dropped."""

import numpy as np
import pandas as pd
import pytest
from studies import sheet


def warnings(analysis):
    assert len(analysis.comparison().design.samples) == len(
        analysis.sampled.study.samples.query("group != 'x'")
    )
    return [entry.detail for entry in analysis.comparison().qc.entries if entry.action == "warning"]


def treated(seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(8, 2, (1000, 1)) + random.normal(0, 0.3, (1000, 10))
    values[:150, :5] += random.normal(0, 1.5, (150, 1))
    return values, sheet(5, 5, block=list("abcde") * 2), random


@pytest.mark.parametrize("block", [None, "block"])
@pytest.mark.parametrize("seed", range(5))
def test_sound_samples_raise_nothing(analyse, seed, block):
    values, samples, _ = treated(seed)
    assert warnings(analyse(values, samples, "log2", block=block)) == []
    assert warnings(analyse(values[150:], samples, "log2", block=block)) == []


@pytest.mark.parametrize("block", [None, "block"])
def test_swapped_labels_are_named(analyse, block):
    values, samples, _ = treated()
    samples.loc[[1, 6], "group"] = ["control", "case"]
    [warning] = warnings(analyse(values, samples, "log2", block=block))
    assert warning.startswith("s001 (control), s006 (case) sit with the other group")


def test_an_outlier_is_named_without_its_partner(analyse):
    values, samples, random = treated()
    values[:, 2] += random.normal(0, 1, 1000)
    [warning] = warnings(analyse(values, samples, "log2", block="block"))
    assert warning.startswith("s002 is an outlier")


def test_a_split_group_is_named_unless_a_covariate_explains_it(analyse):
    values, samples, random = treated()
    values[:, 8:] += random.normal(0, 0.7, (1000, 1))
    [warning] = warnings(analyse(values, samples, "log2"))
    assert "control is split in two: s005, s006, s007 against s008, s009" in warning
    samples["batch"] = ["a"] * 8 + ["b"] * 2
    assert warnings(analyse(values, samples, "log2", covariates="batch")) == []


def test_confounded_depth_is_named_and_is_no_failure(analyse):
    values, samples, random = treated()
    reads = random.poisson(2**values * np.repeat([20, 1], 5))
    [warning] = warnings(analyse(reads, samples))
    assert warning.startswith("depth is confounded with the contrast")


def test_a_swapped_pair_of_a_real_study(analyse, perturbation):
    values, samples = perturbation("dex_airway")
    assert warnings(analyse(values, samples, block="block")) == []
    pair = samples.index[samples["block"] == samples["block"][0]]
    samples.loc[pair, "group"] = samples["group"][pair[::-1]].to_numpy()
    [warning] = warnings(analyse(values, samples, block="block"))
    assert [name for name in samples["sample"] if name in warning] == list(samples["sample"][pair])


def test_the_interferon_studys_controls_are_split(analyse, data):
    folder = data / "expression/interferon_GSE161664"
    samples = pd.read_table(folder / "samples.tsv")
    samples["group"] = samples["group"].map({"IFNg": "case", "Control": "control"}).fillna("x")
    [warning] = warnings(analyse(pd.read_table(folder / "counts.tsv.gz", index_col=0), samples))
    assert "GSM4912446, GSM4912447 against GSM4912448, GSM4912449" in warning


def test_the_reading_and_the_warnings_end_the_terminals_output(run_workflow, tmp_path):
    values, samples, _ = treated()
    samples.loc[[1, 6], "group"] = ["control", "case"]
    pd.DataFrame(values, columns=samples["sample"]).rename("g{}".format).to_csv(tmp_path / "x.csv")
    samples.to_csv(tmp_path / "s.csv", index=False)
    contrast = {"column": "group", "case": "case", "control": "control"}
    study = {"expression": "x.csv", "samples": "s.csv", "contrasts": {"c": contrast}}
    done = run_workflow({"studies": {"s": study}}, "all", cores=2)
    for text in done.stderr[-700:], (tmp_path / "results/report.html").read_text():
        assert "1,000 genes kept; 10 samples; scale log2" in text
        assert "s001 (control), s006 (case) sit with the other group" in text
