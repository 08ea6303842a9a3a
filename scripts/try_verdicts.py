"""Split one benchmark study at random and cut it down, and see what stands out."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.evaluation.verdicts import try_verdicts
from pathshift.model.collection import Collection
from pathshift.steps.trials import load_trial

with job(snakemake) as settings:
    trial, config = load_trial(snakemake.input, settings)
    sets = Collection.load(Path(snakemake.input.sets))
    try_verdicts(trial, sets, config).to_parquet(snakemake.output[0])
