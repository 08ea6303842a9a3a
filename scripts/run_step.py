"""Run the step that a job's settings name."""

from pathshift.workflow.job import job
from pathshift.steps.running import run_step

with job(snakemake) as settings:
    run_step(snakemake.params.order.root, settings, snakemake.threads)
