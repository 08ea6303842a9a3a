"""What a run says when it ends: how each study was read, every warning, and the top findings."""

import csv
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

from pathshift.base.networks import NETWORKS
from pathshift.base.qc import warning_text
from pathshift.config import Config
from pathshift.io.files import read_json
from pathshift.methods import METHODS

_FINDINGS, _REGULATORS, _CONTRASTS = 3, 5, 10

Row = dict[str, str]


class Digest:
    """Speaks of the files under `results` that a run has written, having begun at `since`."""

    def __init__(self, results: Path, config: Config, since: float) -> None:
        self._results, self._config, self._since = results, config, since

    def reading(self) -> Iterator[str]:
        """Yield how the inputs were read, with each warning once."""
        for name in self._config.pathways:
            for warning in self._warnings(self._results / "pathways" / name / "qc.tsv"):
                yield f"Warning, pathways {name}. {warning}."
        for name, study in self._config.studies.items():
            folder = self._results / "studies" / name
            said: dict[str, list[str]] = {}
            for contrast in study.contrasts:
                for warning in self._warnings(folder / contrast / "qc.tsv"):
                    said.setdefault(warning, []).append(contrast)
            files = [folder / "study.json", *(folder / c / "qc.tsv" for c in study.contrasts)]
            if files[0].exists() and any(map(self._is_new, files)):
                yield f"Study {name} was read as: {read_json(files[0])['reading']}."
                yield from (f"Warning, {name}. {w}." for w in _warnings(folder / "qc.tsv"))
            yield from (f"Warning, {name} ({', '.join(c)}). {w}." for w, c in said.items())

    def findings(self) -> Iterator[str]:
        """Yield what stood out in the first few contrasts, and where the rest is."""
        folders = [
            (f"{name}, {contrast}", self._results / "studies" / name / contrast, study.pathways)
            for name, study in self._config.studies.items()
            for contrast in study.contrasts
        ]
        for title, folder, collections in folders[:_CONTRASTS]:
            tables = {
                f"{collection}, {method.name}": folder
                / collection
                / (method.lead or method.files[0])
                for collection in collections
                for method in METHODS.values()
            }
            tables = {kind.table: folder / kind.file for kind in NETWORKS.values()} | tables
            new = {label: _rows(path) for label, path in tables.items() if self._is_new(path)}
            lines = [f"  {label}: {top}" for label, rows in new.items() if (top := _top(rows))]
            if new:
                yield f"{title}:{'' if lines else ' nothing stood out'}"
                yield from lines or filter(None, starmap(_first_ranked, new.items()))
        for table in sorted(filter(self._is_new, self._results.glob("combined/*/*/*.tsv"))):
            if table.stem in METHODS and (rows := _rows(table)):
                replicated = sum(row["replicated"] == "true" for row in rows)
                about = f"{table.parts[-3]}, {table.parts[-2]}, {table.stem}"
                yield f"Combined {about}: {replicated:,} of {len(rows):,} pathways replicated"
        report = self._results / "report.html"
        yield f"Report: {report}" if self._is_new(report) else f"Results: {self._results}"

    def _is_new(self, path: Path) -> bool:
        return path.exists() and path.stat().st_mtime >= self._since

    def _warnings(self, qc: Path) -> list[str]:
        return _warnings(qc) if self._is_new(qc) else []


def _rows(table: Path) -> list[Row]:
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _warnings(qc: Path) -> list[str]:
    rows = (row for row in _rows(qc) if row["action"] == "warning")
    return [warning_text(row["item"], int(row["count"]), row["detail"]) for row in rows]


def _first_ranked(label: str, rows: list[Row]) -> str:
    if not rows or "q_stands_out" not in rows[0]:
        return ""
    first = rows[0]
    name = f"{first.get('regulator') or first['name'] or first['pathway']} {first['activity']}"
    q = float(first["q_stands_out"])
    return f"  {label}: {name.strip()} ranks first, but is not significant (q = {q:.2g})"


def _top(rows: list[Row]) -> str:
    """Name the first few results of a table of pathways, of regulators or of pairs."""
    if not rows:
        return ""
    if "finding" in rows[0]:
        leads = [
            r for r in rows if r["finding"] and (r["name"] or r["pathway"]) == r["finding_name"]
        ]
        leads.sort(key=lambda row: float(row["finding"]))
        names = [
            f"{row['finding_name']} {row['activity']}"
            + (f" (though {row['caveat']})" if row.get("caveat") else "")
            for row in leads
        ]
    elif "regulator" in rows[0]:
        names = [f"{r['regulator']} {r['activity']}" for r in rows if r["stands_out"] == "true"]
    else:
        found = (r for r in rows if r["verdict"] == "specific" and r["candidate"] == "true")
        names = [
            f"{row['symbol'] or row['feature']} with {row['name'] or row['pathway']}"
            for row in found
        ]
    most = _REGULATORS if "regulator" in rows[0] else _FINDINGS
    rest = f" ({len(names) - most:,} more)" if len(names) > most else ""
    return "; ".join(name.strip() for name in names[:most]) + rest
