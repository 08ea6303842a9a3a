"""Run a batch of a study's quick tests: of its genes, its regulators and one collection."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.workflow.testing import StudyJob

with job(snakemake) as settings:
    folder = Path(snakemake.output[0]).parents[settings["depth"]]
    StudyJob(snakemake.input, settings, snakemake.threads).run_batch(folder)
