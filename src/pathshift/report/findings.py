"""What stands out, in words."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from pathshift.base.significance import FDR, TYPICAL_GENES
from pathshift.report.section import BAR, Answer
from pathshift.report.text import counted

_ACTIVE = {"up": "more active", "down": "less active"}
_BEYOND_REACH = 6


def standing_out(table: pd.DataFrame, noun: str) -> Answer:
    """Say how many rows stand out, and lead with those that name the findings."""
    found, tested = table[table["finding"].notna()], counted(len(table), noun)
    if len(found):
        leads = found[found["name"] == found["finding_name"]].drop_duplicates("finding")
        related = leads["finding"].map(found["finding"].value_counts()) - 1
        detail = f"{len(found):,} of {tested} {'stands' if len(found) == 1 else 'stand'} out."
        leads = leads.assign(related=related).sort_values("finding")
        return Answer.found(counted(len(leads), "finding"), detail, leads)
    detail = f"Of {tested}, none changed clearly more than other genes did."
    if tests := table["p_value"].count():
        small, changed = (table["p_value"] <= FDR).sum(), (table["q_value"] <= FDR).sum()
        detail += (
            f" By rotation, {small:,} {'has' if small == 1 else 'have'} p ≤ {FDR}, where chance"
            f" gives {FDR * tests:.2g}, and {changed or 'none'} changed at {BAR}."
        )
    return Answer(f"No {noun} stands out", detail)


def could_have_shown(design: Mapping[str, Any]) -> str:
    """Say what a contrast needs for a finding, from its `design.json`."""
    if (shift := design["least_shift"]) is None or shift > _BEYOND_REACH:
        return "These data can rank pathways, but hardly any change would stand out in them."
    return (
        f"In a study of this size and noise, a typical set of {TYPICAL_GENES} genes stands out once"
        f" they move together by about {2**shift:.{3 if shift < 0.3 else 2}g}-fold. A smaller"
        " change is not ruled out."
    )


def regulator_verdict(row: Any) -> str:
    """Say what a regulator's targets did, from its row of `regulators.tsv`."""
    targets = f"its {counted(row.n_targets, 'target')}"
    if row.stands_out and row.activity:
        return f"{targets} show it {_ACTIVE[row.activity]}"
    if row.activity:
        return f"{targets} lean towards {_ACTIVE[row.activity]}, but do not stand out"
    return f"{targets} show no clear change"
