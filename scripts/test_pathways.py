"""Run a study's quick tests of one collection."""

from pathshift.workflow.job import job
from pathshift.workflow.testing import StudyJob

with job(snakemake) as settings:
    StudyJob(snakemake.input, settings, snakemake.threads).test_pathways()
