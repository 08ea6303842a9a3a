"""Drawing every figure of a saved family of tests, or of a saved study, into its folder."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pathshift.config import FigureSettings
from pathshift.io.tables import find_column, read_result, read_table
from pathshift.model.libraries import Libraries
from pathshift.report import FIGURES, QC_FIGURES, qc_figures, style
from pathshift.report.section import open_section


def draw_family(
    folder: Path, collection: Path, methods: Sequence[str], settings: FigureSettings
) -> None:
    """Draw the figures of a family's results in `folder`, given its `collection.parquet`."""
    (folder / FIGURES).mkdir(exist_ok=True)
    for method in methods:
        open_section(method, folder).draw(collection, settings)


def draw_study(folder: Path, columns: Sequence[str] = (), control: str | None = None) -> None:
    """Draw a study's QC figures, with the samples grouped by these columns and `control` first."""
    expression = pd.read_parquet(folder / "expression.parquet").set_index("gene")
    if libraries := Libraries.of(expression, list(expression.columns)):
        is_expressed = libraries.are_enough(libraries.counts(expression.to_numpy()), 2)
        expression = expression[is_expressed] if is_expressed.any() else expression
    expression = expression.sub(expression.mean(axis=1), axis=0).fillna(0)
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


def _groups(sheet: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Label the samples by these columns, or else by the first that gives a few groups."""
    named = [find_column(sheet, name, "samples.tsv") for name in columns]
    for choice in [named, *([name] for name in sheet)]:
        labels = [".".join(row) for row in sheet[choice].to_numpy()]
        if 1 < len(set(labels)) <= min(len(style.LOOKS), len(labels) - 1):
            return labels
    return [""] * len(sheet)
