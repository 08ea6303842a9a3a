"""Add up a test's shards, and write its tables."""

from pathshift.workflow.job import folder, job
from pathshift.methods import METHODS
from pathshift.workflow.shards import gather_shards

with job(snakemake) as settings:
    [method] = settings["methods"]
    result = gather_shards(METHODS[method].steps, snakemake.input.test, snakemake.input.tallies)
    result.write(folder(snakemake.output))
