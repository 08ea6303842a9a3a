"""What was compared and what went wrong, in plain words."""

from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import pandas as pd

from pathshift.base.qc import warning_text
from pathshift.report.text import counted, listed
from pathshift.stats.design.labels import fold


def comparison(contrast: Mapping[str, Any], design: Mapping[str, Any]) -> tuple[str, str]:
    """Describe a contrast's settings and its `design.json`: as a title, and its samples."""
    sizes = Counter(design["groups"].values())
    samples = listed([f"{group} (n = {size})" for group, size in sizes.items()])
    weights = ", ".join(f"{name} {weight:+g}" for name, weight in contrast["weights"].items())
    subset = [f"{column} is {' or '.join(values)}" for column, values in contrast["where"].items()]
    if contrast["table"]:
        parts = [PurePath(contrast["table"]).name, *filter(None, [contrast["sheet"]]), *subset]
        return f"the table {', '.join(parts)}", ""
    if contrast["case"]:
        title = f"{contrast['case']} against {contrast['control']}"
        case_first = sorted(sizes, key=lambda group: fold(group) != fold(contrast["case"]))
        samples = listed([f"{group} (n = {sizes[group]})" for group in case_first])
    elif contrast["ratios"]:
        title, samples = "log ratios against zero", counted(sizes.total(), "log ratio")
    elif contrast["trend"]:
        title = f"the slope per unit of {contrast['trend']}"
        samples = counted(sizes.total(), "sample")
    elif contrast["design"]:
        title, samples = f"a custom design ({weights})", counted(sizes.total(), "sample")
    else:
        title = f"weighted groups ({weights})"
    if subset:
        samples += f", where {listed(subset)}"
    if design["adjusted_for"]:
        samples += f", allowing for {listed(design['adjusted_for'])}"
    return title, samples


def warnings(qc: pd.DataFrame) -> list[str]:
    """Return the warnings in a QC table."""
    rows = qc.to_numpy().tolist()
    return [f"{warning_text(item, *rest)}." for item, action, *rest in rows if action == "warning"]


def control_first(groups: Mapping[str, str], control: str | None) -> list[tuple[str, str]]:
    """List the samples with their groups, beginning with the controls."""
    return sorted(groups.items(), key=lambda pair: fold(pair[1]) != fold(control or ""))
