"""Reading studies, finished tables, pathways and regulons, from files or from memory."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.base.organisms import find_organism
from pathshift.config import Contrast, Downloads, StudySettings
from pathshift.config.loading import named_files, parse
from pathshift.model.changes import FinishedTable
from pathshift.model.collection import Collection
from pathshift.model.study import Study
from pathshift.preparation import study as preparation
from pathshift.preparation.finished import prepare_table
from pathshift.readers.h5ad import Annotated
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways import regulons
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.study.finished import parts_of, read_finished
from pathshift.readers.study.read import read_study

Files = str | Path | Iterable[str | Path]


@dataclass(frozen=True, repr=False)
class PreparedStudy(Study):
    """A study, with the `gene_table` that will also translate its pathways, and its `settings`."""

    gene_table: GeneTable = field(default_factory=GeneTable.empty)
    settings: StudySettings | None = None


@dataclass(frozen=True, repr=False)
class PreparedTable(FinishedTable):
    """A finished table, with the `gene_table` that will also translate its pathways."""

    gene_table: GeneTable


def prepare_study(
    expression: Any = None,
    samples: pd.DataFrame | str | Path | None = None,
    *,
    genes: Files = (),
    organism: str | None = None,
    downloads: Mapping[str, Any] | None = None,
    ratios: bool = False,
    **settings: Any,
) -> PreparedStudy:
    """Read a study, translate its ids and normalise it, as the workflow does.

    Args:
        expression: Raw or normalised values with any ids: a path, a DataFrame or an AnnData.
        samples: The sample sheet, as a path or a DataFrame. AnnData and GEO files hold their own.
        genes: Gene tables, which translate the ids.
        organism: Without `genes`, whose gene tables to download into the cache.
        downloads: The config's `downloads` section, for that.
        ratios: Whether the values are log ratios.
        **settings: The keys of a study in the config, such as `pseudobulk`, `scale` or `block`.
    """
    files = {"expression": _name(expression, "expression"), "samples": _name(samples, "samples")}
    contrasts = {"ratios": {"ratios": True}} if ratios else {}
    if unused := settings.keys() & {"accession", "contrasts", "methods", "pathways"}:
        raise InputError(f"study key {min(unused)}", "only the workflow takes it", "Leave it out")
    study = parse(StudySettings, {**settings, **files, "contrasts": contrasts}, "study")
    values = None if _is_path(expression) else expression
    if values is not None and not isinstance(values, pd.DataFrame):
        if not hasattr(values, "obs"):
            cause = f"is a {type(values).__name__}, which names no genes or samples"
            raise InputError("expression", cause, "Give a path, a DataFrame or an AnnData")
        values = Annotated.of(values)
    sheet = samples if isinstance(samples, pd.DataFrame) else None
    _require_files(study, {"expression": values, "samples": sheet})
    table = gene_table(genes, organism, downloads)
    raw = read_study(study, table, organism=organism, values=values, sheet=sheet)
    prepared = preparation.prepare_study(raw, study.normalize, study.samples)
    return PreparedStudy(**vars(prepared), gene_table=table, settings=study)


def read_finished_table(
    table: pd.DataFrame | pd.Series | str | Path,
    *,
    genes: Files = (),
    organism: str | None = None,
    downloads: Mapping[str, Any] | None = None,
    gene_column: str | None = None,
    annotation: str | Path | None = None,
    **keys: Any,
) -> Any:
    """Read a DESeq2, edgeR or limma table, or ids and one statistic, to use in place of a study.

    `keys` are those of a contrast's `table`. With `by`, the result is a dict of such tables.
    """
    contrasts = {"given": {**keys, "table": _name(table, "table")}}
    settings = {"contrasts": contrasts, "gene_column": gene_column, "annotation": annotation}
    study, index = parse(StudySettings, settings, "table"), gene_table(genes, organism, downloads)
    frame = None if isinstance(table, str | Path) else pd.DataFrame(table)
    _require_files(study, {"contrasts.given.table": frame})

    def read(contrast: Contrast) -> PreparedTable:
        raw = read_finished(contrast, study, index, organism=organism, frame=frame)
        return PreparedTable(**vars(prepare_table(raw)), gene_table=index)

    if (given := study.contrasts["given"]).by:
        return {name: read(part) for name, part in parts_of(given, frame).items()}
    return read(given)


def read_pathways(path: str | Path, genes: Files = (), organism: str | None = None) -> Collection:
    """Read a file, folder or archive of pathways. Gene tables translate their ids to Entrez."""
    return read_collection([existing(path)], gene_table(genes), organism=organism)


def read_regulons(path: str | Path, genes: Files = (), organism: str | None = None) -> Collection:
    """Read a table of regulators and their signed targets, with ids as `read_pathways` has them."""
    return regulons.read_regulons([existing(path)], gene_table(genes), organism=organism)


def gene_table(
    genes: Files, organism: str | None = None, downloads: Mapping[str, Any] | None = None
) -> GeneTable:
    """Return the index of these gene tables, or else of the organism's."""
    paths = [existing(path) for path in ([genes] if isinstance(genes, str | Path) else genes)]
    if organism and not paths:
        from pathshift.sources.download import Downloader
        from pathshift.sources.gene_tables import download_gene_tables

        if not (known := find_organism(organism)):
            cause = f"there are no downloads for '{organism}'"
            raise InputError("organism", cause, "Give local tables as genes")
        downloader = Downloader(parse(Downloads, dict(downloads or {}), "downloads"))
        paths = download_gene_tables(known, downloader).paths("genes")
    return _indexed(tuple((path.resolve(), path.stat().st_mtime_ns) for path in paths))


def existing(name: str | Path) -> Path:
    """Return a path that is there."""
    if not (path := Path(name).expanduser()).exists():
        raise InputError(
            path, "does not exist", f"Correct it; relative paths start at {Path.cwd()}"
        )
    return path


@lru_cache(maxsize=2)
def _indexed(files: tuple[tuple[Path, int], ...]) -> GeneTable:
    return GeneTable.read(path for path, _ in files)


def _is_path(value: object) -> bool:
    return isinstance(value, str | Path)


def _name(value: object, otherwise: str) -> object:
    """Return a path, or what to call an object in errors."""
    return value if value is None or _is_path(value) else otherwise


def _require_files(study: StudySettings, in_memory: dict[str, Any]) -> None:
    for key, path in named_files(study):
        if in_memory.get(key) is None:
            existing(path)
