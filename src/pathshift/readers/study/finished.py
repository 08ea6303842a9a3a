"""From a finished DESeq2, edgeR or limma table to each feature's statistic and genes."""

from pathlib import Path

import pandas as pd

from pathshift.config import Contrast, StudySettings
from pathshift.model.raw_study import RawTable
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.species import settle_species
from pathshift.readers.study.assignment import assign_genes
from pathshift.readers.study.reading import read_annotation
from pathshift.readers.values.frames import as_table
from pathshift.readers.values.recognition import recognise
from pathshift.readers.values.statistics import USUAL_COLUMNS, read_statistics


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
    table = recognise(path, USUAL_COLUMNS, needs_header=False) if frame is None else as_table(frame)
    is_alone, column = not study.has_samples, study.gene_column
    column = column if is_alone or column in table.cells else None
    measured, layout, has_scale = read_statistics(table, path, column, contrast.statistic)
    file = study.annotation if is_alone or measured.probes else None
    annotation = read_annotation(file, study.platform) if file else None
    genes_of, written = assign_genes(
        measured, annotation, str(file or path), genes, measured.qc, declared=bool(column)
    )
    species = settle_species(written, genes, None, organism, str(path))
    symbols = genes.symbols(sorted({gene for found in genes_of.values() for gene in found}))
    values, qc = measured.values, measured.qc
    return RawTable(str(path), layout, values, has_scale, genes_of, symbols, species, qc)
