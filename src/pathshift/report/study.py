"""One study's part of the report: its quality, its samples' scores, and their values."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.io.tables import find_column, read_result, read_table
from pathshift.methods import METHODS
from pathshift.model.libraries import Libraries
from pathshift.report import QC_FIGURES, qc_figures
from pathshift.report.archive import Archive
from pathshift.report.heat_map import heat_map
from pathshift.report.run import Run, StudyResults
from pathshift.stats.design.labels import fold

STUDY_VALUES, RUN_VALUES = 2_000_000, 4_000_000
"""How many single values the page holds: of a large study, those of the leading genes."""

_SCORED, _LEVELS = 30, 254


class DrawnStudy(NamedTuple):
    """A study's files in the page, and its samples that lie far from all others."""

    archive: Archive
    strays: list[str]


def draw_study(run: Run, study: StudyResults) -> DrawnStudy:
    """Fill a study's `qc.figures` folder."""
    folder, archive, strays = study.folder, Archive(run.folder), []
    if study.has_samples:
        (folder / QC_FIGURES).mkdir(exist_ok=True)
        expression = pd.read_parquet(folder / "expression.parquet").set_index("gene")
        sheet = read_table(folder / "samples.tsv", required=["sample"]).set_index("sample")
        sheet = sheet.loc[expression.columns]
        groups = _groups(sheet, study)
        strays = _draw_quality(study, expression, groups)
        for collection in dict.fromkeys(study.settings["pathways"]):
            _draw_scores(study, collection, groups)
        if any(contrast.samples for contrast in study.contrasts):
            share = RUN_VALUES // sum(other.has_samples for other in run.studies)
            _add_values(archive, study, expression, sheet, min(share, STUDY_VALUES))
    archive.add_files([*folder.glob("*.tsv"), *(folder / QC_FIGURES).glob("*.svg")])
    return DrawnStudy(archive, strays)


def _draw_quality(study: StudyResults, values: pd.DataFrame, groups: pd.Series[str]) -> list[str]:
    if libraries := Libraries.of(values, list(values.columns)):
        is_expressed = libraries.are_enough(libraries.counts(values.to_numpy()), 2)
        values = values[is_expressed] if is_expressed.any() else values
    centred = values.sub(values.mean(axis=1), axis=0).fillna(0).to_numpy()
    scores, shares = qc_figures.principal_components(centred)
    strays = list(values.columns[qc_figures.strays(centred, scores)])
    # Past the count that opens it, a warning names the samples that it is about.
    said = " ".join(warning.partition(":")[2] for warning in study.doubts)
    doubted = [s for s in groups.index if re.search(rf"(?<=\s){re.escape(s)}[,.]?\s", f"{said} ")]
    distributions = read_result(study.folder / "distributions.tsv")
    figures = {
        "samples": qc_figures.samples_figure(scores, shares, groups, strays + doubted, study.name),
        "distributions": qc_figures.distributions_figure(distributions, study.name),
        "identifiers": qc_figures.identifiers_figure(study.qc, study.name),
    }
    for kind, figure in figures.items():
        figure.save(study.folder / QC_FIGURES / f"qc_{kind}.svg")
    return strays


def _draw_scores(study: StudyResults, collection: str, groups: pd.Series[str]) -> None:
    """Draw the findings' scores, and then those that vary most."""
    table = read_result(study.folder / f"{collection}.scores.tsv")
    if table.empty:
        return
    ids, names, scores = table.iloc[:, 0], table.iloc[:, 1], table.iloc[:, 2:].astype(float)
    sections = [s for c in study.contrasts for s in c.sections if s.folder.name == collection]
    leads = [
        (number, row.pathway)
        for section in sections
        if METHODS[section.method].ranks_pathways
        for number, row in enumerate(section.answer.leads)
    ]
    spread = scores.std(axis=1)
    wanted = [*(id for _, id in sorted(leads)), *ids[spread.sort_values(ascending=False).index]]
    rows = pd.Index(ids).get_indexer(pd.Index(dict.fromkeys(wanted)))
    shown = scores.sub(scores.mean(axis=1), axis=0).div(spread.where(spread > 0), axis=0)
    shown = shown.set_axis(names.where(names != "", ids)).set_axis(groups.index, axis=1)
    figure = heat_map(
        shown.iloc[rows[rows >= 0][:_SCORED]],
        groups=groups if groups.nunique() > 1 else None,
        title="Pathway scores by sample",
        subtitle=f"{study.name} · {collection}",
        unit="z-score",
        limit=2,
    )
    figure.save(study.folder / QC_FIGURES / f"scores-{collection}.svg")


def _add_values(
    archive: Archive, study: StudyResults, values: pd.DataFrame, sheet: pd.DataFrame, most: int
) -> None:
    """Give the page each value as one byte: its level between the gene's lowest and highest."""
    if values.size > most:
        files = [contrast.folder / "genes.tsv" for contrast in study.contrasts if contrast.samples]
        ranked = pd.concat([read_result(file)["gene"] for file in files]).sort_index(kind="stable")
        values = values.loc[ranked[ranked.isin(values.index)].unique()[: most // values.shape[1]]]
    low = values.min(axis=1).fillna(0)
    span = (values.max(axis=1) - low).fillna(0)
    levels = values.sub(low, axis=0).div(span.clip(1e-9), axis=0) * _LEVELS
    content = levels.round().fillna(_LEVELS + 1).to_numpy().astype(np.uint8).tobytes()
    trends = {
        contrast.name: sheet[find_column(sheet, column, "samples.tsv")].tolist()
        for contrast in study.contrasts
        if (column := contrast.settings["trend"])
    }
    about = {"samples": list(values.columns), "genes": values.index.tolist(), "trends": trends}
    ranges = {"low": low.round(3).tolist(), "span": span.round(3).tolist()}
    archive.add(study.folder / "values.page.bin", content)
    archive.add_json(study.folder / "values.page.json", about | ranges)


def _groups(sheet: pd.DataFrame, study: StudyResults) -> pd.Series[str]:
    """Label the samples as the first contrast does, or by the first column of a few groups."""
    asked = [
        c.settings["column"] or [*filter(None, [c.settings["trend"]])] for c in study.contrasts
    ]
    named = [[find_column(sheet, name, "samples.tsv") for name in names] for names in asked]
    for columns in [*named, *([name] for name in sheet)]:
        labels = pd.Series([".".join(row) for row in sheet[columns].to_numpy()], sheet.index)
        if 1 < labels.nunique() <= min(qc_figures.MOST_GROUPS, len(sheet) - 1):
            control = fold(study.contrasts[0].settings["control"] or "") if study.contrasts else ""
            order = sorted(labels.unique(), key=lambda label: fold(label) != control)
            return pd.Series(pd.Categorical(labels, order), sheet.index)
    return pd.Series("", sheet.index)
