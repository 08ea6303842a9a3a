"""The plain words on the first screen."""

import pandas as pd
import pytest

from pathshift.config import Contrast
from pathshift.io.tables import write_table
from pathshift.report.deap.section import DeapSection
from pathshift.report.wording import comparison


@pytest.mark.parametrize(
    ("contrast", "groups", "title", "samples"),
    [
        (
            {"column": "agent", "case": "IFN", "control": "none", "where": {"line": ["x", "y"]}},
            ["none", "ifn", "none"],
            "IFN against none",
            "ifn (n = 1) and none (n = 2), where line is x or y",
        ),
        ({"ratios": True}, ["ratio"] * 3, "log ratios against zero", "3 log ratios"),
        (
            {"column": "dose", "weights": {"a": 1, "b": -2, "c": 1}},
            [*"abc"],
            "weighted groups (a +1, b -2, c +1)",
            "a (n = 1), b (n = 1) and c (n = 1)",
        ),
        ({"design": "d.tsv", "weights": {"a": 1}}, [""] * 4, "a custom design (a +1)", "4 samples"),
    ],
)
def test_each_kind_of_contrast_in_words(contrast, groups, title, samples):
    design = {"groups": dict(enumerate(groups)), "adjusted_for": []}
    assert comparison(Contrast(**contrast).model_dump(mode="json"), design) == (title, samples)


def deap_results(folder, p_values, q_values, rotations):
    table = pd.DataFrame({"p_value": p_values, "q_value": q_values, "name": ""})
    write_table(table.assign(rank=table.index + 1, pathway=table.index + 10), folder / "deap.tsv")
    (folder / "deap.json").write_text(f'{{"rotations": {rotations}}}')
    return DeapSection(folder).answer


def test_findings_are_counted_by_q_value_and_listed_by_rank(tmp_path):
    finding = deap_results(tmp_path, [0.04, 0.01, 0.001], [0.06, 0.05, 0.003], 999)
    assert finding.headline == "2 of 3 pathways changed"
    assert [row.name for row in finding.highlights] == ["11", "12"]


@pytest.mark.parametrize(("rotations", "is_blamed"), [(19, True), (999, False)])
def test_too_few_rotations_are_named_as_the_reason(tmp_path, rotations, is_blamed):
    finding = deap_results(tmp_path, [0.05, 0.9], [0.1, 0.9], rotations)
    assert ("raise deap.rotations" in finding.detail) == is_blamed


def test_a_long_path_is_cut_short():
    assert DeapSection.short_path("A;B -| C", {"B": -2, "A": 1}) == "B/A ⊣ C"
    assert DeapSection.short_path(" -> ".join("ABCDEFGHIJKLMNOP"), {}).endswith(
        "K → L … (16 nodes)"
    )
