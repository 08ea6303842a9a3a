"""From GPC's saved tables to its figures' files."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd
from matplotlib.figure import Figure

from pathshift.report import style
from pathshift.report.gpc import extensions, figures
from pathshift.report.text import probability, shorten

if TYPE_CHECKING:
    from pathshift.report.gpc.section import GpcSection


def save_overviews(section: GpcSection) -> list[str]:
    """Draw the figures of all pairs together, and return their files' names."""
    names = []
    for kind, figure in _overviews(section):
        style.save(figure, section.figure(kind))
        names.append(section.figure(kind).name)
    return names


def _overviews(section: GpcSection) -> Iterator[tuple[str, Figure]]:
    """Yield the figures that there are data for: none if GPC was skipped."""
    pathways = section.pathways
    if pathways["variance_explained"].notna().any():
        yield "gpc_filters", figures.filters_figure(pathways)
    if len(section.rows):
        samples = section.table("gpc_summaries.parquet", pathway=[section.rows["pathway"][0]])
        control, case = samples.groupby("is_case")["group"].first()
        if len(section.coordination):
            figure = extensions.coordination_figure(section.coordination, control, case)
            yield "gpc_coordination", figure
        yield "gpc_disruption", _disruption(section, samples)
        yield "gpc_coherence", figures.coherence_figure(pathways, control, case)
        yield "gpc_scores", figures.scores_figure(section.null)
        yield "gpc_variances", figures.variances_figure(section.table("gpc_variances.parquet"))


def _disruption(section: GpcSection, samples: pd.DataFrame) -> Figure:
    """Draw each gene's first pair: the significant ones, if there are any."""
    table = section.table("gpc_disruption.tsv")
    genes, pathways = table.iloc[:, 0], table.iloc[:, 1]
    ids = section.rows["gene"].where(section.rows["gene"] != "", section.rows["feature"])
    is_found = genes.isin(ids[section.rows["verdict"].isin(["specific", "array-wide", "unclear"])])
    is_shown = ~genes.duplicated() & (is_found if is_found.any() else True)
    shown = genes.index[is_shown][: extensions.PAIRS]
    symbols = dict(zip(ids, section.rows["symbol"], strict=True))
    names = dict(section.pathways[["pathway", "name"]].to_numpy())
    labels = [
        f"{symbols.get(gene) or gene}, {names[pathway] or pathway}"
        for gene, pathway in zip(genes[shown], pathways[shown], strict=True)
    ]
    distances = table.iloc[shown, 2:].to_numpy(float)
    groups = {
        own["group"].iloc[0]: (own["sample"].tolist(), distances[:, own.index])
        for _, own in samples.groupby("is_case")
    }
    return extensions.disruption_figure(labels, groups)


def save_pairs(section: GpcSection, chosen: pd.DataFrame) -> None:
    """Draw some of the section's `rows`."""
    summaries = section.table("gpc_summaries.parquet", pathway=chosen["pathway"].tolist())
    values = section.table("gpc_values.parquet", feature=chosen["feature"].tolist())
    row: Any
    for row in chosen.itertuples():
        style.save(pair_of(row, summaries, values), section.figure("gpc_pair", row))


def pair_of(row: Any, summaries: pd.DataFrame, values: pd.DataFrame) -> Figure:
    """Draw a row of `gpc.tsv` that has a `label`, from the samples' summaries and values."""
    samples = summaries[summaries["pathway"] == row.pathway].merge(
        values[values["feature"] == row.feature]
    )
    groups = {}
    for is_case, group in samples.groupby("is_case"):
        rho = row.rho_case if is_case else row.rho_control
        name = f"{shorten(group['group'].iloc[0], 24)} ({style.RHO} = {rho:.2f})"
        groups[name] = group["summary"].to_numpy(), group["value"].to_numpy()
    title = f"GPC score {row.score:.2f}, q = {probability(row.q_value)}"
    x_label, y_label = f"Summary of {row.name}", f"{shorten(row.label, 40)}, log2"
    return figures.pair_figure(groups, x_label, y_label, title)
