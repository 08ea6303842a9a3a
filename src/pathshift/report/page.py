"""The report: one HTML file that holds its own style, script, tables and figures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from pathshift.base.processes import forked
from pathshift.report import FDR, QC_FIGURES, captions, text, wording
from pathshift.report.across import draw_across
from pathshift.report.archive import Archive
from pathshift.report.citations import cited
from pathshift.report.contrast import DrawnContrast, draw_contrast
from pathshift.report.findings import could_have_shown
from pathshift.report.methods import combination_paragraph, paragraph
from pathshift.report.run import ContrastResults, Run
from pathshift.report.study import DrawnStudy, draw_study


def write_page(path: Path, processes: int = 1) -> None:
    """Draw the figures of a results folder, and write the report that goes into it."""
    run, archive = Run.read(path.parent), Archive(path.parent)
    studies, contrasts = _draw(run, processes)
    for part in [s.archive for s in studies.values()] + [c.archive for c in contrasts.values()]:
        archive.extend(part)
    for study in run.studies:  # Keep the tables that other processes have read.
        study.contrasts[:] = [contrasts[contrast.id].results for contrast in study.contrasts]
    across = draw_across(run)
    _add_shared(archive, run, across)
    methods = {study.name: paragraph(run, study) for study in run.studies}
    for name in run.combined:
        methods[f"{name}, combined"] = combination_paragraph(run.settings["combine"][name])

    entries = [_entry(run, contrast) for contrast in run.contrasts]
    page = _environment(archive).get_template("page.html")
    page.stream(
        run=run,
        drawn_studies=studies,
        drawn=contrasts,
        across=across,
        methods=methods,
        references=cited(" ".join(methods.values())),
        settings=yaml.safe_dump(run.settings, sort_keys=False, allow_unicode=True),
        index={"fdr": FDR, "captions": captions(), "contrasts": entries},
    ).dump(str(path), encoding="utf-8")


def _draw(run: Run, processes: int) -> tuple[dict[str, DrawnStudy], dict[str, DrawnContrast]]:
    tasks: list[Callable[[], Any]] = [partial(draw_study, run, study) for study in run.studies]
    tasks += [partial(draw_contrast, run, contrast) for contrast in run.contrasts]
    processes = processes if len(run.contrasts) > 1 else 1
    parts = list(forked(lambda number: tasks[number](), range(len(tasks)), processes))
    names = [study.name for study in run.studies]
    contrasts = {part.results.id: part for part in parts[len(names) :]}
    return dict(zip(names, parts, strict=False)), contrasts


def _add_shared(archive: Archive, run: Run, figures: list[Path]) -> None:
    archive.add_files([*figures, run.folder / "provenance.json"], are_needed=True)
    for name, atlas in run.atlases.items():
        folder, maps = run.folder / "pathways" / name, atlas.maps.items()
        data = {"members": atlas.members(), "maps": {id: one.parts for id, one in maps}}
        archive.add_json(folder / "atlas.page.json", data)
        archive.add_files([folder / "qc.tsv"])
    for tables in run.combined.values():
        archive.add_files(f for file in tables for f in file.parent.glob(f"{file.stem}*.tsv"))


def _entry(run: Run, contrast: ContrastResults) -> dict[str, Any]:
    """Return what the page's script must know of a contrast before it opens any file."""
    control, groups = contrast.settings["control"], contrast.design["groups"]
    tables = [
        {
            "collection": section.folder.name,
            "method": section.method,
            "label": run.table_name(section.folder.name, section.method),
            "title": section.title,
            "answer": f"{section.answer.headline}. {section.answer.detail}",
        }
        for section in contrast.tested
    ]
    return {
        **{key: getattr(contrast, key) for key in ("id", "study", "name", "title", "samples")},
        "trend": contrast.settings["trend"],
        "groups": wording.control_first(groups, control),
        "tables": tables,
    }


def _environment(archive: Archive) -> Environment:
    environment = Environment(
        loader=PackageLoader("pathshift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": text.counted,
        "listed": text.listed,
        "probability": text.probability,
        "shorten": text.shorten,
        "warnings": wording.warnings,
        "address": archive.name,
    }
    environment.globals |= {
        "FDR": FDR,
        "QC_FIGURES": QC_FIGURES,
        "archive": archive,
        "could_have_shown": could_have_shown,
        "ways": lambda table: dict(zip(table["regulator"], table["activity"], strict=True)),
        "place": lambda **state: f"#{urlencode(state)}",
    }
    return environment
