"""Rank one benchmark study's target pathway by every method."""

from pathshift.evaluation.relevance import rank_target
from pathshift.workflow.job import job
from pathshift.workflow.trials import load_trial

with job(snakemake) as settings:
    rank_target(*load_trial(snakemake.input, settings)).to_parquet(snakemake.output[0])
