"""Simulate, test and draw studies of one real pathway."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.config.evaluation import PlantedPathway
from pathshift.evaluation.simulation.folders import write_planted
from pathshift.evaluation.simulation.planted import plant
from pathshift.evaluation.simulation.trials import run_trials
from pathshift.model.collection import Collection

with job(snakemake) as settings:
    planted = plant(
        snakemake.wildcards.planted,
        PlantedPathway(**settings["planted"]),
        Collection.load(Path(snakemake.input[0])),
    )
    trials = run_trials(planted, **settings["simulation"])
    write_planted(planted, trials, Path(snakemake.output[0]))
