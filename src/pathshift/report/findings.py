"""What stands out, in words."""

from typing import Any

import pandas as pd

from pathshift.report import FDR
from pathshift.report.section import BAR, Answer
from pathshift.report.text import counted, probability

_ACTIVE = {"up": "more active", "down": "less active"}


def standing_out(table: pd.DataFrame, noun: str) -> Answer:
    """Say how many rows stand out, and lead with those that name the findings."""
    found, tested = table[table["finding"].notna()], counted(len(table), noun)
    changed = (table["q_value"] <= FDR).sum()
    if len(found):
        leads = found[found["name"] == found["finding_name"]].drop_duplicates("finding")
        related = leads["finding"].map(found["finding"].value_counts()) - 1
        detail = f"{len(found):,} of {tested} {'stands' if len(found) == 1 else 'stand'} out."
        leads = leads.assign(related=related).sort_values("finding")
        return Answer.found(counted(len(leads), "finding"), detail, leads)
    if table["q_value"].isna().all():
        return Answer(f"No {noun} stands out", f"None of {tested} changed more than other genes.")
    if changed:
        detail = f"{changed:,} of {tested} changed ({BAR}), but none more than other genes did."
        return Answer(f"No {noun} stands out", detail)
    smallest = probability(table["q_value"].min())
    detail = f"Of {tested} tested, the smallest q-value is {smallest}."
    return Answer(f"No {noun} changed significantly", detail)


def regulator_verdict(row: Any) -> str:
    """Say what a regulator's targets did, from its row of `regulators.tsv`."""
    targets = f"its {counted(row.n_targets, 'target')}"
    if row.stands_out and row.activity:
        return f"{targets} show it {_ACTIVE[row.activity]}"
    if row.activity:
        return f"{targets} lean towards {_ACTIVE[row.activity]}, but do not stand out"
    return f"{targets} show no clear change"
