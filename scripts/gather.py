"""Add up a test's shards, and write its tables."""

from pathshift.workflow.job import folder, job, load
from pathshift.methods import METHODS

with job(snakemake) as settings:
    [method] = settings["methods"]
    test, tallies = load(snakemake.input.test), map(load, snakemake.input.tallies)
    METHODS[method].steps.gather(test, tallies).write(folder(snakemake.output))
