"""The plain words on the first screen."""

from types import SimpleNamespace

import pandas as pd
import pytest

from pathshift.config import Contrast
from pathshift.report import findings
from pathshift.report.deap.section import path_notes, short_path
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


def answer(q_values, finding, names):
    table = pd.DataFrame({"q_value": q_values, "finding": finding, "finding_name": names})
    table["p_value"] = table["q_value"] / [5, 2, 1]
    return findings.standing_out(table.assign(name=[*"abc"], pathway=""), "pathway")


def test_findings_lead_by_the_member_that_names_them():
    found = answer([0.01] * 3, [1, 1, None], ["b", "b", ""])
    assert (found.headline, found.detail) == ("1 finding", "2 of 3 pathways stand out.")
    assert [(row.name, row.related) for row in found.leads] == [("b", 1)]


@pytest.mark.parametrize(
    ("q", "ending"),
    [
        (0.01, "3 have p ≤ 0.05, where chance gives 0.15, and 3 changed at q\xa0≤\xa00.05."),
        (0.2, "1 has p ≤ 0.05, where chance gives 0.15, and none changed at q\xa0≤\xa00.05."),
        (float("nan"), "more than other genes did."),
    ],
)
def test_a_first_rank_is_no_finding(q, ending):
    found = answer([q] * 3, [None] * 3, [""] * 3)
    assert (found.headline, found.leads) == ("No pathway stands out", ())
    assert found.detail.endswith(ending)


def test_a_long_path_is_cut_short():
    assert short_path(["B +1", "C"], "A;B -| C") == "B +1 ⊣ C"
    letters = [*"ABCDEFGHIJKLMNOP"]
    assert short_path(letters, " -> ".join(letters)).endswith("K → L … (16 nodes)")


def test_a_path_says_what_it_rests_on_and_what_its_factors_targets_did():
    table = pd.DataFrame(
        [(1, "OFF", 9, "up", True), (2, "C", 12, "down", True), (3, "A", 5, "up", False)],
        columns=["rank", "regulator", "n_targets", "activity", "stands_out"],
    )
    factors = {row.regulator: row for row in table.itertuples()}
    assert path_notes(SimpleNamespace(path="A -> B;C", rests_on="B"), factors) == [
        "It rests on one gene: B makes over half of its score.",
        "It reaches C: its 12 targets show it less active.",
        "It reaches A: its 5 targets lean towards more active, but do not stand out.",
    ]
    assert path_notes(SimpleNamespace(path="B -| D", rests_on=""), factors) == []
