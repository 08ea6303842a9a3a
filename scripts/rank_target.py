"""Order one benchmark study's pathways and regulators by every method."""

from pathshift.workflow.job import job
from pathshift.evaluation.relevance import order_all
from pathshift.steps.trials import load_trial

with job(snakemake) as settings:
    order_all(*load_trial(snakemake.input, settings)).to_parquet(snakemake.output[0])
