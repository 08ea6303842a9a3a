"""GPC in plain words, and its figures."""

import numpy as np
import pytest

from pathshift import run_gpc
from pathshift.config import FigureSettings
from pathshift.evaluation.simulation.example import simulate_example
from pathshift.report.gpc.section import GpcSection
from pathshift.report.section import Backdrop

CONTRAST = {"column": "group", "case": "treated", "control": "control", "covariates": ["batch"]}
TREATED = np.arange(40) >= 20


@pytest.fixture
def section(tmp_path):
    def run(edit=lambda values: None, **settings):
        example = simulate_example()
        values = example.expression.set_index("gene")
        edit(values)
        result = run_gpc(values, *example[1:], CONTRAST, **{"permutations": 199} | settings)
        result.write(tmp_path)
        return GpcSection(tmp_path), result

    return run


def test_the_example_leads_with_its_planted_pair(section):
    answer = section()[0].answer
    assert answer.headline == "1 gene changes its tie to a particular pathway"
    assert [(row.label, row.pathway) for row in answer.leads] == [("PARTNER", "planted_module")]


def floored(values):
    values.loc["PARTNER"] = values.loc["PARTNER"].clip(values.loc["PARTNER"].quantile(0.3))


def missing(values):
    values.loc["PARTNER", values.columns[::6]] = np.nan


def unplanted(values):
    values.loc["PARTNER"] = np.random.default_rng(1).normal(size=40)


def shifted(values):
    values.loc["PARTNER"] += 9 * TREATED


def array_wide(values):
    factor = np.random.default_rng(1).normal(size=40)
    values.loc["PARTNER"] = values.loc["G001"] - 1 + 2 * factor * np.where(TREATED, -1, 1)
    values.loc[values.index != "PARTNER"] += factor


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (floored, "1 resting on values at the floor"),
        (missing, "1 resting on values at the floor"),
        (shifted, "1 specific, but differentially expressed"),
        (array_wide, "1 changing with the whole array (PARTNER)"),
    ],
)
def test_other_significant_genes_are_named_once_and_do_not_lead(section, edit, words):
    results, _ = section(edit)
    assert results.answer.headline == "No candidate gene changes its tie to a particular pathway"
    assert not results.answer.leads
    assert words in results.answer.detail
    assert results.rows["label"][:100].tolist().count("PARTNER") == 1


def test_no_finding_comes_with_the_change_that_could_have_been_seen(section):
    results, result = section(unplanted)
    assert results.answer.headline == "No gene-pathway pair differs significantly"
    assert f"change in correlation of {result.detectable:.2f} or more" in results.answer.detail
    assert result.top["score"].max() < result.detectable < 1.5


def test_both_extensions_are_drawn(section, tmp_path):
    results, _ = section(min_variance=0)
    (tmp_path / "figures").mkdir()
    results.draw(Backdrop("", None, None, None, FigureSettings(pairs=1)))
    disruption = results.figure("gpc_disruption").read_text()
    assert ">PARTNER, Planted module<" in disruption
    assert ">s40<" in disruption
    assert f">{results.coordination['name'][0]}<" in results.figure("gpc_coordination").read_text()
