"""Draw one shard of a test's resamples."""

from pathshift.workflow.job import job
from pathshift.steps.shards import draw_shard

with job(snakemake):
    shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
    draw_shard(snakemake.input.test, shard, shards, snakemake.threads, snakemake.output[0])
