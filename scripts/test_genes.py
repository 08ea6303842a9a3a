"""Test each gene, in every contrast of a study."""

from pathshift.workflow.job import folder, job
from pathshift.workflow.testing import StudyJob

with job(snakemake) as settings:
    StudyJob(snakemake.input, settings).test_genes(folder(snakemake.output).parent)
