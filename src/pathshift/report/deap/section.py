"""DEAP's results in words and figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from pathshift.base.networks import FOOTPRINTS, NETWORKS, REGULONS
from pathshift.io.files import read_json
from pathshift.model.pathway import Node
from pathshift.report.deap.figures import Step, evidence_figure, ranking_figure
from pathshift.report.findings import regulator_verdict, standing_out
from pathshift.report.graph import Painting, scale_limit
from pathshift.report.graphml import graphml
from pathshift.report.scene import path_edges
from pathshift.report.section import Answer, Backdrop, Section
from pathshift.report.text import counted, listed, probability, shorten, split_path

_PATH_NODES, _FACTORS = 12, 2
_STATISTICS = {
    "log_ratio": "log2 effects from a linear model",
    "moderated_t": "moderated t statistics (Smyth 2004)",
    "log_of_means": "log2 ratios of group means",
}
_VARIANCES = {"pooled": "a pooled variance", "unequal": "unequal group variances (Welch 1947)"}


class DeapSection(Section):
    """One family's best paths."""

    method = "deap"
    title = "DEAP, differential expression analysis for pathways"

    @cached_property
    def settings(self) -> dict[str, Any]:
        """DEAP's settings, as they were resolved."""
        return read_json(self.folder / "deap.json")

    def _answer(self) -> Answer:
        """Say which pathways changed, or why none is said to have."""
        table = self.rows
        if table.empty:
            return Answer.untested("no pathway has a measured gene")
        answer = standing_out(table, "pathway")
        if answer.leads and (factor := self.settings["unmapped_regulator"]):
            note = f"No map is built around {factor}, so these may show only its effects."
            return answer._replace(detail=f"{answer.detail} {note}")
        return answer

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        rotated = [section for section in sections if section.rows["p_value"].notna().any()]
        statistic = _STATISTICS[settings["statistic"]] if rotated else "the genes' changes"
        yield (
            "With differential expression analysis for pathways (DEAP; Haynes et al. 2013), each"
            " pathway was scored by the largest"
            f" absolute signed sum of {statistic} along any of its paths."
        )
        if rotated:
            yield _rotations(settings, rotated)
        tables = [(section.folder.name, section.rows) for section in sections]
        if inexact := {
            (name, id) for name, table in tables for id in table["pathway"][~table["exact"]]
        }:
            yield (
                f"In {counted(len(inexact), 'pathway')} with very many cycles, a fixed subset"
                " of the paths was searched."
            )
        has = {kind: (self.folder.parent / kind.file).exists() for kind in NETWORKS.values()}
        evidence = ["their best paths"] * bool(rotated)
        evidence += ["the regulons of their factors"] * has[REGULONS]
        evidence += ["their footprints"] * has[FOOTPRINTS]
        adding = f", adding any clear evidence from {listed(evidence)}" if evidence else ""
        yield (
            "Pathways were ranked by the absolute t statistics of their members against random sets"
            f" of genes{adding}. A signalling pathway's activity was called from"
            f" {'its footprint, or else from ' * has[FOOTPRINTS]}the signed changes of its targets,"
            " and any other's from its members."
        )

    def draw(self, backdrop: Backdrop) -> dict[str, Any]:
        """Draw every pathway for the page, and save the ranking and the leading pathways."""
        ranking_figure(self.rows, backdrop.source).save(self.figure("deap_ranking"))
        nulls = dict(self.table("deap_null.parquet").to_numpy())
        nodes, chosen = self._nodes(), self._chosen(backdrop)
        painting = self._painting(backdrop, nodes)
        factors = {row.regulator: row for row in backdrop.regulators.itertuples()}
        pathways = {}
        row: Any
        for row in self.rows[self.rows["path"] != ""].itertuples():
            id, own = row.pathway, nodes[row.pathway]
            on_path = sorted((n for n in own if own[n].place), key=lambda node: own[node].place)
            path, source = path_edges(on_path, row.path), f"{backdrop.source} · {shorten(id, 40)}"
            steps = [
                Step(own[n].place, painting.labels[n], own[n].contribution, own[n].stability)
                for n in on_path
            ]
            graph = painting.graph(id, path, f"{source} · {_facts(row)}")
            null = nulls.get(id, np.empty(0))
            evidence = evidence_figure(steps, null, row.score, row.p_value, source)
            pathways[id] = {
                "graph": graph,
                "evidence": evidence.svg,
                "path": short_path([step.label for step in steps], row.path),
                "notes": path_notes(row, factors),
            }
            if id in chosen:
                painting.whole(id, graph).save(self.figure("deap_graph", row))
                evidence.save(self.figure("deap_evidence", row))
                file = self.figure("deap_graph", row, ".graphml")
                file.write_bytes(graphml(backdrop.atlas.pathways[id], own, path).encode())
                pathways[id]["graphml"] = file.name
        return {"parts": painting.parts, "pathways": pathways}

    def _chosen(self, backdrop: Backdrop) -> set[str]:
        """Return the top pathways, the top findings, and those that were asked for."""
        most = backdrop.settings.pathways
        leads = [row.pathway for row in self.answer.leads[:most]]
        return {*self.rows["pathway"][:most], *leads, *backdrop.settings.also}

    def _nodes(self) -> dict[str, dict[Node, Any]]:
        """Return the rows of `deap_nodes.parquet`, by pathway and node."""
        nodes: dict[str, dict[Node, Any]] = defaultdict(dict)
        row: Any
        for row in self.table("deap_nodes.parquet").astype(object).itertuples(index=False):
            nodes[row.pathway][tuple(row.node.split(";"))] = row
        return nodes

    def _painting(self, backdrop: Backdrop, nodes: dict[str, dict[Node, Any]]) -> Painting:
        is_t = self.settings["statistic"] == "moderated_t"
        column, unit, most = (
            ("moderated_t", "moderated t", 20) if is_t else ("effect", "log2 effect", 4)
        )
        if self.settings["variance"] is None:
            unit = "as in the table"
        effects = dict(backdrop.genes[["gene", column]].to_numpy().tolist())
        rows = [item for own in nodes.values() for item in own.items()]
        values = {node: row.value for node, row in rows if row.n_measured}
        on_paths = [effects[g] for node, row in rows if row.place for g in node if g in effects]
        limit = min(scale_limit(on_paths), most)
        return Painting(backdrop.atlas, effects, values, limit=limit, unit=unit)


def short_path(labels: Sequence[str], spelt: str) -> str:
    """Write a path briefly, with its nodes' labels and the signs of its spelling."""
    arrows = ["", *(" → " if sign > 0 else " ⊣ " for sign in split_path(spelt)[1])]
    rest = f" … ({len(labels)} nodes)" if len(labels) > _PATH_NODES else ""
    return "".join(map(str.__add__, arrows, labels[:_PATH_NODES], strict=False)) + rest


def path_notes(row: Any, regulators: Mapping[Any, Any]) -> list[str]:
    """Say whether a best path rests on one gene, and what the targets of its factors did."""
    genes = {gene for node in split_path(row.path)[0] for gene in node}
    factors = sorted((regulators[g] for g in genes & regulators.keys()), key=lambda f: f.rank)
    notes = [f"It reaches {f.regulator}: {regulator_verdict(f)}." for f in factors[:_FACTORS]]
    if row.rests_on:
        notes.insert(0, f"It rests on one gene: {row.rests_on} makes over half of its score.")
    return notes


def _facts(row: Any) -> str:
    facts = [f"rank {row.rank}", f"activity {row.activity or 'unclear'}"]
    facts.append("does not stand out" if pd.isna(row.finding) else "stands out")
    if pd.notna(row.q_stands_out):
        facts[-1] += f" (q = {probability(row.q_stands_out)})"
    return " · ".join(facts)


def _rotations(settings: Mapping[str, Any], sections: Sequence[DeapSection]) -> str:
    contrasts: dict[str, dict[str, None]] = {}
    for section in sections:
        model = _VARIANCES[section.settings["variance"]]
        contrasts.setdefault(model, {})[section.folder.parent.name] = None
    models = [f"{model} for {listed(list(names))}" for model, names in contrasts.items()]
    most = max(section.settings["most_rotations"] for section in sections)
    is_auto = settings["rotations"] == "auto"
    return (
        f"The score was tested against {'up to ' * is_auto}{counted(most, 'rotation')} of the data"
        f" (Langsrud 2005), with {listed(models if len(models) > 1 else list(contrasts))}"
        f"{', stopping once its p-value was clear (Besag and Clifford 1991)' * is_auto}."
    )
