"""The plain words on the first screen."""

import pandas as pd
import pytest

from pathshift.config import Contrast
from pathshift.report import findings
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


def answer(q_values, standing_out, names):
    table = pd.DataFrame({"q_value": q_values, "q_stands_out": standing_out, "finding_name": names})
    return findings.standing_out(table.assign(name=[*"abc"], pathway="", finding=1), "pathway")


def test_findings_lead_by_the_member_that_names_them():
    found = answer([0.01, 0.01, 0.01], [0.01, 0.05, 0.2], ["b", "b", ""])
    assert found.headline == "1 finding: 2 of 3 pathways stood out"
    assert [row.name for row in found.highlights] == ["b"]


@pytest.mark.parametrize(("q", "headline"), [(0.01, "stands out"), (0.2, "changed significantly")])
def test_a_first_rank_is_no_finding(q, headline):
    found = answer([q] * 3, [0.2] * 3, [""] * 3)
    assert (found.headline, found.highlights) == (f"No pathway {headline}", ())


def test_a_long_path_is_cut_short():
    assert DeapSection.short_path("A;B -| C", {"B": -2, "A": 1}) == "B/A ⊣ C"
    assert DeapSection.short_path(" -> ".join("ABCDEFGHIJKLMNOP"), {}).endswith(
        "K → L … (16 nodes)"
    )
