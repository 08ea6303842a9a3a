"""Add up the shards, and write DEAP's tables."""

from pathshift.methods.deap.results import gather
from pathshift.workflow.job import folder, job, load

with job(snakemake.log[0]):
    result = gather(load(snakemake.input.test[0]), map(load, snakemake.input.tallies))
    result.write(folder(snakemake.output))
