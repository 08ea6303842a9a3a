"""Draw one shard of a test's resamples."""

from pathshift.workflow.job import job, load, save
from pathshift.methods import METHODS
from pathshift.stats.resampling import shard_blocks

with job(snakemake):
    test, wanted = load(snakemake.input.test), snakemake.wildcards
    blocks = shard_blocks(test.blocks, int(wanted.shard) - 1, int(wanted.shards))
    tally = METHODS[wanted.method].steps.resample(test, blocks, snakemake.threads)
    save(tally, snakemake.output[0])
