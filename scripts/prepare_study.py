"""Read, normalise and annotate one study."""

from pathlib import Path

from pathshift.workflow.job import folder, job
from pathshift.config import StudySettings
from pathshift.preparation.study import prepare_study
from pathshift.readers.study.read import read_study
from pathshift.workflow.inputs import load_gene_index

with job(snakemake) as settings:
    study = StudySettings(**settings["study"])
    raw = read_study(
        study,
        load_gene_index(snakemake.input.genes),
        organism=settings["organism"],
        manifest=next(map(Path, snakemake.input.manifests), None),
        spectra=dict(zip(settings["entries"], map(Path, snakemake.input.matches), strict=True)),
        threads=snakemake.threads,
    )
    prepare_study(raw, study.normalize, study.samples).write(folder(snakemake.output))
