"""Simulate and test studies of one of the five built-in pathways."""

from pathshift.workflow.job import job
from pathshift.evaluation.simulation.planted import reconstruction
from pathshift.evaluation.simulation.trials import run_trials

with job(snakemake) as settings:
    trials = run_trials(reconstruction(snakemake.wildcards.graph), **settings["simulation"])
    trials.to_parquet(snakemake.output[0])
