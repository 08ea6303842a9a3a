"""The report: one HTML file that holds its own style, script and figures."""

import base64
from collections.abc import Iterable
from pathlib import Path

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from pathshift.report import FDR, FIGURES, QC_FIGURES, captions, text, wording
from pathshift.report.citations import cited
from pathshift.report.methods import paragraph
from pathshift.report.run import Run

FIGURE_BYTES = 4_200_000
"""The figures in a page add up to no more than this. The page links to the others."""
TABLE_ROWS = 5_000
"""The result tables of a page share this many rows."""


def write_page(path: Path) -> None:
    """Write the report on the results folder that it goes into."""
    run = Run.read(path.parent)
    folders = [study.folder / QC_FIGURES for study in run.studies]
    folders += [family.folder / FIGURES for family in run.families]
    tables = sum(s.answer.is_tested for family in run.families for s in family.sections.values())
    methods = {study.name: paragraph(run, study) for study in run.studies}

    environment = Environment(
        loader=PackageLoader("pathshift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": text.counted,
        "probability": text.probability,
        "shorten": text.shorten,
        "warnings": wording.warnings,
        "address": lambda file: file.relative_to(run.folder).as_posix(),
    }
    environment.globals |= {
        "run": run,
        "FDR": FDR,
        "QC_FIGURES": QC_FIGURES,
        "captions": captions(),
        "embedded": _embed(file for folder in folders for file in sorted(folder.glob("*.svg"))),
        "rows_shown": max(TABLE_ROWS // max(tables, 1), 20),
    }
    page = environment.get_template("page.html").render(
        methods=methods,
        references=cited(" ".join(methods.values())),
        settings=yaml.safe_dump(run.provenance["settings"], sort_keys=False, allow_unicode=True),
    )
    path.write_text(page, encoding="utf-8", newline="\n")


def _embed(files: Iterable[Path]) -> dict[Path, str]:
    """Return the figures that fit as data addresses: overviews first, then results by rank."""
    embedded, room = {}, FIGURE_BYTES
    for file in sorted(files, key=lambda file: text.rank_in(file.stem)):
        room -= file.stat().st_size
        if room >= 0:
            embedded[file] = (
                f"data:image/svg+xml;base64,{base64.b64encode(file.read_bytes()).decode()}"
            )
    return embedded
