"""The answer of a method whose table has findings."""

import pandas as pd

from pathshift.report import FDR
from pathshift.report.section import BAR, Answer
from pathshift.report.text import counted, probability


def standing_out(table: pd.DataFrame, noun: str) -> Answer:
    """Say how many rows stand out, and lead with those that name the findings."""
    found, tested = table[table["q_stands_out"] <= FDR], counted(len(table), noun)
    changed = (table["q_value"] <= FDR).sum()
    if len(found):
        names = found["name"].where(found["name"] != "", found["pathway"])
        leads = found[names == found["finding_name"]].drop_duplicates("finding")
        headline = f"{counted(len(leads), 'finding')}: {len(found):,} of {tested} stood out"
        detail = f"They changed beyond chance, and more than other genes did ({BAR})."
        return Answer.found(headline, detail, leads.sort_values("finding"))
    if changed:
        detail = f"{changed:,} of {tested} changed ({BAR}), but none more than other genes did."
        return Answer(f"No {noun} stands out", detail)
    smallest = probability(table["q_value"].min())
    detail = f"Of {tested} tested, the smallest q-value is {smallest}."
    return Answer(f"No {noun} changed significantly", detail)
