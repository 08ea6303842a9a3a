"""What the DEAP paper shows of a real study: its Tables 2 and 3, and its Figure 10."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathshift.evaluation import comparators
from pathshift.evaluation.simulation import ALPHA
from pathshift.evaluation.simulation.folders import write_folder
from pathshift.io.tables import read_result
from pathshift.model.collection import Collection
from pathshift.model.comparison import Comparison
from pathshift.report.deap.section import DeapSection
from pathshift.report.graph import pathway_figure
from pathshift.report.text import file_stem, probability

MARGINAL = 0.1

_METHODS = ["gsea", "spia", "deap"]


def write_deap_study(
    results: DeapSection,
    comparison: Comparison,
    collection: Collection,
    folder: Path,
    *,
    named: Sequence[str],
    draws: int,
    seed: int,
) -> None:
    """Put GSEA and SPIA beside DEAP, and draw the `named` pathways, or else the first."""
    pathways, deap = {pathway.id: pathway for pathway in collection.pathways}, results.rows
    others = comparators.compare(comparison, [pathways[p] for p in deap["pathway"]], draws, seed)
    p = others.merge(deap.rename(columns={"p_value": "deap"}), on="pathway")
    p = p[["pathway", "name", *_METHODS, "path"]].sort_values(["deap", "pathway"])
    shown = deap[deap["pathway"].isin(named)] if named else deap.head(1)
    rows: list[Any] = list(shown.itertuples())
    effects = dict(read_result(results.folder.parent / "genes.tsv")[["gene", "effect"]].to_numpy())
    write_folder(folder, {"p_values": p, "significant": marks(p, named)}, {})
    for row in rows:
        pathway, test = pathways[row.pathway], f"p = {probability(row.p_value)}"
        figure = pathway_figure(
            pathway, effects, row.path, symbols=collection.symbols, subtitle=test
        )
        figure.save(folder / f"{file_stem('figure10', row.rank, row.pathway)}.svg")


def marks(p: pd.DataFrame, named: Sequence[str]) -> pd.DataFrame:
    """Mark p-values S (significant) or M (marginal), in the `named` rows and any with a mark."""
    table = p.set_index("pathway")
    table = table.reindex([*dict.fromkeys([*named, *table.index])])
    values = table[_METHODS].to_numpy(float)
    kinds = [values <= ALPHA, values <= MARGINAL, np.isnan(values)]
    table[_METHODS] = np.select(kinds, ["S", "M", "not tested"], "")
    return table.loc[
        table.index.isin(named) | kinds[1].any(axis=1), ["name", *_METHODS]
    ].reset_index()
