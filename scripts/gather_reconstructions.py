"""Tabulate and draw the simulations of the five built-in pathways."""

from pathlib import Path

import pandas as pd

from pathshift.workflow.job import job
from pathshift.evaluation.simulation.folders import write_reconstructions

with job(snakemake) as settings:
    trials = pd.concat(map(pd.read_parquet, snakemake.input.trials), ignore_index=True)
    write_reconstructions(trials, settings["simulation"]["seed"], Path(snakemake.output[0]))
