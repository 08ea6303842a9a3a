"""Do all of a slow test that needs no resamples."""

from pathshift.workflow.job import job
from pathshift.methods import METHODS
from pathshift.steps.shards import save_test
from pathshift.steps.testing import StudyJob

with job(snakemake) as settings:
    method = snakemake.wildcards.method
    test = StudyJob(snakemake.input, settings, snakemake.threads).prepare(method)
    save_test(METHODS[method].steps, test, snakemake.output[0])
