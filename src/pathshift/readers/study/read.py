"""From a study's files to its values, in one line of steps."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa

from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.config import StudySettings
from pathshift.model.raw_study import RawStudy
from pathshift.model.study import PLEX
from pathshift.readers.h5ad import Annotated
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.species import settle_species
from pathshift.readers.study import blanks, reading, selection
from pathshift.readers.study.assignment import assign_genes
from pathshift.readers.study.contrasts import contrast_needs
from pathshift.readers.study.transcripts import sum_transcripts
from pathshift.readers.values.scale import settle_scale

LAST_CYCLE = 40
_COLUMNS_BESIDE_SAMPLES = {"pathway", "name", "path", "chosen_on", "gene", "feature"}


def read_study(
    study: StudySettings,
    genes: GeneTable,
    *,
    organism: str | None = None,
    manifest: Path | None = None,
    spectra: Mapping[str, Path] | None = None,
    threads: int = 1,
    values: pd.DataFrame | Annotated | None = None,
    sheet: pd.DataFrame | None = None,
) -> RawStudy:
    """Read a study, choose its samples, name its genes and settle its scale.

    Args:
        study: The study's settings.
        genes: The run's gene table.
        organism: The config's `organism`.
        manifest: The download manifest of the study's `accession`.
        spectra: The extracted matches of each `file` or `accession` in a proteomics sample sheet.
        threads: How many files to read at once.
        values: What stands for the study's `expression`, if that is in memory.
        sheet: What stands for its `samples`, if that is.
    """
    ratios = contrast_needs(study).ratios
    sheet = reading.read_sheet(study.samples, study.sample_column, sheet) if study.samples else None
    included = None if sheet is None else selection.without_excluded(sheet, study.exclude)
    measured = reading.read_measurements(study, included, manifest, spectra or {}, threads, values)
    pa.default_memory_pool().release_unused()  # The text took more memory than the numbers will.
    source, qc = measured.source, Ledger()
    qc.record("features", "read", len(measured.values), source)
    qc.record("samples", "read", measured.values.shape[1], source)
    qc.extend(measured.qc.entries)
    values, samples = selection.select_samples(measured, sheet, study, qc)
    blanks.refuse_empty(values, source)
    if taken := sorted(_COLUMNS_BESIDE_SAMPLES.intersection(samples["sample"])):
        cause = f"has a sample called '{taken[0]}', as a column of the results is"
        raise InputError(source, cause, "Rename it, in the sample sheet too")
    if len(set(measured.plexes.values())) > 1:
        samples = samples.assign(**{PLEX: samples["sample"].map(measured.plexes).fillna("")})

    annotation = (
        reading.read_annotation(study.annotation, study.platform) if study.annotation else None
    )
    declared = study.gene_column is not None
    genes_of, written = assign_genes(
        measured, annotation, str(study.annotation or source), genes, qc, declared=declared
    )
    species = settle_species(written, genes, measured.organism, organism, source)

    scale = settle_scale(values.to_numpy(), measured, study, qc, ratios=ratios)
    if study.scale == "ct":
        values = LAST_CYCLE - values
        qc.record(
            "samples", "changed", values.shape[1], f"cycle thresholds, taken from {LAST_CYCLE}"
        )
    values, assay = blanks.mark_undetected(values, scale, measured, qc)
    blanks.refuse_empty(values, source)
    if scale == "counts" or (measured.transcripts and not ratios):
        values = sum_transcripts(values, scale, genes_of, qc)
    specimens, samples = selection.group_replicates(samples, study)
    return RawStudy(
        source=source,
        layout=measured.layout,
        id_column=measured.id_column,
        values=values,
        specimens=specimens,
        samples=samples,
        genes_of=genes_of,
        symbols=genes.symbols(sorted({gene for found in genes_of.values() for gene in found})),
        scale=scale,
        assay=assay,
        are_ratios=ratios,
        organism=species,
        normalised=measured.normalised,
        unnormalised=measured.unnormalised,
        qc=qc,
    )
