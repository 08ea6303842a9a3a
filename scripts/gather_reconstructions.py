"""Tabulate and draw the simulations of the five built-in pathways."""

from pathlib import Path

import pandas as pd

from pathshift.evaluation.simulation.folders import write_reconstructions
from pathshift.workflow.job import job

with job(snakemake.log[0]):
    trials = pd.concat(map(pd.read_parquet, snakemake.input), ignore_index=True)
    write_reconstructions(trials, snakemake.params.seed, Path(snakemake.output[0]))
