"""Run one shard of the rotations."""

from pathshift.methods.deap.rotate import resample
from pathshift.stats.resampling import shard_blocks
from pathshift.workflow.job import job, load, save

with job(snakemake.log[0]):
    test = load(snakemake.input[0])
    shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
    tally = resample(test, shard_blocks(test.blocks, shard - 1, shards), snakemake.threads)
    save(tally, snakemake.output[0])
