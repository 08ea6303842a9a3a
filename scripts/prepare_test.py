"""Do all of a slow test that needs no resamples."""

from pathshift.workflow.job import job, save
from pathshift.workflow.testing import StudyJob

with job(snakemake) as settings:
    test = StudyJob(snakemake.input, settings, snakemake.threads).prepare(
        snakemake.wildcards.method
    )
    save(test, snakemake.output[0])
