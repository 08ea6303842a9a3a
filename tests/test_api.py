import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, cycles, noise, sheet

from pathshift import InputError, read_pathways, run_deap, run_gpc

SAMPLES = sheet(3, 3)
VALUES = noise(10, SAMPLES)


def test_ids_may_be_columns_or_the_index_and_pathways_a_table_or_a_file(tmp_path):
    cycles(2).to_csv(tmp_path / "edges.csv", index=False)
    first = run_deap(VALUES, SAMPLES, cycles(2), TWO_GROUPS, rotations=99)
    second = run_deap(
        VALUES.iloc[::-1, ::-1].reset_index(names="gene"),
        SAMPLES.set_index("sample"),
        read_pathways(tmp_path / "edges.csv"),
        TWO_GROUPS,
        rotations=99,
    )
    pd.testing.assert_frame_equal(first.pathways, second.pathways)


def test_id_columns_may_be_capitalised_and_pathways_a_path(tmp_path):
    cycles(2).to_csv(tmp_path / "edges.csv", index=False)
    values, samples = VALUES.reset_index(names="Gene"), SAMPLES.rename(columns=str.title)
    found = run_deap(values, samples, str(tmp_path / "edges.csv"), TWO_GROUPS, rotations=9)
    expected = run_deap(VALUES, SAMPLES, cycles(2), TWO_GROUPS, rotations=9)
    pd.testing.assert_frame_equal(found.pathways, expected.pathways)


@pytest.mark.parametrize(
    "adjustment", [{"covariates": "patient"}, {"block": "patient", "covariates": "age"}]
)
def test_gpc_never_subtracts_the_pairs(adjustment):
    samples = sheet(6, 6, patient=list("abcdef") * 2, age=[30, 41, 52, 63, 35, 47] * 2)
    inputs = noise(20, samples), samples, cycles(2)
    settings = {"permutations": 19, "min_variance": 0, "min_alignment": 0}
    found = run_gpc(*inputs, TWO_GROUPS | adjustment, **settings).top
    paired = run_gpc(*inputs, TWO_GROUPS | {"block": "patient"}, **settings).top
    assert found["score"].max() > 0.5
    pd.testing.assert_frame_equal(found, paired)


def test_an_edited_edge_table_is_read_again():
    edges = cycles(1)
    before = run_deap(VALUES, SAMPLES, edges, TWO_GROUPS, rotations=9).pathways
    edges["sign"] *= -1
    after = run_deap(VALUES, SAMPLES, edges, TWO_GROUPS, rotations=9).pathways
    assert before["score"][0] != after["score"][0]


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        (VALUES.T, {}, "no column for s000"),
        (VALUES.mask(VALUES.iloc[3, 2] == VALUES, np.inf), {}, "text or infinite values for g3"),
        (VALUES.rename({"g1": "g0"}), {}, "g0 twice"),
        (VALUES * 1000, {}, "not on a log2 scale"),
        (VALUES.rename(str.upper), {}, r"\(G1, .*do not overlap.*\(g1, "),
        (VALUES, {"rotation": 9}, "Write 'rotations'"),
    ],
)
def test_bad_arguments_are_refused(values, settings, message):
    with pytest.raises(InputError, match=message):
        run_deap(values, SAMPLES, cycles(2), TWO_GROUPS, **settings)
