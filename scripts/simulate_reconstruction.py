"""Simulate and test studies of one of the five built-in pathways."""

from pathshift.evaluation.simulation.planted import reconstruction
from pathshift.evaluation.simulation.trials import run_trials
from pathshift.workflow.job import job

with job(snakemake) as settings:
    trials = run_trials(reconstruction(snakemake.wildcards.graph), **settings["simulation"])
    trials.to_parquet(snakemake.output[0])
