"""DEAP's results in words and figures."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from pathshift.config import FigureSettings
from pathshift.io.files import read_json
from pathshift.io.tables import read_result
from pathshift.model.collection import Collection
from pathshift.report import FDR, style
from pathshift.report.deap import figures
from pathshift.report.findings import standing_out
from pathshift.report.graph import pathway_figure
from pathshift.report.graphml import write_graphml
from pathshift.report.scene import compose, path_edges
from pathshift.report.section import Answer, Section
from pathshift.report.text import (
    by_effect,
    counted,
    listed,
    node_label,
    probability,
    shorten,
    split_path,
)

_PATH_NODES = 12
_STATISTICS = {
    "log_ratio": "log2 effects from a linear model",
    "moderated_t": "moderated t statistics (Smyth 2004)",
    "log_of_means": "log2 ratios of group means",
}
_VARIANCES = {"pooled": "a pooled variance", "unequal": "unequal group variances (Scheffé 1943)"}


class DeapSection(Section):
    """One family's best paths."""

    method = "deap"

    @cached_property
    def rows(self) -> pd.DataFrame:
        """DEAP's pathways, by rank."""
        table = self.table("deap.tsv").sort_values("rank")
        return table.assign(name=table["name"].where(table["name"] != "", table["pathway"]))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """DEAP's settings, as they were resolved."""
        return read_json(self.folder / "deap.json")

    @cached_property
    def answer(self) -> Answer:
        """Say which pathways changed, or why none is said to have."""
        table = self.rows
        if table.empty:
            why = self.settings["skipped"] or "no pathway has a measured gene on an edge"
            return Answer.untested(why)
        return standing_out(table, "pathway")

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        contrasts: dict[str, dict[str, None]] = {}
        for section in sections:
            model = _VARIANCES[section.settings["variance"]]
            contrasts.setdefault(model, {})[section.folder.parent.name] = None
        most = max(section.settings["most_rotations"] for section in sections)
        rotations = "up to " * (settings["rotations"] == "auto") + counted(most, "rotation")
        models = [f"{model} for {listed(list(names))}" for model, names in contrasts.items()]
        yield (
            "With DEAP (Haynes et al. 2013), each pathway was scored by the largest absolute"
            " signed sum of"
            f" {_STATISTICS[settings['statistic']]} along any of its paths, and tested against"
            f" {rotations} of the data (Langsrud 2005), with"
            f" {listed(models if len(models) > 1 else list(contrasts))}."
        )
        tables = [(section.folder.name, section.rows) for section in sections]
        if inexact := {
            (name, id) for name, table in tables for id in table["pathway"][~table["exact"]]
        }:
            yield (
                f"In {counted(len(inexact), 'pathway')} with very many cycles, a fixed subset"
                " of the paths was searched."
            )
        yield (
            "Pathways were ranked by the absolute moderated t of their members and of their drawn"
            " targets, against random sets of genes, and by the regulons of their factors."
        )

    def draw(self, collection: Path, settings: FigureSettings) -> None:
        """Draw the ranking, the top pathways, and the top significant ones."""
        if len(table := self.rows):
            style.save(figures.ranking_figure(table), self.figure("deap_ranking"))
            is_found, most = table["q_value"] <= FDR, settings.pathways
            is_top = (table["rank"] <= most) | (is_found & (is_found.cumsum() <= most))
            chosen = table[is_top | table["pathway"].isin(settings.also)]
            self._draw_pathways(chosen, Collection.load(collection))

    @staticmethod
    def short_path(spelt: str, effects: Mapping[str, float]) -> str:
        """Write a path briefly, naming each node's most changed genes. `effects` is by symbol."""
        nodes, signs = split_path(spelt)
        arrows = ["", *(" → " if sign > 0 else " ⊣ " for sign in signs)]
        labels = [node_label(by_effect(genes, effects, {}), 12) for genes in nodes[:_PATH_NODES]]
        rest = f" … ({len(nodes)} nodes)" if len(nodes) > _PATH_NODES else ""
        return "".join(arrow + label for arrow, label in zip(arrows, labels, strict=False)) + rest

    def _draw_pathways(self, chosen: pd.DataFrame, collection: Collection) -> None:
        ids, symbols = chosen["pathway"].tolist(), collection.symbols
        graphs = {pathway.id: pathway for pathway in collection.pathways}
        nulls = dict(self.table("deap_null.parquet", pathway=ids).to_numpy())
        all_nodes = self.table("deap_nodes.parquet", pathway=ids)
        all_nodes["genes"] = [tuple(node.split(";")) for node in all_nodes["node"]]
        is_t = self.settings["statistic"] == "moderated_t"
        column, unit, most = (
            ("moderated_t", "moderated t", 20) if is_t else ("effect", "log2 effect", 4)
        )
        effects = dict(read_result(self.folder.parent / "genes.tsv")[["gene", column]].to_numpy())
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
            subtitle = (
                f"{shorten(row.pathway, 40)} · rank {row.rank} · score {row.score:.3g} · {facts}"
            )
            figure = pathway_figure(scene, row.name, subtitle, limit=limit, unit=unit)
            style.save(figure, self.figure("deap_graph", row))
            write_graphml(graph, nodes, path, self.figure("deap_graph", row, ".graphml"))

            labels = [
                node_label(by_effect(genes, effects, symbols), 20) for genes in steps["genes"]
            ]
            figure = figures.evidence_figure(
                steps.assign(label=labels), nulls[row.pathway], row.score, row.p_value
            )
            style.save(figure, self.figure("deap_evidence", row))
