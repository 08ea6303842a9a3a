"""Summarise and filter the pathways, and score the observed pairs."""

from pathlib import Path

from pathshift.config import GpcSettings
from pathshift.model.collection import Collection
from pathshift.workflow.inputs import load_comparison
from pathshift.workflow.job import folder, job, save

with job(snakemake.log[0]):
    recipe = snakemake.params.recipe
    test = load_comparison(folder(snakemake.input.study), recipe).prepare_gpc(
        Collection.load(Path(snakemake.input.collection)),
        GpcSettings(**recipe["settings"]),
        seed=recipe["seed"],
        required=recipe["required"],
        threads=snakemake.threads,
    )
    save(test, snakemake.output[0])
