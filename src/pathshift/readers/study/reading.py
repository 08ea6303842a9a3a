"""Choosing a study's reader by the content of its files."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.config import StudySettings
from pathshift.io.manifest import Manifest
from pathshift.io.tables import read_table
from pathshift.readers.geo import (
    is_geo,
    read_accession,
    read_geo,
    read_geo_samples,
    read_platform,
)
from pathshift.readers.h5ad import Annotated, is_h5ad, open_h5ad, read_anndata
from pathshift.readers.h5ad.counts import are_cells
from pathshift.readers.microarrays import Method, is_cel, read_arrays
from pathshift.readers.proteomics.protein_tables import recognise_proteins
from pathshift.readers.proteomics.runs import read_runs
from pathshift.readers.values.frames import as_cells
from pathshift.readers.values.matrix import read_matrix, read_sample_file
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.sample_files import read_sample_files
from pathshift.readers.values.samples import (
    SAMPLE_COLUMNS,
    as_sheet,
    locate,
    read_samples,
    with_sample_column,
)


def read_sheet(
    path: Path, sample_column: str | None, frame: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Read the samples of a sample sheet or a GEO file, or of the `frame` that stands for one."""
    if frame is not None:
        is_unnamed = frame.index.name not in (sample_column, *frame.columns) and not any(
            str(name).lower() in ("sample", *SAMPLE_COLUMNS) for name in frame.columns
        )
        cells = as_cells(frame.rename_axis(index=None) if is_unnamed else frame)
        return as_sheet(cells, sample_column, path)
    if is_geo(path):
        return with_sample_column(read_geo_samples(path), sample_column, path)
    return read_samples(path, sample_column)


def read_annotation(path: Path, platform: str | None) -> pd.DataFrame:
    """Read a probe-to-gene table or a GEO platform file, as text."""
    return read_platform(path, platform) if is_geo(path) else read_table(path)


def read_measurements(
    study: StudySettings,
    sheet: pd.DataFrame | None,
    manifest: Path | None,
    spectra: Mapping[str, Path],
    threads: int,
    values: pd.DataFrame | Annotated | None = None,
) -> Measurements:
    """Read a study's table, its accession, the files in its sheet, or `values` in memory."""
    samples = [] if sheet is None else list(sheet["sample"].unique())
    if study.accession and manifest:
        return _as_array(read_accession(Manifest.read(manifest), study, threads, samples), study)
    if not study.expression:
        assert sheet is not None, "the config demands a sheet"
        return _read_listed_files(study, sheet, spectra, threads)
    if isinstance(values, Annotated):
        return read_anndata(values, study, study.expression)
    if values is None and is_h5ad(study.expression):
        with open_h5ad(study.expression) as data:
            return read_anndata(data, study, study.expression)
    if study.pseudobulk or study.layer:
        cause = "is not AnnData, which pseudobulk and layer are for"
        raise InputError(study.expression, cause, "Give an .h5ad file, or leave those keys out")
    if values is None and is_geo(study.expression):
        return _as_array(read_geo(study.expression, study.platform), study)
    unit = study.proteomics.quantity
    table = read_matrix(study.expression, samples, study.gene_column, unit, values, study.sheet)
    table = recognise_proteins(table, study)
    if study.min_cells > 1 and not table.proteins and are_cells(table.values):
        raise InputError(
            study.expression,
            "has columns that look like single cells, which are no replicates",
            "Sum each sample's cells, or give an .h5ad with pseudobulk; for bulk, set min_cells: 1",
        )
    return table


def _read_listed_files(
    study: StudySettings, sheet: pd.DataFrame, spectra: Mapping[str, Path], threads: int
) -> Measurements:
    source = Path(study.samples or "samples")
    if "file" not in sheet and not spectra:
        raise InputError(
            source,
            "has no column 'file' or 'accession'",
            "Add one, or give the study an expression",
        )
    if "file" in sheet:
        located = [
            file if file in spectra or (spectra and not file) else str(locate(file, source))
            for file in sheet["file"]
        ]
        sheet = sheet.assign(file=located)
        shared = sheet.loc[sheet["file"].duplicated() & (sheet["file"] != ""), "file"]
        if len(shared):
            raise InputError(source, f"lists {examples(shared)} twice", "Give each file one row")
    if spectra:
        return read_runs(sheet, study.proteomics, spectra)
    if not is_cel(first := Path(sheet["file"].iloc[0])):
        if read_sample_file(first, study.gene_column).quantity == "counts":
            return read_runs(sheet, study.proteomics, spectra)
        return recognise_proteins(read_sample_files(sheet, str(source), study.gene_column), study)
    if not study.layout:
        raise InputError(source, "lists CEL files", "Set layout to the chip's CDF or probe table")
    if sheet["sample"].duplicated().any():
        raise InputError(
            source,
            "gives a sample several CEL files, which cannot be summed",
            "List each as a sample, and average them with replicate_of",
        )
    files = dict(zip(sheet["sample"], map(Path, sheet["file"]), strict=True))
    method: Method = "gcrma" if study.normalize == "gcrma" else "rma"
    return _as_array(read_arrays(files, study.layout, method, threads), study)


def _as_array(measured: Measurements, study: StudySettings) -> Measurements:
    if study.gene_column and study.gene_column.casefold() != measured.id_column.casefold():
        cause = f"names its features in '{measured.id_column or 'layout'}' alone"
        raise InputError(
            measured.source, cause, "Remove gene_column; annotation can name their genes"
        )
    measured.probes = measured.scale != "counts"
    return measured
