"""Drawing every figure of a saved family of tests, or of a saved study, into its folder."""

from collections.abc import Collection as Among
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pathshift.io.tables import find_column, read_result, read_table
from pathshift.model.collection import Collection
from pathshift.report import FDR, FIGURES, QC_FIGURES, deap_figures, gpc_figures, qc_figures, style
from pathshift.report.graph import pathway_figure
from pathshift.report.graphml import write_graphml
from pathshift.report.results import Results
from pathshift.report.scene import compose, path_edges
from pathshift.report.text import by_effect, node_label, probability, shorten


def draw_family(
    folder: Path,
    collection: Path,
    methods: Among[str],
    *,
    pathways: int,
    pairs: int,
    also: Among[str] = (),
) -> None:
    """Draw a family's figures.

    Args:
        folder: Its results.
        collection: Its `collection.parquet`.
        methods: The methods that were run.
        pathways: How many of DEAP's top pathways to draw, and of its top significant ones.
        pairs: How many of GPC's top pairs to draw.
        also: Further pathways to draw, with their best pair.
    """
    results = Results(folder)
    (folder / FIGURES).mkdir(exist_ok=True)
    if "deap" in methods and len(table := results.deap):
        style.save(deap_figures.ranking_figure(table), results.figure("deap_ranking"))
        is_found = table["q_value"] <= FDR
        is_top = (table["rank"] <= pathways) | (is_found & (is_found.cumsum() <= pathways))
        chosen = table[is_top | table["pathway"].isin(also)]
        _draw_pathways(results, chosen, Collection.load(collection))
    if "gpc" in methods:
        for kind, figure in _gpc_overview(results):
            style.save(figure, results.figure(kind))
        if len(table := results.gpc):
            is_asked = table["pathway"].isin(also) & ~table["pathway"].duplicated()
            _draw_pairs(results, table[(table["rank"] <= pairs) | is_asked])


def draw_study(folder: Path, columns: Sequence[str] = (), control: str | None = None) -> None:
    """Draw a study's QC figures, with the samples grouped by these columns and `control` first."""
    expression = pd.read_parquet(folder / "expression.parquet").set_index("gene")
    sheet = read_table(folder / "samples.tsv", required=["sample"]).set_index("sample")
    groups = _groups(sheet.loc[expression.columns], columns)
    figures = {
        "qc_distributions": qc_figures.distributions_figure(
            read_result(folder / "distributions.tsv")
        ),
        "qc_samples": qc_figures.samples_figure(expression, groups, control or ""),
        "qc_identifiers": qc_figures.identifiers_figure(read_result(folder / "qc.tsv")),
    }
    (folder / QC_FIGURES).mkdir(exist_ok=True)
    for kind, figure in figures.items():
        style.save(figure, folder / QC_FIGURES / f"{kind}.svg")


def _draw_pathways(results: Results, chosen: pd.DataFrame, collection: Collection) -> None:
    ids, symbols = chosen["pathway"].tolist(), collection.symbols
    graphs = {pathway.id: pathway for pathway in collection.pathways}
    nulls = dict(results.table("deap_null.parquet", pathway=ids).to_numpy())
    all_nodes = results.table("deap_nodes.parquet", pathway=ids)
    all_nodes["genes"] = [tuple(node.split(";")) for node in all_nodes["node"]]
    is_t = results.deap_method["statistic"] == "moderated_t"
    column, unit, most = (
        ("moderated_t", "moderated t", 20) if is_t else ("effect", "log2 effect", 4)
    )
    effects = dict(read_result(results.folder.parent / "genes.tsv")[["gene", column]].to_numpy())
    on_paths = all_nodes["genes"][all_nodes["place"] > 0].explode().map(effects).dropna()
    limit = min(float(f"{np.quantile(np.abs([0, *on_paths]), 0.95):.1g}") or 1, most)

    row: Any
    for row in chosen.itertuples():
        graph, nodes = graphs[row.pathway], all_nodes[all_nodes["pathway"] == row.pathway]
        steps = nodes[nodes["place"] > 0].sort_values("place")
        path = path_edges(steps["genes"].tolist(), row.path)
        values = dict(nodes.loc[nodes["n_measured"] > 0, ["genes", "value"]].to_numpy())
        scene = compose(graph, effects, path, symbols=symbols, values=values)
        facts = f"p = {probability(row.p_value)}, q = {probability(row.q_value)}"
        subtitle = f"{shorten(row.pathway, 40)} · rank {row.rank} · score {row.score:.3g} · {facts}"
        figure = pathway_figure(scene, row.name, subtitle, limit=limit, unit=unit)
        style.save(figure, results.figure("deap_graph", row))
        write_graphml(graph, nodes, path, results.figure("deap_graph", row, ".graphml"))

        labels = [node_label(by_effect(genes, effects, symbols), 20) for genes in steps["genes"]]
        figure = deap_figures.evidence_figure(
            steps.assign(label=labels), nulls[row.pathway], row.score, row.p_value
        )
        style.save(figure, results.figure("deap_evidence", row))


def _gpc_overview(results: Results) -> Iterator[tuple[str, Figure]]:
    """Yield the figures that there are data for: none if GPC was skipped."""
    pathways = results.gpc_pathways
    if pathways["variance_explained"].notna().any():
        yield "gpc_filters", gpc_figures.filters_figure(pathways)
    if len(results.gpc):
        summaries = results.table("gpc_summaries.parquet", pathway=[results.gpc["pathway"][0]])
        control, case = summaries.groupby("is_case")["group"].first()
        yield "gpc_coherence", gpc_figures.coherence_figure(pathways, control, case)
        yield "gpc_scores", gpc_figures.scores_figure(results.table("gpc_null.parquet"))
        yield "gpc_variances", gpc_figures.variances_figure(results.table("gpc_variances.parquet"))


def _draw_pairs(results: Results, chosen: pd.DataFrame) -> None:
    summaries = results.table("gpc_summaries.parquet", pathway=chosen["pathway"].tolist())
    values = results.table("gpc_values.parquet", feature=chosen["feature"].tolist())
    row: Any
    for row in chosen.itertuples():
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
        figure = gpc_figures.pair_figure(groups, x_label, y_label, title)
        style.save(figure, results.figure("gpc_pair", row))


def _groups(sheet: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Label the samples by these columns, or else by the first that gives a few groups."""
    named = [find_column(sheet, name, "samples.tsv") for name in columns]
    for choice in [named, *([name] for name in sheet)]:
        labels = [".".join(row) for row in sheet[choice].to_numpy()]
        if 1 < len(set(labels)) <= min(len(style.LOOKS), len(labels) - 1):
            return labels
    return [""] * len(sheet)
