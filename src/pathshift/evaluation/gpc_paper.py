"""What the GPC paper shows of a real study: its Tables 1 to 3, and its Figures 2 to 8."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pathshift.evaluation.pairs import Samples, Variable
from pathshift.evaluation.simulation import ALPHA
from pathshift.evaluation.simulation.folders import write_folder
from pathshift.methods.gpc.ranks import Ranks, correlations
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.report.gpc import figures as gpc_figures
from pathshift.report.gpc.section import GpcSection

_TABLE_ROWS = 40
_NAMED = ["asked", "pathway", "feature", "score", "rho_case", "rho_control", "reason"]


def write_gpc_study(
    results: GpcSection,
    collection: Collection,
    samples: Samples,
    three_groups: Samples | None,
    asked: Mapping[str, str],
    folder: Path,
) -> None:
    """Write the tables, and the figures that there are data for.

    Args:
        results: GPC's results.
        collection: The pathways that it was given.
        samples: The samples that it compared.
        three_groups: Those and a third group, for Figure 8.
        asked: Genes or probes to single out, each with its pathway.
        folder: Where to write.
    """
    pathways, described = {p.id: p for p in collection.pathways}, results.pathways
    pairs = pd.read_parquet(results.folder / "gpc.parquet")
    top = pairs[pairs["candidate"]].nlargest(_TABLE_ROWS, "score")
    named = named_pairs(samples, pathways, described, asked)
    shifted = described[described["summary_p_bonferroni"] <= ALPHA]
    tables = {
        "overview": _overview(described, pairs),
        "table1_pathways": shifted.sort_values(["summary_p_bonferroni", "pathway"])[
            ["pathway", "name", "n_genes", "summary_p_bonferroni", "tested"]
        ],
        "table2_pairs": top,
        "named_pairs": named.merge(pairs[["feature", "pathway", "p_value", "q_value"]], how="left"),
    }
    best_named = named.dropna(subset="score").sort_values("score", kind="stable")
    best_named = best_named.drop_duplicates("asked", keep="last").sort_index()
    drawn = dict(_pair_figures(samples, three_groups, pathways, top, best_named))
    if len(pairs):
        drawn |= {
            "figure2_scores": gpc_figures.scores_figure(results.table("gpc_null.parquet")),
            "figure3_coherence": gpc_figures.coherence_figure(described, *samples.groups),
            "figure5_variances": gpc_figures.variances_figure(
                results.table("gpc_variances.parquet")
            ),
        }
    write_folder(folder, tables, drawn)


def named_pairs(
    samples: Samples,
    pathways: Mapping[str, Pathway],
    described: pd.DataFrame,
    asked: Mapping[str, str],
) -> pd.DataFrame:
    """Score each feature of the pairs asked for, and say why any is not in the results."""
    reasons = dict(described[["pathway", "reason"]].to_numpy())
    rows = []
    for word, name in asked.items():
        members = samples.members(pathways[name]) if name in pathways else []
        features = [feature for feature in samples.find(word) if feature not in members]
        row = {"asked": word, "pathway": name, "reason": reasons.get(name, "no such pathway")}
        if len(members) < 2:
            rows.append(row)
        elif not features:
            rows.append(row | {"reason": "no feature outside the pathway measures it"})
        else:
            summary = samples.summary(pathways[name]).values[None]
            values = np.array([samples.feature(feature).values for feature in features])
            [rhos] = correlations(*(Ranks.of(x, samples.is_case) for x in (summary, values)))
            rows += [
                row | {"feature": feature, "rho_case": case, "rho_control": control}
                for feature, case, control in zip(features, *rhos, strict=True)
            ]
    table = pd.DataFrame(rows, columns=_NAMED).astype({"feature": str, "pathway": str})
    return table.assign(score=(table["rho_case"] - table["rho_control"]).abs())


def _overview(described: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the figures that the paper gives in its text."""
    loss = pairs["rho_control"] - pairs["rho_case"]
    facts = {
        "pathways summarised": described["variance_explained"].count(),
        "pathways tested": described["tested"].sum(),
        "pairs": len(pairs),
        "pairs with q at most 0.05": (pairs["q_value"] <= ALPHA).sum(),
        "median score": pairs["score"].median(),
        "highest score": pairs["score"].max(),
        "median loss of correlation in cases": loss.median(),
        "median coherence in controls": described["coherence_control"].median(),
        "median coherence in cases": described["coherence_case"].median(),
        "median correlation of other genes in controls": described["outside_control"].median(),
    }
    return pd.DataFrame(list(facts.items()), columns=["quantity", "value"])


def _pair_figures(
    samples: Samples,
    three_groups: Samples | None,
    pathways: Mapping[str, Pathway],
    top: pd.DataFrame,
    named: pd.DataFrame,
) -> Iterator[tuple[str, Figure]]:
    """Draw Figures 4, 6 and 8. The last two take the first pairs that fit, named ones first."""
    best, asked = ([*zip(t["feature"], t["pathway"], strict=True)] for t in (top, named))

    def panel(source: Samples, feature: str, pathway: str) -> tuple[Variable, Variable]:
        return source.summary(pathways[pathway]), source.feature(feature)

    for name, pairs in {"figure4_top_pairs": best[:3], "figure4_named_pairs": asked}.items():
        if pairs:
            yield name, samples.figure([panel(samples, *pair) for pair in pairs])
    for one, other in combinations(dict.fromkeys(asked + best), 2):
        if one[1] == other[1]:
            first, second = panel(samples, *one), panel(samples, *other)
            yield "figure6_two_genes", samples.figure([first, second, (first[1], second[1])])
            break
    if three_groups and asked + best:
        yield "figure8_third_group", three_groups.figure([panel(three_groups, *(asked + best)[0])])
