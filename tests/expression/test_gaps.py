"""A gap must not make an effect, whatever else the study holds."""

import numpy as np
import pytest

from pathshift.analysis import Analysis
from pathshift.config import Contrast

SHEET = "sample,line,agent,pair\n" + "".join(
    f"s{n},{'xy'[n // 6]},{'ab'[n // 3 % 2]},{n // 6}_{n % 3}\n" for n in range(12)
)
AGENT = {"column": "agent", "case": "a", "control": "b"}
INTERACTION = {"column": ["line", "agent"], "weights": {"x.a": 1, "x.b": -1, "y.a": -1, "y.b": 1}}


@pytest.fixture
def effects(prepare, tmp_path):
    def run(values, contrast):
        genes = Analysis.of(prepare(values, samples=SHEET), Contrast(**contrast)).genes()
        return genes.sort_values("gene")["effect"].tolist()

    return run


@pytest.mark.parametrize(
    "contrast",
    [
        AGENT | {"where": {"line": "x"}},
        AGENT | {"covariates": "line"},
        AGENT | {"block": "pair"},
        INTERACTION,
    ],
)
def test_another_line_does_not_leak_through_gaps(effects, contrast):
    values = np.tile(np.repeat([5.5, 12.5], 6), (2, 1))
    values[0, :3] = values[1, 4] = np.nan
    assert effects(values, contrast) == pytest.approx([0, 0], abs=1e-6)


def test_a_gap_among_log_ratios_is_left_out(effects, tmp_path):
    (tmp_path / "design").write_text("sample,mean\n" + "".join(f"s{n},1\n" for n in range(12)))
    values = np.array([[1.5] * 6 + [np.nan] * 6, [-0.5] * 12])
    contrast = {"design": tmp_path / "design", "weights": {"mean": 1}}
    assert effects(values, contrast) == pytest.approx([1.5, -0.5])


@pytest.mark.parametrize("level", ["gene", "feature"])
def test_a_probe_that_is_missing_beside_another_makes_no_effect(prepare, tmp_path, level):
    values = np.tile(np.repeat([5.5, 12.5], 6), (2, 1)) + np.array([[0], [2]])
    values[0, [0, 1, 6, 7]] = np.nan
    rows = "".join(f"p{n}_at," + ",".join(map(str, row)) + "\n" for n, row in enumerate(values))
    table = "probe," + ",".join(f"s{n}" for n in range(12)) + "\n" + rows
    annotation = "probe,symbol\np0_at,A\np1_at,A\n"
    study = prepare(table, samples=SHEET, annotation=annotation)
    found = Analysis.of(study, Contrast(**AGENT, where={"line": "x"})).comparison(
        level == "feature"
    )
    assert np.ptp(found.values, axis=1).tolist() == pytest.approx([0] * len(found.values), abs=1e-6)
