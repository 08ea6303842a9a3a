"""What a run says when it ends: how each study was read, and every warning."""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from pathshift.base.qc import warning_text
from pathshift.config import Config
from pathshift.io.files import read_json


def print_digest(results: Path, config: Config, since: float) -> None:
    """Speak of the studies and contrasts that this run, begun at `since`, has worked on."""
    for line in _lines(results, config, since):
        print("".join(filter(str.isprintable, line)), file=sys.stderr)


def _lines(results: Path, config: Config, since: float) -> Iterator[str]:
    def is_new(path: Path) -> bool:
        return path.exists() and path.stat().st_mtime >= since

    for name in config.pathways:
        if is_new(qc := results / "pathways" / name / "qc.tsv"):
            yield from _warnings(qc, f"pathways {name}")
    for name, study in config.studies.items():
        folder = results / "studies" / name
        contrasts = [c for c in study.contrasts if is_new(folder / c / "qc.tsv")]
        if is_new(folder / "study.json") or contrasts:
            yield f"Study {name} was read as: {read_json(folder / 'study.json')['reading']}."
            yield from _warnings(folder / "qc.tsv", name)
        said: dict[str, list[str]] = {}
        for contrast in contrasts:
            for warning in _details(folder / contrast / "qc.tsv"):
                said.setdefault(warning, []).append(contrast)
        yield from (f"Warning, {name} ({', '.join(c)}). {warning}." for warning, c in said.items())


def _warnings(qc: Path, about: str) -> Iterator[str]:
    return (f"Warning, {about}. {warning}." for warning in _details(qc))


def _details(qc: Path) -> list[str]:
    with qc.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["action"] == "warning"]
    return [warning_text(row["item"], int(row["count"]), row["detail"]) for row in rows]
