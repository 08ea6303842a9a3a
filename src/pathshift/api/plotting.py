"""Figures of results, which show in a notebook and save as SVG."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.report.across import contrasts_figure
from pathshift.report.graph import pathway_figure
from pathshift.report.heat_map import heat_map
from pathshift.report.svg import Drawing
from pathshift.report.text import probability

if TYPE_CHECKING:
    from pathshift.methods.deap.results import DeapResult
    from pathshift.methods.gpc.results import GpcResult

_SCORED_ROWS = 40


def plot_pathway(result: DeapResult, pathway: str | None = None) -> Drawing:
    """Draw a pathway, by its id or name, with its best path; by default the first in rank."""
    assert result.changes and result.collection
    table = result.pathways if pathway else result.pathways[result.pathways["path"] != ""]
    row = _having(table, "pathway", pathway, ["pathway", "name"]).iloc[0]
    [graph] = [own for own in result.collection.pathways if own.id == row["pathway"]]
    if not graph.edges:
        raise InputError("pathway", f"{graph.id} has no edge to draw", "Name one with a best path")
    effects = dict(zip(result.changes.genes, result.changes.effect.tolist(), strict=True))
    facts = [f"rank {row['rank']}", row["activity"]]
    facts += [f"q = {probability(row['q_value'])}"] * pd.notna(row["q_value"])
    symbols = {**result.changes.symbols, **result.collection.symbols}
    subtitle = " · ".join(filter(None, facts))
    return pathway_figure(graph, effects, row["path"], symbols=symbols, subtitle=subtitle)


def plot_pair(result: GpcResult, gene: str | None = None, pathway: str | None = None) -> Drawing:
    """Draw the best of the `top` pairs that has this gene and this pathway, if they are given."""
    from pathshift.report.gpc.saving import pair_of  # Only this figure needs Matplotlib.
    from pathshift.report.style import as_drawing

    pairs = _having(result.top, "gene", gene, ["feature", "gene", "symbol"])
    pairs = _having(pairs, "pathway", pathway, ["pathway", "name"])
    row = next(
        pairs.assign(
            label=pairs["symbol"].where(pairs["symbol"] != "", pairs["feature"])
        ).itertuples()
    )
    return as_drawing(pair_of(row, result.summaries, result.values))


def plot_heat_map(
    data: pd.DataFrame | Mapping[str, Any], groups: pd.Series[str] | None = None
) -> Drawing:
    """Draw pathways by samples or by contrasts.

    Args:
        data: The table of `score_samples`, of which the rows that vary most are drawn; or, by the
            names of their contrasts, results of `run_deap`, `run_sets` or `run_regulators`.
        groups: Each sample's group, by its name.
    """
    if not isinstance(data, pd.DataFrame):
        return contrasts_figure({name: getattr(own, "pathways", own) for name, own in data.items()})
    scores = data.set_index("name").select_dtypes("number")
    scores = scores.iloc[(-scores.var(axis=1)).argsort(kind="stable").to_numpy()[:_SCORED_ROWS]]
    standardised = scores.sub(scores.mean(axis=1), axis=0).div(scores.std(axis=1), axis=0)
    return heat_map(standardised, groups=groups, title="Pathway scores", unit="SDs from the mean")


def _having(table: pd.DataFrame, what: str, wanted: str | None, columns: list[str]) -> pd.DataFrame:
    """Keep the rows that have `wanted` in one of these columns, in any letter case."""
    found = table
    if wanted is not None:
        matches = [table[column].str.casefold() == str(wanted).casefold() for column in columns]
        found = table[pd.concat(matches, axis=1).any(axis=1)]
    if found.empty:
        remedy = f"Name one such as {examples(table[columns[-1]].unique(), 3)}"
        raise InputError(
            what, f"the result has no {wanted or what}", remedy if len(table) else "See its qc"
        )
    return found
