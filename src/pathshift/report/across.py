"""Heat maps of pathways, footprints and regulators by contrast."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from pathshift.report import FIGURES
from pathshift.report.heat_map import heat_map
from pathshift.report.run import Run
from pathshift.report.svg import Drawing

_ROWS = 30


def draw_across(run: Run) -> list[Path]:
    """Fill `summary/figures` with a heat map of whatever several contrasts share."""
    files = []
    (folder := run.folder / "summary" / FIGURES).mkdir(exist_ok=True)
    for name, tables in _shared(run):
        files.append(folder / f"contrasts-{name}.svg")
        title = f"{'Pathways' if '-' in name else name.title()} by contrast"
        studies = " · ".join([*name.rsplit("-", 1)[:-1], *(study.name for study in run.studies)])
        contrasts_figure(tables, title, studies[:100]).save(files[-1])
    return files


def contrasts_figure(
    tables: Mapping[str, pd.DataFrame], title: str = "", subtitle: str = ""
) -> Drawing:
    """Draw the leading rows of each contrast's `deap.tsv`, `sets.tsv` or `regulators.tsv`."""
    rows = pd.concat([_cells(table).assign(contrast=name) for name, table in tables.items()])
    ids = rows.sort_values(["is_minor", "place"], kind="stable")["id"].unique()[:_ROWS]
    names = rows.drop_duplicates("id").set_index("id")["name"][ids]
    values, marks = (
        rows.pivot(index="id", columns="contrast", values=column).loc[ids, list(tables)]
        for column in ("value", "mark")
    )
    order = values.mean(axis=1).to_numpy().argsort(kind="stable")[::-1]
    values, marks = values.set_axis(names).iloc[order], marks.fillna("").iloc[order]
    return heat_map(values, marks=marks, title=title, subtitle=subtitle, unit="signed score")


def _cells(table: pd.DataFrame) -> pd.DataFrame:
    """Sign each row's score by its activity, and put first those that name a finding."""
    if "regulator" in table:
        ids = names = table["regulator"]
        is_lead = stands_out = table["stands_out"]
    else:
        ids, names = table["pathway"], table["name"].where(table["name"] != "", table["pathway"])
        stands_out, is_lead = table["finding"].notna(), names == table["finding_name"]
    strength = table["rank_score"].clip(lower=0) if "rank_score" in table else table["score"].abs()
    return pd.DataFrame(
        {
            "id": ids,
            "name": names,
            "value": strength * table["activity"].map({"up": 1, "down": -1, "": 0}),
            "mark": stands_out.map({True: "●", False: ""}),
            "is_minor": ~is_lead,
            "place": table["rank"].groupby(is_lead).rank(),
        }
    )


def _shared(run: Run) -> Iterator[tuple[str, dict[str, pd.DataFrame]]]:
    found: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for contrast in run.contrasts:
        label = contrast.id if len(run.studies) > 1 else contrast.name
        for section in contrast.tested:
            if "activity" in section.rows:
                found[f"{section.folder.name}-{section.method}"][label] = section.rows
        for kind, table in contrast.activities.items():
            if len(table):
                found[kind.table][label] = table
    return ((name, tables) for name, tables in found.items() if len(tables) > 1)
