"""What was compared and what was found, in plain words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from pathshift.report import FDR
from pathshift.report.results import Results
from pathshift.report.text import by_effect, counted, listed, node_label, probability, split_path
from pathshift.stats.design.labels import fold

_HIGHLIGHTS, _PATH_NODES = 3, 12
_BAR = f"q\N{NO-BREAK SPACE}≤\N{NO-BREAK SPACE}{FDR}"


class Finding(NamedTuple):
    """One method's answer for one family.

    Attributes:
        headline: The answer.
        detail: What stands behind it, or why there is none.
        highlights: The first few significant rows of the method's table.
        is_tested: Whether any pathway was tested.
    """

    headline: str
    detail: str
    highlights: tuple[Any, ...] = ()
    is_tested: bool = True


def comparison(contrast: Mapping[str, Any], design: Mapping[str, Any]) -> tuple[str, str]:
    """Describe a contrast's settings and its `design.json`: as a title, and its samples."""
    sizes = Counter(design["groups"].values())
    samples = listed([f"{group} (n = {size})" for group, size in sizes.items()])
    weights = ", ".join(f"{name} {weight:+g}" for name, weight in contrast["weights"].items())
    if contrast["case"]:
        title = f"{contrast['case']} against {contrast['control']}"
        case_first = sorted(sizes, key=lambda group: fold(group) != fold(contrast["case"]))
        samples = listed([f"{group} (n = {sizes[group]})" for group in case_first])
    elif contrast["ratios"]:
        title, samples = "log ratios against zero", counted(sizes.total(), "log ratio")
    elif contrast["design"]:
        title, samples = f"a custom design ({weights})", counted(sizes.total(), "sample")
    else:
        title = f"weighted groups ({weights})"
    subset = [f"{column} is {' or '.join(values)}" for column, values in contrast["where"].items()]
    if subset:
        samples += f", where {listed(subset)}"
    if design["adjusted_for"]:
        samples += f", allowing for {listed(design['adjusted_for'])}"
    return title, samples


def deap_finding(results: Results) -> Finding:
    """Say which pathways changed, or why none is said to have."""
    table = results.deap
    if table.empty:
        why = results.deap_method["skipped"] or "no pathway has a measured gene on an edge"
        return _untested(why)
    found, tested = table[table["q_value"] <= FDR], counted(len(table), "pathway")
    if len(found):
        headline = f"{len(found):,} of {tested} changed"
        detail = f"A path of genes through the pathway shifts more than chance explains ({_BAR})."
        if len(found) > max(len(table) / 4, 10):
            detail += " With so many, go by the rank, which says which stand out from the rest."
        return Finding(headline, detail, _first(found))
    nominal, rotations = (table["p_value"] <= FDR).sum(), results.deap_method["rotations"]
    detail = (
        f"Of {tested} tested, {nominal} reached p ≤ {FDR}, where chance alone gives about"
        f" {round(FDR * len(table), 2):,g}."
        f" The smallest q-value is {probability(table['q_value'].min())}."
    )
    if table["p_value"].min() < 1.5 / (rotations + 1):
        detail += f" No p-value can be smaller with {rotations:,} rotations: raise deap.rotations."
    return Finding("No pathway changed significantly", detail)


def gpc_finding(results: Results) -> Finding:
    """Say which genes relate to a pathway differently in the two groups, or why none does."""
    pathways, pairs = results.gpc_pathways, results.gpc
    if pairs.empty:
        reasons = pathways["reason"].value_counts()
        each = [f"{reason} ({counted(n, 'pathway')})" for reason, n in reasons.items()]
        why = "; ".join(each if len(each) > 1 else reasons.index)
        return _untested(why)
    total = results.table("gpc_null.parquet")["observed"].sum()
    scope = (
        f"{pathways['tested'].sum():,} of {counted(len(pathways), 'pathway')} passed the filters,"
        f" which makes {counted(total, 'pair')}."
    )
    found = pairs[pairs["q_value"] <= FDR]
    if found.empty:
        best = (
            f"The best score, {pairs['score'][0]:.2f}, has q = {probability(pairs['q_value'][0])}."
        )
        return Finding("No gene-pathway pair differs significantly", f"{scope} {best}")
    at_least = "At least " if len(found) == len(pairs) < total else ""
    verb = "differs" if len(found) == 1 else "differ"
    headline = f"{at_least}{counted(len(found), 'gene-pathway pair')} {verb}"
    detail = f"The gene's correlation with the pathway depends on the group ({_BAR}). {scope}"
    return Finding(headline, detail, _first(found))


def short_path(spelt: str, effects: Mapping[str, float]) -> str:
    """Write a path briefly, naming each node's most changed genes. `effects` is by symbol."""
    nodes, signs = split_path(spelt)
    arrows = ["", *(" → " if sign > 0 else " ⊣ " for sign in signs)]
    labels = [node_label(by_effect(genes, effects, {}), 12) for genes in nodes[:_PATH_NODES]]
    rest = f" … ({len(nodes)} nodes)" if len(nodes) > _PATH_NODES else ""
    return "".join(arrow + label for arrow, label in zip(arrows, labels, strict=False)) + rest


def warnings(qc: pd.DataFrame) -> list[str]:
    """Return the warnings in a QC table."""
    rows = qc.loc[qc["action"] == "warning", ["item", "count", "detail"]].to_numpy()
    return [f"{item.capitalize()} ({count:,}): {detail}." for item, count, detail in rows]


def _first(found: pd.DataFrame) -> tuple[Any, ...]:
    return tuple(found.head(_HIGHLIGHTS).itertuples())


def _untested(why: str) -> Finding:
    return Finding("No pathway was tested", f"{why[:1].upper()}{why[1:]}.", is_tested=False)
