"""Halving a cohort, and counting what comes again."""

import numpy as np
import pandas as pd
import pytest

from pathshift.analysis import Analysis
from pathshift.base.errors import InputError
from pathshift.config import Contrast, GpcSettings
from pathshift.evaluation.replication import halves, replicate, summarise
from pathshift.model.collection import Collection
from pathshift.model.study import Study


def analysis(study, block=None):
    names = [f"s{sample:03}" for sample in range(len(study.is_case))]
    patients = np.where(study.is_case, study.is_case.cumsum(), (~study.is_case).cumsum())
    sheet = pd.DataFrame({"sample": names, "group": study.is_case, "patient": patients})
    contrast = Contrast(column=["group"], case="True", control="False", block=block)
    values = pd.DataFrame(study.values, study.genes, names)
    return Analysis.of(Study("cohort", values, sheet.astype(str)), contrast)


@pytest.mark.parametrize(("controls", "block"), [(30, None), (20, "patient")])
def test_halves_keep_groups_even_and_patients_whole(simulate, controls, block):
    whole = analysis(simulate(1, 20, controls), block)
    one, other = (half.sampled.study.samples for half in halves(whole, 1).values())
    assert (
        sorted([*one["sample"], *other["sample"]]) == whole.sampled.study.samples["sample"].tolist()
    )
    assert one.group.value_counts().to_dict() == {"True": 10, "False": controls // 2}
    assert set(one.patient).isdisjoint(other.patient) == bool(block)
    assert not one.equals(halves(whole, 2)["one half"].sampled.study.samples)


def test_a_small_study_is_not_halved(simulate):
    with pytest.raises(InputError, match="cannot be halved"):
        halves(analysis(simulate(1, 8, 8)), 1)


@pytest.mark.parametrize(("sign", "expected"), [(1, 1), (-1, 0), (0, 0.5)])
def test_signs_come_again_only_where_the_change_does(simulate, sign, expected):
    cohorts = {}
    for seed, own in enumerate((1, sign)):
        study = simulate(seed, 40, 40, genes=2000, sizes=(10, 10))
        change = own * np.where(study.is_case, -1, 1) * (study.values[:10].mean(axis=0) - 8)
        study.values[100:300] += 1.5 * change
        cohorts[f"c{seed}"] = analysis(study)
    counts = replicate("both", cohorts, Collection(study.pathways), GpcSettings(permutations=19))
    first = counts.iloc[0]
    assert (first.found_in, first.top, first.both_tested) == ("c0", 200, 2)
    assert first.top_same_sign / 200 == pytest.approx(expected, abs=0.15)
    assert (first.findings_specific_again > 0.8 * first.findings) == (sign == 1)
    [shares] = summarise(counts).itertuples()
    assert shares.top_same_sign == counts.top_same_sign.sum() / 400
