"""Run a study's quick tests of one collection, and score its samples."""

from pathshift.workflow.job import folder, job
from pathshift.workflow.testing import StudyJob

with job(snakemake) as settings:
    first = folder(snakemake.output)
    study = first if settings.get("scores") else first.parents[1]
    StudyJob(snakemake.input, settings, snakemake.threads).test_pathways(study)
