"""Read, normalise and annotate one study."""

from pathlib import Path

from pathshift.config import StudySettings
from pathshift.preparation.study import prepare_study
from pathshift.readers.study.purpose import Purpose
from pathshift.readers.study.read import read_study
from pathshift.workflow.inputs import gene_table
from pathshift.workflow.job import folder, job

with job(snakemake.log[0]):
    raw = read_study(
        StudySettings(**snakemake.params.settings),
        gene_table(snakemake.input.genes),
        purpose=Purpose(*snakemake.params.purpose),
        organism=snakemake.params.organism,
        manifest=next(map(Path, snakemake.input.manifests), None),
        spectra=dict(
            zip(snakemake.params.entries, map(Path, snakemake.input.matches), strict=True)
        ),
        threads=snakemake.threads,
    )
    prepare_study(raw, snakemake.params.settings["normalize"]).write(folder(snakemake.output))
