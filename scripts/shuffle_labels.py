"""Run one method on one shard of a benchmark study's shuffles."""

from pathshift.workflow.job import job
from pathshift.evaluation.calibration import count_positives
from pathshift.steps.trials import load_trial

with job(snakemake) as settings:
    wanted = snakemake.wildcards
    trial, config = load_trial(snakemake.input, settings)
    counts = count_positives(
        trial, config, wanted.method, int(wanted.shard) - 1, int(wanted.shards)
    )
    counts.to_parquet(snakemake.output[0])
