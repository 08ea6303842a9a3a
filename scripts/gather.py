"""Add up a test's shards, and write its tables."""

from pathshift.workflow.job import folder, job
from pathshift.methods import METHODS
from pathshift.steps.shards import clear_extras, gather_shards

with job(snakemake) as settings:
    [method] = settings["methods"]
    result = gather_shards(METHODS[method].steps, snakemake.input.test, snakemake.input.tallies)
    clear_extras(METHODS[method], folder(snakemake.output))
    result.write(folder(snakemake.output))
