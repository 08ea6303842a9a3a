"""From a finished DESeq2, edgeR or limma table to each feature's statistic and genes."""

from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.config import Contrast, StudySettings
from pathshift.config.fields import as_names
from pathshift.io.tables import find_column
from pathshift.model.raw_study import RawTable
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.species import settle_species
from pathshift.readers.study.assignment import assign_genes
from pathshift.readers.study.reading import read_annotation
from pathshift.readers.values.frames import as_table
from pathshift.readers.values.recognition import Table, recognise
from pathshift.readers.values.roles import USUAL_COLUMNS
from pathshift.readers.values.statistics import chosen_rows, read_statistics

MAX_PARTS = 200


def open_finished(contrast: Contrast, frame: pd.DataFrame | None = None) -> Table:
    """Return the cells of a contrast's `table`, or of the `frame` that stands for it."""
    if frame is not None:
        return as_table(frame)
    path = Path(contrast.table or "table")
    return recognise(path, USUAL_COLUMNS, needs_header=False, sheet=contrast.sheet)


def parts_of(contrast: Contrast, frame: pd.DataFrame | None = None) -> dict[str, Contrast]:
    """Return a contrast for each value of a table's column `by`, under a name for a folder."""
    source = str(contrast.table)
    cells = chosen_rows(open_finished(contrast, frame).cells, contrast, Path(source))
    column = find_column(cells, str(contrast.by), source)
    values = [value for value in cells[column].dropna().unique().tolist() if value]
    if not 0 < len(values) <= MAX_PARTS:
        cause = f"has {len(values):,} values in '{column}'"
        raise InputError(source, cause, f"Set by to a column that names up to {MAX_PARTS} tests")
    return {
        name: contrast.model_copy(update={"by": None, "where": {**contrast.where, column: [value]}})
        for name, value in zip(as_names(values, "part"), values, strict=True)
    }


def read_finished(
    contrast: Contrast,
    study: StudySettings,
    genes: GeneTable,
    *,
    organism: str | None = None,
    frame: pd.DataFrame | None = None,
) -> RawTable:
    """Read a contrast's `table`, or the `frame` that stands for it.

    Beside samples, the study's `gene_column` and `annotation` are of its expression, and serve the
    table only if that has the column, or lists probes.
    """
    path = Path(contrast.table or "table")
    table = open_finished(contrast, frame)
    is_alone, column = not study.has_samples, study.gene_column
    column = column if is_alone or column in table.cells else None
    measured, layout, has_scale = read_statistics(table, path, column, contrast)
    file = study.annotation if is_alone or measured.probes else None
    annotation = read_annotation(file, study.platform) if file else None
    genes_of, written = assign_genes(
        measured, annotation, str(file or path), genes, measured.qc, declared=bool(column)
    )
    species = settle_species(written, genes, None, organism, str(path))
    symbols = genes.symbols(sorted({gene for found in genes_of.values() for gene in found}))
    values, qc = measured.values, measured.qc
    return RawTable(str(path), layout, values, has_scale, genes_of, symbols, species, qc)
