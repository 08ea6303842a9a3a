"""Sample sheets as people type them, and designs that cannot be tested."""

from contextlib import suppress

import numpy as np
import pytest
from studies import TWO_GROUPS, sheet

from pathshift import InputError
from pathshift.config import Contrast
from pathshift.stats.design.build import build_design


def design(samples, **keys):
    return build_design(samples.astype(str), Contrast(**{**TWO_GROUPS, **keys}), "sheet.tsv")


@pytest.mark.parametrize(
    ("labels", "case", "control"),
    [
        (["Tumour", "NORMAL"], "tumour", "normal"),
        (["yes", "no"], True, False),
        (["1.0", "0.0"], 1, 0),
        (["AA", "aa"], "AA", "aa"),
    ],
)
def test_groups_are_found_as_yaml_and_spreadsheets_leave_them(labels, case, control):
    samples = sheet(2, 3).assign(group=[labels[0]] * 2 + [labels[1]] * 3)
    assert design(samples, case=case, control=control).is_case.tolist() == [1, 1, 0, 0, 0]


def test_the_order_of_the_sheet_does_not_matter():
    samples = sheet(3, 3, batch=list("abbaab"))
    forwards, backwards = (design(rows, covariates="batch") for rows in (samples, samples[::-1]))
    assert forwards.samples == backwards.samples
    assert (forwards.matrix == backwards.matrix).all()


@pytest.mark.parametrize(
    ("values", "understood"),
    [
        ([1, 1, 2, 2, 2, 1, 3, 2], "x (3 levels)"),
        ([20240101, 20240301] * 4, "x (2 levels)"),
        ([31, 45, 52, 60, 38, 71, 45, 66], "x (continuous)"),
        (["7,5", "8,1", "6,9", "9,2", "7,7", "8,8", "6,1", "9,9"], "x (continuous)"),
    ],
)
def test_numbers_are_categories_only_if_they_look_like_codes(values, understood):
    assert design(sheet(4, 4, x=values), covariates="x").adjustments == (understood,)


def test_a_covariate_that_the_blocks_already_hold_is_harmless():
    samples = sheet(3, 3, patient=list("abcabc"), sex=list("ffmffm"))
    assert design(samples, block="patient", covariates="sex").matrix.shape == (6, 4)


@pytest.mark.parametrize(
    ("samples", "keys", "message"),
    [
        (sheet(3, 3), {"case": "tumor"}, "no sample has 'tumor'.*case, control"),
        (sheet(3, 3), {"column": "grp"}, "grp"),
        (sheet(1, 5), {}, "too few samples"),
        (sheet(3, 3, batch=list("aaabbb")), {"covariates": "batch"}, "confounded with batch"),
        (sheet(3, 3, patient=list("abcdef")), {"block": "patient"}, "confounded with patient"),
        (sheet(2, 2, a=list("xyxy"), b=list("xyyx")), {"covariates": ["a", "b"]}, "too few"),
        (sheet(3, 3, batch=["a", "b", "", "a", "b", "a"]), {"covariates": "batch"}, "s002"),
        (sheet(3, 3, age=[31, 45, "old", 60, 38, 71]), {"covariates": "age"}, "'old'"),
        (sheet(3, 3).replace({"group": {"case": "Case"}}).assign(x=1), {"where": {"x": 2}}, "'2'"),
        (sheet(2, 3).assign(group=["case", "Case"] + ["control"] * 3), {}, "Case, case"),
        (sheet(3, 3), {"case": None, "control": None, "weights": {"case": 1}}, "add up to 1"),
    ],
)
def test_a_design_that_cannot_be_tested_is_refused_with_its_cause(samples, keys, message):
    with pytest.raises(InputError, match=message):
        design(samples, **keys)


def test_underscores_keep_names_apart():
    samples = sheet(2, 2, donor=["1_11", "11_1"] * 2)
    assert design(samples, block="donor").blocks.tolist() == [0, 1, 0, 1]


def test_a_group_that_where_removed_is_blamed_on_it():
    with pytest.raises(InputError, match="where line is x: no sample has 'control'"):
        design(sheet(2, 2, line=list("xxyy")), where={"line": "x"})


@pytest.mark.parametrize("first", [1, 101])
@pytest.mark.parametrize("lost", [[0], [3, 7], [2, 8, 11]])
def test_numbered_patients_stay_pairs_when_samples_are_lost(first, lost):
    samples = sheet(6, 6, patient=[*range(first, first + 6)] * 2).drop(lost)
    found, blocked = design(samples, covariates="patient"), design(samples, block="patient")
    assert found.matrix.tolist() == blocked.matrix.tolist()
    assert found.blocks.tolist() == blocked.blocks.tolist()


def test_a_column_named_for_patients_is_no_slope_however_few_pairs_are_left():
    samples = sheet(3, 3, Patient_ID=[101, 102, 103, 101, 104, 105], age=[41, 52, 63, 41, 70, 35])
    assert design(samples, covariates="age").adjustments == ("age (continuous)",)
    with pytest.raises(InputError, match="a model of 6 terms"):
        design(samples, covariates="Patient_ID")


@pytest.mark.parametrize(
    "batches",
    [
        ["03.01.2020", "17.02.2020", "11.11.2021"],
        ["3.1.20", "17.2.20", "11.11.21"],
        ["2020.01.03", "2020.02.17", "2021.11.11"],
        ["2020-01-03", "2020-02-17", "2021-11-11"],
        ["01.2020", "10.2020", "11.2021"],
        ["004", "017", "120"],
    ],
)
def test_dates_and_padded_numbers_are_categories(batches):
    samples = sheet(4, 4, x=[batches[i] for i in (0, 0, 1, 2, 0, 0, 1, 1)])
    assert design(samples, covariates="x").adjustments == ("x (3 levels)",)


@pytest.mark.parametrize(
    ("samples", "levels"),
    [
        (sheet(4, 4, x=[11, 11, 12, 15, 11, 11, 12, 12]), 3),
        (sheet(20, 6, x=[*range(101, 121), *range(101, 107)]), 20),
    ],
)
def test_numbers_that_could_be_either_are_settled_by_the_user(samples, levels):
    with pytest.raises(InputError, match=r"Write factor\(x\) or numeric\(x\)"):
        design(samples, covariates="x")
    assert design(samples, covariates="factor(x)").adjustments == (f"x ({levels} levels)",)
    assert design(samples, covariates="numeric(x)").adjustments == ("x (continuous)",)


@pytest.mark.parametrize("size", [10, 30, 100])
def test_a_cohorts_ages_are_a_slope(size):
    read = []
    for ages in np.random.default_rng(1).normal(60, 12, (50, 2 * size)).round():
        with suppress(InputError):  # By chance, a few cohorts look partly paired.
            read += design(sheet(size, size, x=ages), covariates="x").adjustments
    assert set(read) == {"x (continuous)"}
    assert len(read) >= 47
